"""Locks a game's threads from each deadline until the report is out."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.app import Game
from referee.app.outbox import letters
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts, operations
from referee.forums import Forum, Refused, ThreadId

Attempt = Callable[[str, Callable[[], None]], None]  # does a job of that name, and deals with its failure
_LOCKING = "locking"


class ThreadLocks:
    def __init__(self, game: Game, forum: Forum, threads: Iterable[str], attempt: Attempt) -> None:
        self._game = game
        self._forum = forum
        self._attempt = attempt
        # Each thread as this process last left it; None if its last try had no answer.
        self._left: dict[str, bool | None] = dict.fromkeys(threads, False)

    def maybe_locked(self) -> list[str]:
        """Another service may have noted an unlock just before this one's lock arrived."""
        noted = self._game.read().forum_state.locked
        return [thread for thread, left in self._left.items() if left is not False or thread in noted]

    def lock_if_due(self) -> None:
        model = self._game.read()
        for thread in self._left if _wants_lock(model) else ():
            if not self._left[thread]:
                self._attempt(_job(model, thread), partial(self._lock, thread))

    def unlock_if_due(self) -> bool:
        """Says whether any thread has been unlocked."""
        model = self._game.read()
        due = [] if _wants_lock(model) else self.maybe_locked()
        for thread in due:
            self._attempt(_job(model, thread), partial(self._unlock, thread))
        return bool(due) and len(self.maybe_locked()) < len(due)

    def settle_old_trouble(self) -> None:
        """With locking turned off, only a thread that is still locked can give any more trouble."""
        model = self._game.read()
        lockable = self._left if model.service.lock else self.maybe_locked()
        alerts.settle_all(self._game, _LOCKING, but={_job(model, each) for each in lockable})

    def _lock(self, thread: str) -> None:
        was, self._left[thread] = thread in self._game.read().forum_state.locked, None
        operations.note_lock(self._game, thread, True)
        try:
            self._forum.lock(ThreadId(thread), True)
        except Refused:
            self._left[thread] = False
            operations.note_lock(self._game, thread, was)
            raise
        self._left[thread] = True

    def _unlock(self, thread: str) -> None:
        self._left[thread] = None
        self._forum.lock(ThreadId(thread), False)
        self._left[thread] = False
        operations.note_lock(self._game, thread, False)


def _job(model: ReadModel, thread: str) -> str:
    """Each thread's lock is a job of its own, so that one that fails holds up no other."""
    return _LOCKING if thread == model.service.thread else f"{_LOCKING} thread {thread}"


def _wants_lock(model: ReadModel) -> bool:
    """The threads are locked from the deadline until the report is out, and for as long as talk is banned."""
    is_over = model.is_due or model.state.phase.overtime or bool(letters.reports(model))
    return model.service.lock and (is_over or model.kit.bans_talk(model))
