"""What is worked out from a game's log, and kept between commands."""

from typing import Any, Generic, Protocol, TypeVar

from referee.game.history import History
from referee.game.keys import Keys
from referee.game.outbox import Outbox
from referee.game.post_times import PostTimes
from referee.game.service_events import ForumState
from referee.game.word_index import WordIndex
from referee.log.packing import Packable
from referee.log.record import Record
from referee.log.records import StoredRecords


class _Projection(Protocol):
    def note(self, record: Record[Any]) -> None: ...
    def compact(self) -> None: ...


P = TypeVar("P", bound=_Projection)


class _Follower(Packable, Generic[P]):
    """A projection that catches up with the log when it is asked for, and not before."""

    def __init__(self, history: History, projection: P) -> None:
        self._history = history
        self._projection = projection
        self._seen = 0

    def caught_up(self) -> P:
        for record in self._history.records[self._seen :]:
            self._projection.note(record)
            self._seen = record.position
        return self._projection

    def compact(self) -> None:
        self.caught_up().compact()


class Projections(Packable):
    def __init__(self, history: History) -> None:
        self.history = history
        self.snapshot_at = 0  # how many records the latest snapshot covered
        self.outbox = _Follower(history, Outbox())
        self.keys = _Follower(history, Keys(history))
        self.forum_state = _Follower(history, ForumState())
        self.post_times = _Follower(history, PostTimes())
        self.word_index = _Follower(history, WordIndex())

    def compact_onto(self, stored: StoredRecords) -> None:
        """Pack all that grows with the log, and let go of the records, which can be read again from `stored`."""
        for each in (self.outbox, self.keys, self.forum_state, self.post_times, self.word_index, self.history):
            each.compact()
        self.history.records = stored
