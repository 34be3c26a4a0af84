"""What is worked out from a game's log and kept in memory between commands."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from referee.game.history import History
from referee.game.keys import Keys
from referee.game.outbox import Outbox
from referee.game.post_times import PostTimes
from referee.game.service_events import ForumState
from referee.log.record import Record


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


class Projections:
    def __init__(self, history: History) -> None:
        self.history = history
        self.outbox: Callable[[], Outbox] = _Follower(history, Outbox())
        self.keys: Callable[[], Keys] = _Follower(history, Keys())
        self.forum_state: Callable[[], ForumState] = _Follower(history, ForumState())
        self.post_times: Callable[[], PostTimes] = _Follower(history, PostTimes())
