"""Lays out the odds of a roll: as a chart that fits a page, or in full as JSON."""

from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from referee import bundled
from referee.dice.odds import Odds
from referee.reports.jinja import fill
from referee.reports.markup import finish

MAX_ROWS = 100
_TAILS_FROM = 40  # rows
_TAIL = 10_000  # a tail is the totals at one end that together come up less than once in this many rolls


class Row(NamedTuple):
    least: int | None
    most: int | None
    chance: Fraction
    at_least: Fraction


def chart(odds: Odds, least: int | None = None, most: int | None = None) -> str:
    asked = (
        {"least": least, "most": most, "chance": odds.chance(least, most)} if (least, most) != (None, None) else None
    )
    values = {
        "odds": odds,
        "lowest": min(odds.weights),
        "highest": max(odds.weights),
        "rows": _rows(odds),
        "asked": asked,
    }
    path = bundled.folder("templates") / "dice" / "odds.txt"
    return finish(fill(path.read_text("utf-8"), str(path), "plain", values), "plain")


def as_json(odds: Odds, least: int | None = None, most: int | None = None) -> dict[str, Any]:
    ways = odds.ways
    found = {
        "expression": odds.expression,
        "min": min(odds.weights),
        "max": max(odds.weights),
        "mean": float(odds.mean),
        "depth": odds.depth,
        "totals": [{"total": total} | _both(Fraction(weight, ways)) for total, weight in odds.weights.items()],
    }
    if (least, most) != (None, None):
        found |= {"at_least": least, "at_most": most} | _both(odds.chance(least, most))
    return found


def _both(chance: Fraction) -> dict[str, Any]:
    return {"chance": float(chance), "exact": f"{chance.numerator}/{chance.denominator}"}


def _rows(odds: Odds) -> list[Row]:
    """A row for each total. In a long chart each thin tail is one row, and if need be the rest go in even bands."""
    totals, ways = list(odds.weights), odds.ways
    low, high = _tail(odds, totals), _tail(odds, totals[::-1])
    middle = totals[low : len(totals) - high]
    width = 1 if len(middle) <= MAX_ROWS else (middle[-1] - middle[0]) // (MAX_ROWS // 2) + 1
    bands = [list(band) for _, band in groupby(middle, lambda total: (total - middle[0]) // width)]
    spans: list[tuple[int | None, int | None, list[int]]] = [(band[0], band[-1], band) for band in bands]
    if low:
        spans.insert(0, (None, totals[low - 1], totals[:low]))
    if high:
        spans.append((totals[-high], None, totals[-high:]))
    rows, left = [], Fraction(1)
    for least, most, band in spans:
        rows.append(Row(least, most, Fraction(sum(odds.weights[total] for total in band), ways), left))
        left -= rows[-1].chance
    return rows


def _tail(odds: Odds, totals: list[int]) -> int:
    """How many of the first totals make a tail."""
    ways = odds.ways
    count = sum(weight * _TAIL < ways for weight in accumulate(odds.weights[total] for total in totals))
    return count if count > 1 and len(totals) > _TAILS_FROM else 0
