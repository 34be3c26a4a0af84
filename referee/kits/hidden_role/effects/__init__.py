"""The effects that roles are built from. A file here is found by itself, and lists what it has in `EFFECTS`."""

from importlib import import_module
from pathlib import Path

from referee.kits.hidden_role.effect import Effect


def built_in() -> list[Effect]:
    names = sorted(file.stem for file in Path(__file__).parent.glob("[a-z]*.py"))
    return [effect for name in names for effect in import_module(f"{__name__}.{name}").EFFECTS]
