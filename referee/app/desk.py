"""One game laid out for one command: its history, its projections and the time."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from referee.errors import RefereeError, nearest
from referee.game.dealings import Dealings
from referee.game.history import History
from referee.game.holders import present_state
from referee.game.keys import Keys
from referee.game.outbox import FORMER_PREFIX, Outbox
from referee.game.settle import TICK, present
from referee.game.state import SIGNUPS, State
from referee.game.view import View, view
from referee.log.record import GM, Audience, Event, Record, Viewer, encoded
from referee.log.tokens import without_tokens
from referee.reports.markup import Style
from referee.reports.page import Page
from referee.reports.shelf import Shelf


class _Projection(Protocol):
    def note(self, record: Record[Any]) -> None: ...


P = TypeVar("P", bound=_Projection)


class _Follower(Generic[P]):
    """A projection that catches up with the log when it is asked for, and not before."""

    def __init__(self, history: History, projection: P) -> None:
        self._history = history
        self._projection = projection
        self._seen = 0

    def __call__(self) -> P:
        for record in self._history.records[self._seen :]:
            self._projection.note(record)
        self._seen = len(self._history.records)
        return self._projection


class Ledger:
    """What is kept between commands."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.outbox: Callable[[], Outbox] = _Follower(history, Outbox())
        self.keys: Callable[[], Keys] = _Follower(history, Keys())
        self.dealings: Callable[[], Dealings] = _Follower(history, Dealings())


class Desk:
    def __init__(self, ledger: Ledger, overrides: Sequence[Path], clock: datetime, at: datetime | None) -> None:
        self.history = ledger.history
        self.recorded = clock
        self.now = at or clock
        self._ledger = ledger
        self._overrides = overrides
        self._at = at
        self.seating: State[Any] | None = None  # the state by whose seats the letters and links are numbered
        self._state: tuple[str, State[Any]] | None = None  # with the head of the log at which it was found

    @property
    def state(self) -> State[Any]:
        """As it stands today. The rules' own state may have gone back to earlier players and GMs."""
        if self._state is None or self._state[0] != self.history.head:
            self._state = self.history.head, present_state(self.history)
        return self._state[1]

    @property
    def outbox(self) -> Outbox:
        return self._ledger.outbox()

    @property
    def keys(self) -> Keys:
        return self._ledger.keys()

    @property
    def dealings(self) -> Dealings:
        return self._ledger.dealings()

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.history.rules.templates, self._overrides)

    def write(self, event: Event, at: datetime | None = None, to: Audience = GM, causes: Sequence[int] = ()) -> int:
        written = encoded(event).decode()
        if (safe := without_tokens(written)) != written:  # a log is published in the end, so it holds no one's link
            event = msgspec.json.decode(safe, type=type(event))
        return self.history.write(event, at or self.now, self.recorded, to, causes).position

    def moment(self) -> datetime:
        """The forum time of a GM's act. One that comes after the deadline still belongs to the open phase."""
        phase = self.state.phase
        if self._at is None or phase.kind == SIGNUPS:
            return present(self.history, self.now)
        if self._at < phase.opened:
            raise RefereeError("That time is before the open phase began. To go back, use `referee reopen`.")
        return self.within_phase(self._at)

    def within_phase(self, at: datetime) -> datetime:
        phase, openers = self.state.phase, self.history.openers
        began = phase.opened + TICK if openers and openers[-1].input is None else phase.opened
        return min(max(at, began), phase.deadline or max(at, began))

    def view(self, viewer: Viewer, state: State[Any] | None = None) -> View:
        return view(self.history.rules, state or self.state, viewer)

    def page(self, seen: View, style: Style | None = None, **values: Any) -> Page:
        return Page(self.shelf, seen, style or seen.markup, **values)

    def seat(self, name: str) -> int:
        """The seat that a GM means. A slip gets a suggestion, never a guess."""
        roster = self.state.roster
        for found in (roster.exact(name), roster.spelt(name)):
            if found is not None:
                return found
        if not self.state.seats:
            raise RefereeError("The game has not started. Use `referee start`.")
        raise RefereeError(f'"{name}" is not a player. {nearest(name, (seat.name for seat in self.state.seats))}')

    def address(self, to: str | int) -> str:
        if isinstance(to, str):
            return to.removeprefix(FORMER_PREFIX)
        return self.state.seats[to].name if to < len(self.state.seats) else "a former player"
