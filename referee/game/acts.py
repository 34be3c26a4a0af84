"""What the GM can do (V13). Each act is logged with who did it and why."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from referee.game.inputs import Input
from referee.game.settings import Settings
from referee.log.record import Event


class GmAct(Input, frozen=True, kw_only=True):
    """Decided in its turn, like a post."""

    by: str = ""
    why: str = ""

    @property
    def seats(self) -> tuple[int, ...]:
        """Every seat that it names."""
        seat: int | None = getattr(self, "seat", None)
        return () if seat is None else (seat,)

    def with_seats(self, seats: Sequence[int | None]) -> "GmAct":
        return replace(self, seat=seats[0])


class GmWords(GmAct, frozen=True):
    """An act whose `text` is read like a message: a player's if it names a seat, or else the GM's own."""

    @property
    def words(self) -> str:
        return str(getattr(self, "text", ""))


class GmSignedUp(GmAct, frozen=True):
    name: str
    joins: bool = True


class GmChangedSettings(GmAct, frozen=True):
    """Before the start. It signs no one up or out, whatever the list of players says."""

    settings: Settings


class GmStartedGame(GmAct, frozen=True):
    pass


class GmClosedPhase(GmAct, frozen=True):
    """Ends a phase before its deadline."""

    phase: int


class GmMovedDeadline(GmAct, frozen=True):
    phase: int
    deadline: datetime


class GmPausedClock(GmAct, frozen=True):
    pass


class GmResumedClock(GmAct, frozen=True):
    pass


class GmReplacedPlayer(GmAct, frozen=True):
    seat: int
    name: str


class GmRenamedPlayer(GmAct, frozen=True):
    seat: int
    name: str


class GmSetAlias(GmAct, frozen=True):
    seat: int
    alias: str


class GmNotedAbsence(GmAct, frozen=True):
    seat: int
    until: datetime | None  # None: the player is back


class GmSoughtReplacement(GmAct, frozen=True):
    seat: int
    sought: bool = True


class GmSetNote(GmAct, frozen=True):
    text: str


class GmNamedGms(GmAct, frozen=True):
    names: tuple[str, ...]


class GmEnteredMessage(GmWords, frozen=True):
    """A vote or an order on a player's behalf."""

    seat: int
    text: str


class GmDeclaredEnding(GmAct, frozen=True):
    winners: tuple[int, ...]

    @property
    def seats(self) -> tuple[int, ...]:
        return self.winners

    def with_seats(self, seats: Sequence[int | None]) -> "GmAct":
        return replace(self, winners=tuple(seats))


HOLDER_ACTS = (GmSignedUp, GmReplacedPlayer, GmRenamedPlayer, GmNamedGms)


class Amendment(Event, frozen=True, kw_only=True):
    """Changes how earlier inputs count, and so may rewind the game."""

    by: str = ""
    why: str = ""


class GmVoidedInput(Amendment, frozen=True):
    input: int


class GmAdmittedInput(Amendment, frozen=True):
    """Counts an input that was voided, or that came in after its phase had closed."""

    input: int


class GmRuledOnMessage(Amendment, frozen=True):
    """The message counts as if it had said `text` (V5)."""

    input: int
    text: str


class GmReopenedPhase(Amendment, frozen=True):
    step: int  # the position of the step that closed it
