"""A system as a GM's file describes it. It is stored in the game's first event, so a new field needs a default."""

from dataclasses import replace
from functools import cached_property
from typing import Final, Literal

import msgspec

from referee.kits.tabletop.api import COUNTERS, MOST, Board, Section
from referee.kits.tabletop.ranges import Range
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.rulesets.freeform.formulas import uses

Edge = Literal["", "advantage", "disadvantage"]
Changes = dict[str, str]
"""For each pool, the formula of what it gains. It loses, if that is below 0."""

CONDITIONS: Final = "conditions"
MARK, CLEAR = "mark", "clear"  # of a pool, to raise it and to lower it
KINDS: Final[dict[str, type[int] | type[str] | type[bool]]] = {"number": int, "text": str, "tick": bool}


class SheetPart(msgspec.Struct, frozen=True):
    key: str
    word: str
    kind: str = "number"
    names: tuple[str, ...] = ()
    aliases: dict[str, str] = {}
    others: bool = False
    least: int = -MOST
    most: int = MOST
    players_set: bool = False
    # For a new character
    start: int | None = None  # of each name that is left out
    points: int | None = None  # the most that its numbers may add up to
    picks: int | None = None  # the most entries
    spread: tuple[int, ...] = ()  # the numbers to share out

    @property
    def section(self) -> Section:
        return Section(
            self.key,
            self.word,
            KINDS[self.kind],
            self.names,
            self.aliases,
            takes_any=self.others,
            least=self.least,
            most=self.most,
            players_set=self.players_set,
        )


class Derived(msgspec.Struct, frozen=True):
    section: str
    name: str
    formula: str


class Pool(msgspec.Struct, frozen=True):
    """A counter. Its most is kept beside it, as "max NAME", where the commands of every campaign look for it."""

    most: str  # a formula, or empty for no limit
    start: str  # a formula, or empty for full
    players_may: tuple[str, ...]


class Influence(msgspec.Struct, frozen=True):
    """What a condition or a boost does to a roll."""

    bonus: str
    gives: Edge
    on: tuple[str, ...]  # the rolls and the stats that it bears on; empty for all

    def bears_on(self, roll: str, stat: str) -> bool:
        return not self.on or roll in self.on or stat in self.on


class Condition(msgspec.Struct, frozen=True):
    influence: Influence
    rounds: int  # that it lasts; 0 until it is cleared
    players_may: tuple[str, ...]
    about: str


class Boost(msgspec.Struct, frozen=True):
    """A word that a player adds to a roll, at a price."""

    influence: Influence
    changes: Changes
    about: str


class Band(msgspec.Struct, frozen=True):
    written: str  # its key in the file, which is a formula unless it has totals
    totals: Range | None
    says: str
    changes: Changes = {}
    marks: tuple[str, ...] = ()  # conditions

    @property
    def needs_a_target(self) -> bool:
        return not self.totals and uses([self.written], "target", "margin")


class NamedRoll(msgspec.Struct, frozen=True):
    dice: str  # with formulas in braces
    of: tuple[str, ...]  # the sections from which a player names its stat
    pool: str
    empty_pool: str  # the dice, if the pool is 0 or less
    advantage: str
    disadvantage: str
    target: str  # if none is given
    changes: Changes
    bands: tuple[Band, ...]  # the first that fits is the outcome
    takes_turn: bool
    about: str
    example: str

    @property
    def takes_a_target(self) -> bool:
        return not self.bands or any(band.needs_a_target for band in self.bands)

    def dice_with(self, edge: Edge) -> str:
        return {"": self.dice, "advantage": self.advantage, "disadvantage": self.disadvantage}[edge]


class Description(msgspec.Struct, frozen=True, dict=True):
    name: str = ""
    about: str = ""
    example: str = ""  # what follows /create
    sheet: tuple[SheetPart, ...] = ()
    derived: tuple[Derived, ...] = ()  # each may use those before it
    pools: dict[str, Pool] = {}
    conditions: dict[str, Condition] = {}
    boosts: dict[str, Boost] = {}
    rolls: dict[str, NamedRoll] = {}

    @cached_property
    def counters(self) -> Section:
        names = dict.fromkeys((*self.pools, *COUNTERS.names))
        return replace(COUNTERS, names=tuple(names))

    @cached_property
    def condition_ticks(self) -> Section:
        return Section(CONDITIONS, "condition", bool, tuple(self.conditions))

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        conditions = [self.condition_ticks] if self.conditions else []
        return *(part.section for part in self.sheet), self.counters, *conditions, INVENTORY, NOTES

    def stats_in(self, sections: tuple[str, ...]) -> dict[str, str]:
        """The section of each name that the file lists in these. The first to have a name keeps it."""
        listed = [(part.key, name) for part in self.sheet for name in part.names]
        listed += [(each.section, each.name) for each in self.derived]
        found: dict[str, str] = {}
        for wanted in sections:
            found |= {name: key for key, name in listed if key == wanted and name not in found}
        return found


ANY_STATS: Final = SheetPart("stats", "stat", others=True)
PLAIN: Final = Description(sheet=(ANY_STATS,))
"""Of a campaign that has no system file."""


def described(board: Board) -> Description:
    found: Description | None = board.setup.system
    return found or PLAIN
