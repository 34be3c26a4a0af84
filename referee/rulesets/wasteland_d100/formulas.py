"""The rulebook's tables and sums. All of it is exact, and rounds down unless it says otherwise."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Final, NamedTuple

from referee.rulesets.wasteland_d100.sheet import EARTH, PEGASUS, UNICORN
from referee.rulesets.wasteland_d100.state import Term

MINUTE, HOUR, DAY = 60, 3600, 86400

DIFFICULTIES: Final = {"simple": 7, "easy": 5, "moderate": 4, "difficult": 3, "nearly impossible": 1}
SAVES: Final = {
    "fortitude": ("str", "end"),
    "reflex": ("agi", "int"),
    "willpower": ("wis", "cha"),
    "karma": ("luck", "luck"),
}
SAVE_NAMES: Final = {**{name: name for name in SAVES}, "fort": "fortitude", "ref": "reflex", "will": "willpower"}
SHARES: Final = {"quarters": (20, 20, 20, 30), "halves": (50, 50)}  # per cent of a long task's effect
SLEEP_SHARES: Final = {4: 50, 3: 40}  # per cent of the pool, by the hours of a block
FEEBLE_BELOW: Final = 6
_FAILS_FROM: Final = (85, 93, 94, 95, 95, 96, 96, 97, 97, 97, 98)  # by Luck


class Magic(NamedTuple):
    casters: tuple[str, ...]
    factor: Fraction
    extra: int


MAGIC: Final = {
    EARTH: Magic(("str", "end", "cha", "int", "wis"), Fraction(1), 3),
    PEGASUS: Magic(("per", "end", "cha", "int", "agi"), Fraction(3, 2), 5),
    UNICORN: Magic(("per", "end", "cha", "int", "wis"), Fraction(5), 8),
}


class Grade(NamedTuple):
    cost: int
    seconds: int


GRADES: Final = {"minor": Grade(1, 30 * MINUTE), "moderate": Grade(3, 15 * MINUTE), "difficult": Grade(5, 5 * MINUTE)}


def share(amount: int, percent: int) -> int:
    return amount * percent // 100


def modified(base: int, terms: Iterable[Term]) -> int:
    """The percentages are summed and applied to the base. Then the flat values are added."""
    terms = list(terms)
    return share(base, 100 + sum(term.percent for term in terms)) + sum(term.flat for term in terms)


def modifier(attribute: int) -> int:
    return attribute // 3


def save_target(lead: int, other: int, factor: int) -> int:
    """The half is not rounded by itself."""
    return (2 * lead + other) * factor // 2


def fails_from(luck: int) -> int:
    return _FAILS_FROM[min(luck, 10)]


def degrees(target: int, face: int) -> int:
    return max((target - face) // 10, 0)


def least_for_luck(needed: int, percent: int) -> int:
    """The lowest target at which luck can make up for missing degrees."""
    return ceil(Fraction((10 * needed + 1) * percent, 100))


def starting_ap(agility: int) -> int:
    return 4 if agility <= 2 else 5 if agility <= 4 else min(agility, 10) + 1


def mana_pool(race: str, caster: int) -> int:
    return int(MAGIC[race].factor * caster) + MAGIC[race].extra


def most_friendship(companions: int) -> int:
    return companions // 2 + 2
