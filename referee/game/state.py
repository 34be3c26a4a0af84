"""The state of a game, and how each outcome changes it. Nothing here grows with the number of posts."""

from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Final, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from referee.game import outcomes as o
from referee.game.settings import Settings
from referee.reading import names
from referee.reading.names import account

SIGNUPS: Final = "signups"
CONFIRMATION: Final = "confirmation"
OVER: Final = "over"

B = TypeVar("B")
B_co = TypeVar("B_co", covariant=True)
T = TypeVar("T")


class Seat(msgspec.Struct, frozen=True):
    """A place in the game. Accounts hold it for a time; `name` holds it now."""

    name: str
    replaced: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    old_names: tuple[str, ...] = ()  # of the present holder's account
    away_until: datetime | None = None
    replacement_sought: bool = False
    confirmed: bool = False
    second: str = ""  # an account that plays it along with `name`

    @property
    def holders(self) -> tuple[str, ...]:
        """Each may play it, and each gets its letters."""
        return (self.name, self.second) if self.second else (self.name,)

    @property
    def accounts(self) -> tuple[str, ...]:
        """The names under which whoever holds it now may have written."""
        return *self.holders, *self.old_names

    @property
    def names(self) -> tuple[str, ...]:
        return *self.accounts, *self.replaced, *self.aliases


class Phase(msgspec.Struct, frozen=True):
    number: int  # its place among all the game's phases
    kind: str
    count: int  # its place among those of its kind: the 2 in "Day 2"
    opened: datetime
    deadline: datetime | None = None
    running_since: datetime | None = None
    ran: timedelta = timedelta()  # before the latest pause
    left: timedelta | None = None  # while paused
    ruled: bool = False  # the GM has set the clock, so an opening post no longer does
    cut_short: bool = False
    overtime: bool = False  # play has stopped, and it only waits for an answer

    def is_due(self, now: datetime) -> bool:
        return self.cut_short or (self.deadline is not None and self.deadline <= now)

    def elapsed(self, at: datetime) -> timedelta:
        return self.ran + (max(at - self.running_since, timedelta()) if self.running_since else timedelta())


class State(msgspec.Struct, Generic[B_co], frozen=True):
    settings: Settings
    commitment: str
    phase: Phase
    board: B_co  # the ruleset's part
    signups: tuple[o.SignedUp, ...] = ()
    seats: tuple[Seat, ...] = ()
    salt: str = ""
    counts: dict[str, int] = {}
    note: str = ""
    ending: o.GameEnded | None = None
    secret: str = ""  # once it is revealed
    spectators: tuple[str, ...] = ()
    replacements: tuple[o.ReplacementListed, ...] = ()

    @property
    def roster(self) -> "names.Roster":
        return _roster(self.seats)

    @property
    def players(self) -> list[str]:
        """Who holds each seat, or before the start, who has signed up."""
        return [seat.name for seat in self.seats] or [signup.name for signup in self.signups]

    @property
    def accounts(self) -> list[str]:
        """The players, and the second accounts of their seats."""
        return [*self.players, *(seat.second for seat in self.seats if seat.second)]

    def seat_of(self, author: str) -> int | None:
        """The seat that this account holds now."""
        return _holders(self.seats).get(account(author))


def first_state(settings: Settings, commitment: str, at: datetime, board: B) -> State[B]:
    signups = tuple(o.SignedUp(name, "") for name in settings.players)
    return State(settings, commitment, Phase(0, SIGNUPS, 1, at), board, signups)


