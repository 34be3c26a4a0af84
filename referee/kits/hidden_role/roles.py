"""Roles as data. One declaration gives an ability its syntax, its checks, its effect and its line on the card."""

from datetime import timedelta
from typing import Final, Literal

import msgspec

from referee.reading.times import read_length

DAY: Final = "day"
NIGHT: Final = "night"
PASS: Final = "pass"


class Ability(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    effect: str
    forms: tuple[str, ...]  # see referee.reading.orders.forms; the first is the one on the card
    step: str = ""  # when in the night it acts; with none, it takes effect at once and is no action
    then: str = ""  # a later step, at which the effect is finished
    uses: int | None = None
    hides_uses: bool = False  # the number left would tell why an attempt failed
    targets: Literal["living", "revealed"] = "living"
    may_name_self: bool = False
    unseen: bool = False
    ignores: tuple[str, ...] = ()  # of "block", "lock", "immunity" and "doctor"
    cause: str = ""  # how the report words a removal
    styles: dict[str, str] = {}  # other causes that it may pass for, by the word that asks for each
    takes: tuple[str, ...] = ()  # free text that may come with it: "note" or "story"
    learns: Literal["alignment", "role"] = "alignment"
    reads_the_dead: bool = False
    votes: int = 1

    @property
    def syntax(self) -> str:
        return " ".join(part.split("/")[0] for part in self.forms[0].split())


class Role(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    side: str
    goal: str
    reads: str  # to a check of alignment
    abilities: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # the kit knows "night-immune" and "unblockable"; a ruleset may add its own
    immune_to: tuple[str, ...] = ()  # causes
    reads_when_spent: str = ""
    tell: str = ""  # a notice that a check of alignment also gives
    team: str = ""  # the default team, for a role that has one
    bonds: tuple[str, ...] = ()
    fuels: tuple[str, ...] = ()  # each holder of the role gets one of its own
    quarry: str = ""  # the role that it wins by banishing
    appeased: str = ""  # what it becomes once its target is removed
    remembered_as: str = ""
    second_in_team: str = ""  # what it is remembered as if its team already has one
    famous: bool = False  # remembering it is announced by role


class Bond(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A tie from one player to another, such as an orphan's parent."""

    side: str  # of the player that the lot picks
    any_side: bool = False  # the GM may pick from any side
    secret: bool = False  # even from its holder
    inherited: bool = False  # along with a remembered role
    renewed: bool = False  # by lot, if it is inherited and its player is gone


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A role in the cast, and whatever the GM has picked for it."""

    role: str
    team: str = ""
    player: str = ""
    bonds: dict[str, str] = {}


class HouseRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    majority: bool = True
    at_deadline: Literal["no-lynch", "plurality"] = "no-lynch"
    tie: Literal["no-one", "first", "random"] = "no-one"
    majority_counts_weight: bool = False
    prod_after: str = "48h"
    stalemate_cycles: int = 3

    @property
    def silence(self) -> timedelta | None:
        """How much daytime without a post earns a prod."""
        return None if self.prod_after == "off" else read_length(self.prod_after)


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A ruleset's definitions, and one game's choices. All of it is stored in the game's first event."""

    roles: dict[str, Role]
    abilities: dict[str, Ability]
    night: tuple[str, ...]  # its steps, in order
    filler: str  # the role of everyone left over
    bonds: dict[str, Bond] = {}
    team_key: str = "team"  # what a game file calls a team
    options: dict[str, bool] = {}  # the ruleset's own house rules
    house: HouseRules = HouseRules()
    cast: tuple[Place, ...] = ()
    first_phase: str = DAY
    open_cast: bool = False
