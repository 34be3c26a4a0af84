"""What the core decides. These, and a ruleset's outcomes, are all that a rewind takes back."""

from datetime import datetime, timedelta
from typing import Literal

import msgspec

from referee.dice.draws import draw
from referee.game.meaning import Meaning
from referee.game.settings import Settings
from referee.log.record import Event

NOT_THE_SECRET = "the secret that it reveals is not the one that was committed to"


class Outcome(Event, frozen=True):
    @property
    def point(self) -> str:
        """The key under which a ruleset cites its rule for this."""
        return self.topic


class InputDecided(Outcome, frozen=True):
    """Starts the step that decides one input. `seat` is who wrote it, if a player did. Mere talk has no meaning."""

    input: int
    seat: int | None = None
    public: bool = False
    meaning: Meaning | None = None


class DeadlinePassed(Outcome, frozen=True):
    """Starts the step that closes a phase."""


STEP_STARTS = (InputDecided, DeadlinePassed)


class Rewound(Event, frozen=True):
    """Outcomes from position `to` onward no longer count. The inputs behind them are decided again."""

    to: int


class SignedUp(Outcome, frozen=True):
    name: str
    digest: str  # of the sign-up post; empty if the GM entered the name


class SignedOut(Outcome, frozen=True):
    name: str


class SpectatorListed(Outcome, frozen=True):
    name: str


class ReplacementListed(Outcome, frozen=True):
    name: str
    why: Literal["full", "late", "offered"]  # the first two asked for a seat
    digest: str  # of the post, in case it becomes a sign-up


class NameUnlisted(Outcome, frozen=True):
    """No longer a spectator or a replacement."""

    name: str


class SeatFreed(Outcome, frozen=True):
    """The sign-up just before this was of the first in line."""

    name: str


class SignupQueried(Outcome, frozen=True):
    """A post may have been a try at joining or leaving, so its writer is told how."""

    name: str
    signup: Literal["in", "out"]


class SettingsChanged(Outcome, frozen=True):
    settings: Settings


class GameStarted(Outcome, frozen=True):
    players: tuple[str, ...]
    salt: str  # the players' part in every draw; empty if no one posted a sign-up


class SeatAdded(Outcome, frozen=True):
    name: str


class Checkable(Outcome, frozen=True):
    """It comes from the game's secret, so an audit can check it under any version of the rules."""

    def flaw(self, secret: str, salt: str) -> str | None:
        """How it differs from what the secret gives, if it does."""
        raise NotImplementedError


class Draw(Checkable, frozen=True):
    """Each kind has a `cause`, which always draws the same, and says whether that is `on_gms_word`."""


class LotDrawn(Draw, frozen=True):
    cause: str
    sides: int
    number: int
    on_gms_word: bool

    def flaw(self, secret: str, salt: str) -> str | None:
        if not 0 < self.sides < 2**256:
            return f'the draw "{self.cause}" has {self.sides} sides'
        fair = draw(secret, salt, self.cause, self.sides)
        return None if self.number == fair else f'the draw "{self.cause}" gives {fair}, and the log has {self.number}'


class RoleConfirmed(Outcome, frozen=True):
    seat: int


class PhaseOpened(Outcome, frozen=True):
    kind: str
    count: int


class ClockStarted(Outcome, frozen=True):
    since: datetime
    deadline: datetime


class DeadlineCorrected(Outcome, frozen=True):
    """The post that opened the phase went out so late that the deadline in it is wrong."""

    deadline: datetime


class DeadlineMoved(Outcome, frozen=True):
    deadline: datetime


class ClockPaused(Outcome, frozen=True):
    left: timedelta


class ClockResumed(Outcome, frozen=True):
    deadline: datetime


class PhaseCutShort(Outcome, frozen=True):
    """This moment is now the deadline."""


class OvertimeBegan(Outcome, frozen=True):
    """Play has stopped, but the result hangs on an answer, so the phase does not close until this time."""

    deadline: datetime


class OvertimeEnded(Outcome, frozen=True):
    """The answer has undone what ended the phase early, so play goes on until this time."""

    deadline: datetime


class PhaseClosed(Outcome, frozen=True):
    kind: str
    count: int


class SeatShared(Outcome, frozen=True):
    """A second account plays the seat, until it is handed over."""

    seat: int
    name: str


class SeatHandedOver(Outcome, frozen=True):
    seat: int
    leaver: str
    name: str


class PlayerRenamed(Outcome, frozen=True):
    seat: int
    name: str


class AliasAdded(Outcome, frozen=True):
    seat: int
    alias: str


class AbsenceNoted(Outcome, frozen=True):
    seat: int
    until: datetime | None


class ReplacementSought(Outcome, frozen=True):
    seat: int
    sought: bool


class NoteSet(Outcome, frozen=True):
    text: str


class GmsChanged(Outcome, frozen=True):
    names: tuple[str, ...]


HOLDER_CHANGES = (SeatAdded, SeatHandedOver, PlayerRenamed, GmsChanged)


class CountRequested(Outcome, frozen=True):
    seat: int


class MessageRefused(Outcome, frozen=True):
    seat: int
    reason: str
    detail: str = ""

    @property
    def point(self) -> str:
        return self.reason


class OtherFault(msgspec.Struct, frozen=True):
    reason: str
    values: dict[str, str | int | bool]


class CommandRefused(Outcome, frozen=True):
    """One command of a message, which may be the GM's. `values` fill in the wording of the reason."""

    author: str
    command: str
    reason: str
    values: dict[str, str | int | bool]
    also: tuple[OtherFault, ...] = ()  # whatever else is wrong with it

    @property
    def point(self) -> str:
        return self.reason


class CopiedToGm(Outcome, frozen=True):
    """The GM's letter about this step also has whatever this seat is told of it in private."""

    seat: int


class RulingOrdered(Outcome, frozen=True):
    """The GM has said, in a message, that an earlier one is to count as if it had said `text`."""

    input: int
    text: str
    by: str


class ActLapsed(Outcome, frozen=True):
    """A GM's act that no longer fits the game, after a rewind."""

    reason: str


class GmAlerted(Outcome, frozen=True):
    matter: str
    name: str = ""

    @property
    def point(self) -> str:
        return self.matter


class AlertSettled(Outcome, frozen=True):
    """The latest alert of this matter and name no longer needs the GM."""

    matter: str
    name: str


class GameEnded(Outcome, frozen=True):
    how: str
    winners: tuple[int, ...]
    detail: str = ""


class SecretRevealed(Checkable, frozen=True):
    secret: str

    def flaw(self, secret: str, salt: str) -> str | None:
        return None if self.secret == secret else NOT_THE_SECRET
