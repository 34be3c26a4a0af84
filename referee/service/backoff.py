"""When to try again what has failed, and when it has failed for long enough to tell the GM."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)

REST = timedelta(minutes=5)  # before trying again what needs a human
PATIENCE = timedelta(minutes=15)  # how long a passing fault may last before the GM is told


class Backoff(Generic[K]):
    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._until: dict[K, datetime] = {}
        self.failing: dict[K, datetime] = {}  # since when

    @property
    def resting(self) -> dict[K, datetime]:
        """What is not to be tried yet, and until when."""
        return {key: until for key, until in self._until.items() if until > self._clock()}

    def rest(self, key: K, length: timedelta) -> None:
        self._until[key] = self._clock() + length

    def note_failure(self, key: K) -> bool:
        """Says whether patience has run out."""
        return self._clock() - self.failing.setdefault(key, self._clock()) > PATIENCE

    def note_success(self, key: K) -> None:
        self.failing.pop(key, None)

    def forget(self, key: K) -> None:
        """What failed has been changed, so it may be tried at once."""
        self._until.pop(key, None)
        self.failing.pop(key, None)
