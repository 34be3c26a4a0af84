"""The rulebook's tables and sums. All of it is exact, and rounds down unless it says otherwise."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Final, NamedTuple

from referee.rulesets.wasteland_d100.sheet import EARTH, PEGASUS, RULEBOOK, UNICORN
from referee.rulesets.wasteland_d100.state import Term

DIFFICULTIES: Final = RULEBOOK.table("difficulties", dict[str, int])
SAVES: Final = RULEBOOK.table("saves", dict[str, tuple[str, str]])
SAVE_NAMES: Final = {**{name: name for name in SAVES}, "fort": "fortitude", "ref": "reflex", "will": "willpower"}
SHARES: Final = RULEBOOK.table("shares", dict[str, tuple[int, ...]])
SLEEP_SHARES: Final = RULEBOOK.table("sleep_shares", dict[int, int])
FEEBLE_BELOW: Final = 6
_FAILS_FROM: Final = RULEBOOK.table("fails_from", list[int])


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


GRADES: Final = RULEBOOK.table("grades", dict[str, Grade])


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
