"""Turns what was worked out from a log into bytes and back, for a snapshot.

It is `pickle`, held to classes that are plain data: whoever wrote the bytes, unpacking them calls nothing else.
"""

import io
import pickle
from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta, timezone
from enum import Enum
from importlib import import_module
from sys import modules
from typing import Any

import msgspec

from referee.log.record import Event, event_type


class _KeywordsOnly(msgspec.Struct, kw_only=True):
    field: int = 0


_BUILD_BY_KEYWORDS = _KeywordsOnly().__reduce__()[0]  # msgspec's function for such a struct, which it does not export
_PLAIN = (Counter, date, datetime, time, timedelta, timezone, event_type, _BUILD_BY_KEYWORDS)
_PROTOCOL = 5


class Packable:
    """Marks a class that is restored by setting its attributes, and nothing more."""

    def compact(self) -> None:
        """Swap each list or dict that grows with the log for a packed one."""


def pack(value: object, outside: Mapping[str, object] | None = None) -> bytes:
    """`outside` has objects that are only referred to, by name. Raises `PicklingError` for what is not plain data."""
    file = io.BytesIO()
    (_ReferringPacker(file, outside) if outside else _Packer(file, _PROTOCOL)).dump(value)
    return file.getvalue()


def unpack(packed: bytes, outside: Mapping[str, object] | None = None) -> Any:
    return _Unpacker(packed, outside or {}).load()


def _is_data(kind: object) -> bool:
    if not isinstance(kind, type):
        return kind in _PLAIN
    is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return kind in _PLAIN or is_named_tuple or issubclass(kind, msgspec.Struct | Enum | Packable)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type) and issubclass(value, Event):
            return event_type, (value.topic,)  # one that a function has made cannot be found by its name
        if callable(value) and not _is_data(value):
            raise pickle.PicklingError(f"{value} is not plain data")
        return NotImplemented


class _ReferringPacker(_Packer):
    def __init__(self, file: io.BytesIO, outside: Mapping[str, object]) -> None:
        super().__init__(file, _PROTOCOL)
        self._names = {id(value): name for name, value in outside.items()}

    def persistent_id(self, value: object) -> str | None:
        return self._names.get(id(value))


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, outside: Mapping[str, object]) -> None:
        super().__init__(io.BytesIO(packed))
        self._outside = outside

    def persistent_load(self, name: str) -> object:
        return self._outside[name]

    def find_class(self, module: str, name: str) -> type:
        """Importing runs code too, so only referee's own modules are imported for it."""
        if module.startswith("referee.") and "__" not in module:
            import_module(module)
        kind: type = getattr(modules.get(module), name, None)  # type: ignore[assignment]
        if not _is_data(kind):
            raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
        return kind
