"""A system's sheet and tables, from the `rulebook.toml` beside its code."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from referee.kits.tabletop.sheet import Section
from referee.reading.tables import Table

T = TypeVar("T")
_KINDS = {"number": int, "text": str, "tick": bool}


class Rulebook:
    def __init__(self, beside: str) -> None:
        self._values = Table.read(Path(beside).with_name("rulebook.toml")).values

    def sections(self, keys: str) -> list[Section]:
        """Those under `[sections]`, whose fields are a `Section`'s. `keys` has spaces between."""
        return [_section(key, **self._values["sections"][key]) for key in keys.split()]

    def table(self, name: str, kind: type[T]) -> T:
        return msgspec.convert(self._values[name], kind, str_keys=True)

    def spellings(self, name: str) -> dict[str, str]:
        """From each way to write a thing to its proper name. The table lists the ways under that name."""
        return {written: proper for proper, ways in self._values[name].items() for written in ways}


def _section(key: str, kind: str = "number", names: tuple[str, ...] = (), **fields: Any) -> Section:
    return Section(key, kind=_KINDS[kind], names=tuple(names), **fields)
