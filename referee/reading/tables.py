"""TOML files, read so that each mistake names its key, its cause and the nearest valid value."""

import unicodedata
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from referee.errors import RefereeError, nearest
from referee.reading import toml
from referee.reading.text import read_text

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)

MAX_BYTES = 1_000_000
_EXPECTED: dict[type, str] = {
    str: "text in quotes",
    bool: "true or false, without quotes",
    int: "a whole number, without quotes",
    list: "a list in [square brackets]",
    dict: "a table",
}


class Table:
    def __init__(self, values: dict[str, Any], source: str, prefix: str = "") -> None:
        self.values = values
        self.source = source
        self._prefix = prefix

    @classmethod
    def read(cls, path: Path) -> "Table":
        return cls.parse(read_text(path, MAX_BYTES), str(path))

    @classmethod
    def parse(cls, text: str, source: str) -> "Table":
        return cls(toml.read_toml(text, source), source)

    def mistake(self, key: str, cause: str) -> RefereeError:
        return RefereeError(f"{self.source}: {self._prefix}{key}: {cause}")

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key. One that differs only in case or spacing is taken as meant."""
        self._respell(keys)
        for key in self.values:
            if key not in keys:
                raise self.mistake(key, f"there is no such setting here. {nearest(key, keys)}")

    def has(self, key: str) -> bool:
        self._respell([key])
        return key in self.values

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of a key, which must be there if it has no default."""
        self._respell([key])
        value = self.values.get(key, default)
        if value is None:
            raise self.mistake(key, "this setting is missing.")
        return self.checked(key, value, kind)

    def checked(self, key: str, value: object, kind: type[T]) -> T:
        if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
            raise self.mistake(key, f"expected {_EXPECTED[kind]}, not {value!r}.")
        if isinstance(value, int) and value < 0:
            raise self.mistake(key, f"expected 0 or more, not {value}.")
        return value

    def choice(self, key: str, options: Collection[str], default: str | None = None) -> str:
        return self.chosen(key, self.get(key, str, default), options)

    def chosen(self, key: str, value: str, options: Collection[str]) -> str:
        """The option that a value names, in any case, with spaces for hyphens."""
        if value in options:
            return value
        if len(alike := [option for option in options if _plain(option) == _plain(value)]) == 1:
            return alike[0]
        raise self.mistake(key, f'"{value}" is not known. {nearest(value, options)}')

    def texts(self, key: str, default: list[str] | None = None) -> list[str]:
        """A list of texts. One text alone counts as a list of one."""
        self._respell([key])
        value = self.values.get(key)
        items = [value] if isinstance(value, str) else self.get(key, list, default)
        return [self.checked(key, item, str) for item in items]

    def parsed(self, key: str, value: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(value)
        except RefereeError as error:
            raise self.mistake(key, str(error)) from error

    def table(self, key: str) -> "Table":
        return self.nested(key, self.get(key, dict, {}))

    def nested(self, key: str, values: object) -> "Table":
        return Table(self.checked(key, values, dict), self.source, f"{self._prefix}{key}.")

    def fill(self, kind: type[S]) -> S:
        """A struct of plain values and choices, with its defaults for what is left out."""
        return kind(
            **{
                field.name: self.choice(field.name, get_args(field.type), field.default)
                if get_origin(field.type) is Literal
                else self.get(field.name, field.type, field.default)
                for field in msgspec.structs.fields(kind)
            }
        )

    def _respell(self, keys: Collection[str]) -> None:
        proper = {_plain(key): key for key in keys}
        for written in [key for key in self.values if key not in keys and _plain(key) in proper]:
            key = proper[_plain(written)]
            if key in self.values:
                raise self.mistake(written, f'this is set twice, also as "{key}".')
            self.values[key] = self.values.pop(written)


def _plain(value: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", value).casefold().replace("_", " ").replace("-", " ").split())
