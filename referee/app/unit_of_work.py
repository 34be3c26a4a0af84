"""One game while a command changes it. All that is written here is stored in one commit, or none of it is."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec

from referee.app.read_model import ReadModel
from referee.errors import RefereeError
from referee.game.settle import TICK, present
from referee.game.state import SIGNUPS, State
from referee.log.record import GM, Audience, Event, encoded
from referee.log.tokens import without_tokens


class UnitOfWork(ReadModel):
    seating: State[Any] | None = None  # the state by whose seats the letters and links are numbered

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
