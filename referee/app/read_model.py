"""One game as it stands, to read from. Only `app`, `audit` and a kit's tools look into its `history`."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from referee.app.folding import NOTHING, Folded
from referee.app.kit import Kit, kit_of
from referee.app.projections import Projections
from referee.app.rulesets import installed, ruleset
from referee.errors import RefereeError, nearest
from referee.game.holders import present_state
from referee.game.keys import Keys
from referee.game.mailbox import Mailbox, mailboxes
from referee.game.outbox import FORMER_PREFIX, Outbox
from referee.game.outcomes import GameStarted
from referee.game.post_times import PostTimes
from referee.game.put_away import GamePutAway
from referee.game.replay_choice import ReplayChosen
from referee.game.service import Service
from referee.game.service_events import ForumReached, ForumState, ServiceSet
from referee.game.state import State
from referee.game.view import View, view
from referee.game.word_index import WordIndex
from referee.log.record import Viewer
from referee.reading.message import THREAD, Channel
from referee.reports.markup import Style
from referee.reports.page import Page
from referee.reports.template_loader import TemplateLoader


class ReadModel:
    def __init__(
        self, projections: Projections, overrides: Sequence[Path], clock: datetime, at: datetime | None
    ) -> None:
        self.history = projections.history
        self.rules = self.history.rules
        self.recorded = clock
        self.now = at or clock
        self.folds = True  # until the GM asks to see what is folded
        self._projections = projections
        self._overrides = overrides
        self._at = at
        self._state: tuple[str, State[Any]] | None = None  # with the head of the log at which it was found

    @property
    def state(self) -> State[Any]:
        """As it stands today. The rules' own state may have gone back to earlier players and GMs."""
        if self._state is None or self._state[0] != self.history.head:
            self._state = self.history.head, present_state(self.history)
        return self._state[1]

    @property
    def outbox(self) -> Outbox:
        return self._projections.outbox.caught_up()

    @property
    def keys(self) -> Keys:
        return self._projections.keys.caught_up()

    @property
    def forum_state(self) -> ForumState:
        return self._projections.forum_state.caught_up()

    @property
    def post_times(self) -> PostTimes:
        return self._projections.post_times.caught_up()

    @property
    def word_index(self) -> WordIndex:
        return self._projections.word_index.caught_up()

    @property
    def service(self) -> Service:
        return self.forum_state.service

    @property
    def mailboxes(self) -> list[Mailbox]:
        return mailboxes(self.history[1].event.settings.service, self.history.every(ServiceSet, ForumReached))

    @property
    def is_posted_by_hand(self) -> bool:
        """Whether the GM sends the letters. The service may still be following the thread."""
        return self.mailboxes[-1].kind != "account"

    @property
    def is_due(self) -> bool:
        return self.state.phase.is_due(self.now)

    @property
    def kit(self) -> Kit:
        return kit_of(self.rules)

    @property
    def folded(self) -> Folded:
        return self.kit.folded(self) if self.folds and self.state.seats else NOTHING

    @property
    def replay_choice(self) -> ReplayChosen:
        return next((record.event for record in reversed(self.history.every(ReplayChosen))), ReplayChosen())

    @property
    def is_put_away(self) -> bool:
        return next((record.event.away for record in reversed(self.history.every(GamePutAway))), False)

    @property
    def created(self) -> datetime:
        return self.history[1].at

    @property
    def started(self) -> datetime | None:
        return max((each.recorded for each in self.history.every(GameStarted)), default=None)

    @property
    def head(self) -> str:
        """It changes whenever the game does."""
        return self.history.head

    @cached_property
    def templates(self) -> TemplateLoader:
        return TemplateLoader(self.rules.templates, self._overrides, self.rules.wording, _wording_of_any_ruleset)

    def view(self, viewer: Viewer, state: State[Any] | None = None) -> View:
        return view(self.history.rules, state or self.state, viewer, self.mailboxes[-1])

    def page(self, seen: View, style: Style | None = None, **values: Any) -> Page:
        return Page(self.templates, seen, style or seen.markup, **values)

    def seat(self, name: str) -> int:
        """The seat that a GM means. A slip gets a suggestion, never a guess."""
        roster = self.state.roster
        for found in (roster.exact(name), roster.spelt(name)):
            if found is not None:
                return found
        if not self.state.seats:
            raise RefereeError("The game has not started. Use `referee start`.")
        raise RefereeError(f'"{name}" is not a player. {nearest(name, (seat.name for seat in self.state.seats))}')

    def entry(self, channel: Channel, message_id: str) -> int:
        """The position in the log of the post or PM with this id."""
        if (position := self.keys.position_of(channel, message_id)) is None:
            raise RefereeError(f"No {'post' if channel == THREAD else 'PM'} #{message_id} has been fed in.")
        return position

    def is_talk(self, entry: int) -> bool:
        """Whether an input has been decided, and nothing came of it."""
        step = self.history.step_of(entry)
        return step is not None and not self.history.outcomes_of(step)

    def is_undecided(self, entry: int | None) -> bool:
        return entry in self.history.pending

    def address(self, to: str | int) -> str:
        if isinstance(to, str):
            return to.removeprefix(FORMER_PREFIX)
        return self.state.seats[to].name if to < len(self.state.seats) else "a former player"


def _wording_of_any_ruleset() -> set[str]:
    return {key for name in installed() for key in ruleset(name).wording}
