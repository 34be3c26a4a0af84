"""Ranges of a roll's total as rulebooks print them, such as "6-", "7–9" and "10+"."""

import re
from collections.abc import Mapping
from itertools import pairwise
from math import inf

import msgspec

from referee.reading.tables import Table

_DASHES = str.maketrans(dict.fromkeys("\u2212\u2013\u2014", "-"))
_NUMBER = r"([+-]?[0-9]{1,9})"
_RANGE = re.compile(rf"{_NUMBER} ?(?:(-|or less|or lower)|(\+|or more|or higher)|(?:-|to) ?{_NUMBER})?")
_BEYOND = re.compile(rf"(?:(under|below|less than)|over|above|more than) {_NUMBER}")


class Range(msgspec.Struct, frozen=True):
    least: int | None = None
    most: int | None = None

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high

    @property
    def low(self) -> float:
        return -inf if self.least is None else self.least

    @property
    def high(self) -> float:
        return inf if self.most is None else self.most


def read_range(written: str) -> Range | None:
    text = " ".join(written.translate(_DASHES).lower().split())
    if beyond := _BEYOND.fullmatch(text):
        return Range(most=int(beyond[2]) - 1) if beyond[1] else Range(least=int(beyond[2]) + 1)
    found = _RANGE.fullmatch(text)
    if not found:
        return None
    first, or_less, or_more, last = found.groups()
    return Range(None if or_less else int(first), None if or_more else int(last or first))


def require_unbroken(table: Table, ranges: Mapping[str, Range]) -> None:
    """Each total from the lowest to the highest must be in just one of them. They go by their keys in the table."""
    for key, each in ranges.items():
        if each.low > each.high:
            raise table.mistake(key, f'write the lower number first, as in "{each.most} to {each.least}".')
    for (key, lower), (next_key, higher) in pairwise(sorted(ranges.items(), key=lambda pair: pair[1].low)):
        if higher.low <= lower.high:
            raise table.mistake(next_key, f'this overlaps "{key}". Give each total to only one of them.')
        if higher.low > lower.high + 1:
            raise table.mistake(next_key, f'nothing holds {lower.high + 1}. Widen this, or "{key}".')
