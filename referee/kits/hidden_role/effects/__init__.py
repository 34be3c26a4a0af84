"""The effects that roles are built from. A file here is found by itself, and lists what it has in `EFFECTS`."""

from importlib import import_module
from pkgutil import iter_modules

from referee.kits.hidden_role.effect import Effect


def built_in() -> list[Effect]:
    return [effect for file in iter_modules(__path__) for effect in import_module(f"{__name__}.{file.name}").EFFECTS]
