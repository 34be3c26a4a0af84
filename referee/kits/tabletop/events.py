"""What happens in any campaign. Characters go by name, since a number would tell how many are unseen."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, cast

import msgspec

from referee.dice.roller import Roll
from referee.game.outcomes import Outcome
from referee.kits.tabletop.sheet import Difference, Secrecy, Sheet, Value


class CommandsHeard(Outcome, frozen=True):
    """Kept for a while, so that the GM can correct one."""

    input: int
    seat: int | None  # None for the GM
    post: str
    commands: tuple[str, ...]
    characters: tuple[str, ...]  # whom each was for; empty for no one
    hidden: tuple[int, ...] = ()  # the places of those that the forum hides


class SecretKept(Outcome, frozen=True):
    """All that others learn of a command whose result goes to the GM alone."""

    author: str


class PlayerWelcomed(Outcome, frozen=True):
    """A campaign has no role card, so this is the first letter to each holder of a seat."""

    seat: int


class HelpShown(Outcome, frozen=True):
    for_players: tuple[str, ...]
    for_the_gm: tuple[str, ...]
    on_secrets: bool = False  # it also says how to act in secret


class CommandShortened(Outcome, frozen=True):
    """It was done without the story that followed it in its line."""

    command: str


class LinesLeftOut(Outcome, frozen=True):
    """They stood among the fields of a sheet, and were not taken for any."""

    lines: tuple[str, ...]


class StandingShown(Outcome, frozen=True):
    pass


# Characters


class CreationHeld(Outcome, frozen=True):
    """Someone who has no seat has given /create. It is done if the GM lets them in."""

    author: str
    meaning: dict[str, Any]
    in_public: bool
    cause: str  # of its dice
    on_gms_word: bool


class CreationTakenUp(Outcome, frozen=True):
    author: str
    is_needed: bool  # it is not if the GM has made them a character


class CharacterCreated(Outcome, frozen=True):
    character: str
    seat: int | None
    secrecy: Secrecy


class SheetWritten(Outcome, frozen=True):
    character: str
    sheet: Sheet


class SheetCorrected(Outcome, frozen=True):
    """By its player, before they have played it. The whole sheet is then written again."""

    character: str
    changes: tuple[Difference, ...]


class SheetShown(Outcome, frozen=True):
    character: str


class CharacterRevealed(Outcome, frozen=True):
    character: str
    secrecy: Secrecy


class CharacterRetired(Outcome, frozen=True):
    character: str


class CharacterReturned(Outcome, frozen=True):
    character: str


class CharacterChosen(Outcome, frozen=True):
    """The one that a player's commands are for."""

    seat: int
    character: str


class DefaultSet(Outcome, frozen=True):
    character: str
    command: str


# Sheets


class SheetChange(Outcome, frozen=True):
    """One entry takes a new value, or with None is rubbed out."""

    character: str
    section: str
    name: str
    was: Value | None
    now: Value | None
    reason: str  # in the words of whoever gave the command

    @property
    def amount(self) -> int:
        return abs(int(self.now or 0) - int(self.was or 0))


class SheetChanged(SheetChange, frozen=True):
    """Any new kind of change. Its wording is `changes.CAUSE`, and its rule is cited by its cause."""

    cause: str

    @property
    def point(self) -> str:
        return self.cause


Change = Callable[[str, str, str, Value | None, Value | None, str], SheetChange]
"""A kind of change to a sheet, as `Play.change` takes it."""


def change_for(cause: str) -> Change:
    return partial(SheetChanged, cause=cause)


def stored_as(name: str) -> type[SheetChange]:
    """A kind of change that games have stored under a topic of its own. A new one uses `change_for`."""
    return cast(type[SheetChange], msgspec.defstruct(name, [], bases=(SheetChange,), module=__name__, frozen=True))


EntrySet = stored_as("EntrySet")
XpAwarded = stored_as("XpAwarded")
PointsAwarded = stored_as("PointsAwarded")
PointsSpent = stored_as("PointsSpent")
DamageTaken = stored_as("DamageTaken")
DamageHealed = stored_as("DamageHealed")
ItemGained = stored_as("ItemGained")
ItemLost = stored_as("ItemLost")


class HarmSeen(Outcome, frozen=True):
    """Damage, or with a negative amount healing, as it looks to those who may not read the sheet."""

    character: str
    amount: int


class AlreadyFull(Outcome, frozen=True):
    character: str
    name: str


# Dice


class Rolled(Outcome, frozen=True):
    """Any outcome that shows dice. The roll history is made of these."""

    roller: str  # a character, or a person who has none
    roll: Roll


class DiceRolled(Rolled, frozen=True):
    label: str


class DiceRemarked(Outcome, frozen=True):
    """They were rolled as they were written, which was probably not what was meant."""

    remark: str


class InitiativeRolled(Rolled, frozen=True):
    pass


class RollAsked(Outcome, frozen=True):
    command: str
    characters: tuple[str, ...]


class RollAnswered(Outcome, frozen=True):
    character: str
    typed_out: bool  # in full, and not as /answer


class AnswersCollected(Outcome, frozen=True):
    command: str


# Rounds and sessions


class TurnOrderSet(Outcome, frozen=True):
    characters: tuple[str, ...]
    by_turns: bool  # or else they all act at once
    blocks: tuple[tuple[str, ...], ...] = ()  # the same characters, with those who share a turn together
    in_round: int = 0  # the one that was under way, if any


class RoundBegan(Outcome, frozen=True):
    number: int


class TurnBegan(Outcome, frozen=True):
    character: str


class TurnTaken(Outcome, frozen=True):
    """Its player has been heard from, so no default is done for it."""

    character: str


class TurnMissed(Outcome, frozen=True):
    character: str
    command: str  # the default, if there is one


class TurnEnded(Outcome, frozen=True):
    character: str


Slip = Literal["early", "done", "down"]


class ActionMarked(Outcome, frozen=True):
    """It was done before the character's turn, after it, or at 0 hit points."""

    character: str
    slip: Slip


class RoundsEnded(Outcome, frozen=True):
    pass


class Report(Outcome, frozen=True):
    """What has changed on the open sheets in some stretch of play."""

    number: int
    changes: tuple[Difference, ...]
    absent: tuple[str, ...]


class RoundReported(Report, frozen=True):
    pass


class SessionReported(Report, frozen=True):
    pass


class SessionBegan(Outcome, frozen=True):
    number: int
    title: str
