"""Hooves, pony-lengths and mouthfuls."""

from fractions import Fraction
from typing import Final, NamedTuple

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Refusal
from referee.rulesets.wasteland_d100.sheet import RULEBOOK

_INCH: Final = Fraction(254, 10_000)
LENGTHS: Final = {"m": Fraction(1), "pony-length": Fraction(1), "hoof": 6 * _INCH, "inch": _INCH, "foot": 12 * _INCH}
VOLUMES: Final = {"dl": Fraction(1), "litre": Fraction(10), "mouthful": Fraction(23, 10)}
NAMES: Final = RULEBOOK.spellings("units")


class Measure(NamedTuple):
    amount: Fraction
    unit: str

    @property
    def scale(self) -> dict[str, Fraction]:
        return LENGTHS if self.unit in LENGTHS else VOLUMES

    def counted_in(self, unit: str) -> Fraction:
        return self.amount * self.scale[self.unit] / self.scale[unit]


def read(words: Arguments, usual: str = "") -> Measure:
    """A number with its unit, which may be left out if there is a usual one."""
    found = phrases.once(words, rf"{phrases.DECIMAL}(?: ?({'|'.join(NAMES)})){'?' * bool(usual)}")
    if found is None or not Fraction(found[1]) or (found[2] or usual).casefold() not in NAMES:
        raise Refusal("needs-distance" if usual else "needs-measure")
    return Measure(Fraction(found[1]), NAMES[(found[2] or usual).casefold()])