def seat_now(seat: int, then: State[B], now: State[B]) -> int | None:
    """Late joiners are numbered as they come, so an undo can move one to another seat, or take theirs away."""
    if not len(then.signups) <= seat < len(then.seats):
        return seat
    found = (now.roster.exact(name) for name in then.seats[seat].names)
    return next((each for each in found if each is not None and each >= len(now.signups)), None)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def evolve(state: State[B], event: o.Outcome, at: datetime) -> State[B]:
    if not _is_the_cores(type(event)):  # most are a ruleset's, and each case below takes time to pass
        return state
    match event:
        case o.InputDecided():
            return state
        case o.SignedUp(name):
            return replace(_unlisted(state, name), signups=(*state.signups, event))
        case o.SignedOut(name):
            return replace(state, signups=tuple(each for each in state.signups if each.name != name))
        case o.GameStarted(players, salt):
            return replace(state, seats=tuple(Seat(name) for name in players), salt=salt)
        case o.SeatAdded(name):
            return replace(_unlisted(state, name), seats=(*state.seats, Seat(name)))
        case o.SeatHandedOver(seat, _, name) | o.SeatShared(seat, name) | o.PlayerRenamed(seat, name):
            return replace(_unlisted(state, name), seats=put(state.seats, seat, _seat(state.seats[seat], event)))
        case o.PhaseOpened(kind, count):
            phase = Phase(state.phase.number + 1, kind, count, at)
            return replace(state, phase=phase, counts={**state.counts, kind: count})
        case o.GameEnded():
            return replace(state, ending=event, phase=Phase(state.phase.number + 1, OVER, 1, at))
        case o.ClockStarted() | o.DeadlineMoved() | o.ClockPaused() | o.ClockResumed() | o.PhaseCutShort():
            return replace(state, phase=_clock(state.phase, event, at))
        case o.OvertimeBegan(deadline) | o.OvertimeEnded(deadline):
            waits = isinstance(event, o.OvertimeBegan)
            return replace(state, phase=replace(state.phase, deadline=deadline, cut_short=False, overtime=waits))
        case o.RoleConfirmed(seat) | o.AliasAdded(seat) | o.AbsenceNoted(seat) | o.ReplacementSought(seat):
            return replace(state, seats=put(state.seats, seat, _seat(state.seats[seat], event)))
    return _notices(state, event)


@cache
def _is_the_cores(kind: type) -> bool:
    return any(each.__module__ == o.__name__ for each in kind.__mro__ if each is not o.Outcome)


def _notices(state: State[B], event: o.Outcome) -> State[B]:
    match event:
        case o.GmsChanged(names):
            return replace(state, settings=replace(state.settings, gms=names))
        case o.SettingsChanged(settings):
            return replace(state, settings=settings)
        case o.SpectatorListed(name):
            state = _unlisted(state, name)
            return replace(state, spectators=(*state.spectators, name))
        case o.ReplacementListed():
            return _with_replacement(state, event)
        case o.NameUnlisted(name):
            return _unlisted(state, name)
        case o.NoteSet(text):
            return replace(state, note=text)
        case o.SecretRevealed(secret):
            return replace(state, secret=secret)
    return state


def _unlisted(state: State[B], name: str) -> State[B]:
    """No one is both a spectator and a replacement, and a player is neither."""
    spectators = tuple(each for each in state.spectators if account(each) != account(name))
    replacements = tuple(each for each in state.replacements if account(each.name) != account(name))
    return replace(state, spectators=spectators, replacements=replacements)


def _with_replacement(state: State[B], listed: o.ReplacementListed) -> State[B]:
    accounts = [account(each.name) for each in state.replacements]
    place = accounts.index(account(listed.name)) if account(listed.name) in accounts else len(accounts)
    return replace(_unlisted(state, listed.name), replacements=put(state.replacements, place, listed))


def _clock(phase: Phase, event: o.Outcome, at: datetime) -> Phase:
    match event:
        case o.ClockStarted(since, deadline):
            return replace(phase, running_since=since, deadline=deadline)
        case o.DeadlineMoved(deadline) | o.ClockResumed(deadline):
            return replace(phase, running_since=phase.running_since or at, deadline=deadline, left=None, ruled=True)
        case o.ClockPaused(left):
            return replace(phase, ran=phase.elapsed(at), running_since=None, deadline=None, left=left, ruled=True)
        case _:
            return replace(phase, deadline=at, left=None, ruled=True, cut_short=True)


def _seat(seat: Seat, event: o.Outcome) -> Seat:
    match event:
        case o.SeatHandedOver(_, leaver, name):
            aliases = (*seat.aliases, *seat.old_names, *seat.holders[1:])
            return Seat(name, replaced=(*seat.replaced, leaver), aliases=aliases)
        case o.SeatShared(_, name):
            return replace(seat, second=name)
        case o.PlayerRenamed(_, name):
            return replace(seat, name=name, old_names=(*seat.old_names, seat.name))
        case o.AliasAdded(_, alias):
            return replace(seat, aliases=(*seat.aliases, alias))
        case o.AbsenceNoted(_, until):
            return replace(seat, away_until=until)
        case o.ReplacementSought(_, sought):
            return replace(seat, replacement_sought=sought)
        case _:
            return replace(seat, confirmed=True)


@lru_cache(maxsize=1024)
def _roster(seats: tuple[Seat, ...]) -> "names.Roster":
    return names.Roster([seat.names for seat in seats])


@lru_cache(maxsize=1024)
def _holders(seats: tuple[Seat, ...]) -> dict[str, int]:
    former = {account(name): number for number, seat in enumerate(seats) for name in seat.old_names}
    return former | {account(name): number for number, seat in enumerate(seats) for name in seat.holders}
