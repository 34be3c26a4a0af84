"""Spaces out one game's letters, so that a forum's flood limit is waited for and not knocked on."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

LONGEST_FLOOD = timedelta(minutes=1)  # a longer wait is not one that comes between every two messages
_MARGIN = timedelta(seconds=0.5)


class Pacing:
    """No forum tells its flood interval, so it is learnt from the waits that follow a message."""

    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._interval = timedelta()
        self._just_sent = False
        self.until = datetime.min.replace(tzinfo=UTC)

    @property
    def is_paused(self) -> bool:
        return self._clock() < self.until

    def pause(self, wait: timedelta) -> None:
        self.until = self._clock() + wait

    def note_flood(self, wait: timedelta) -> None:
        if self._just_sent:
            self._interval = min(self._interval + wait, LONGEST_FLOOD)
        self._just_sent = False
        self.pause(wait)

    def note_sent(self) -> None:
        self._just_sent = True
        if self._interval:
            self.pause(self._interval + _MARGIN)

    def note_idle(self) -> None:
        """It is learnt afresh for each run of letters, since the account's rights may change."""
        self._interval, self._just_sent = timedelta(), False
