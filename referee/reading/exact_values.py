"""Text that is one value in a command, whatever it holds, such as a field of a form.

It is written in quotes, after a mark that no one sees. Every edition takes that mark out of a post before reading it,
so no words that were typed in one are ever taken for such a value.
"""

import re
from typing import Final

from referee.reading.spans import visible

_MARK: Final = "\N{INVISIBLE SEPARATOR}"
# A quote mark would end the value, and a command takes any dash for a minus sign.
_STAND_INS: Final = {'"': "'", "“": "‘", "”": "’", "\N{EN DASH}": "-", "\N{MINUS SIGN}": "_"}
_ESCAPES = str.maketrans({char: _MARK + other for char, other in _STAND_INS.items()})
_WRITTEN = re.compile(f'"{_MARK}[^"“”\n]*"')

_FIRST_MASK, _MOST_MASKS = 0xF0000, 50_000  # characters for private use
_MASK = re.compile('"([\U000f0000-\U000ffffd])"')


def exact(value: str) -> str:
    """The value as a command holds it."""
    return f'"{_MARK}{" ".join(visible(value).split()).translate(_ESCAPES)}"'


def holds_exact(text: str) -> bool:
    return bool(_WRITTEN.search(text))


def value_in(quoted: str) -> str | None:
    """The value that stood between two quote marks. None if they were ordinary ones."""
    if not quoted.startswith(_MARK):
        return None
    value = quoted.removeprefix(_MARK)
    for char, other in _STAND_INS.items():
        value = value.replace(_MARK + other, char)
    return value


class Masks:
    """Keeps the values of one message from the reader, which would find dice, tags or conditions in them."""

    def __init__(self) -> None:
        self._values: dict[str, str] = {}

    def hide(self, text: str) -> str:
        return _WRITTEN.sub(self._mask_for, text)

    def restore(self, text: str) -> str:
        return _MASK.sub(lambda mask: self._values.get(mask[1], mask[0]), text) if self._values else text

    def _mask_for(self, value: re.Match[str]) -> str:
        if len(self._values) >= _MOST_MASKS:
            return value[0]
        mask = chr(_FIRST_MASK + len(self._values))
        self._values[mask] = value[0]
        return f'"{mask}"'
