"""How to reach a forum: as whom, and how fast."""

from dataclasses import dataclass
from typing import NoReturn

from referee.errors import RefereeError


class Secret:
    """A key or a password. It shows as stars, and cannot be pickled or encoded by accident."""

    __slots__ = ("_value",)

    def __init__(self, value: str) -> None:
        self._value = value.strip("\r\n")
        if not self._value or not self._value.isprintable():
            raise RefereeError("The forum's key or password must be one line, and not empty.")

    def reveal(self) -> str:
        return self._value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and other._value == self._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return "Secret(***)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A secret cannot be pickled.")


@dataclass(frozen=True)
class Pace:
    """All in seconds."""

    gap: float | None = None  # between requests; None is the engine's own `Limits.gap`
    timeout: float = 20  # for each of connecting, sending and hearing back
    patience: float = 5  # a longer wait is reported as `TryLater`, not slept through
    backoff: float = 0.5  # before a failed read is tried again; it doubles
    settling: float = 2  # how long a post may take to show after the time that it bears
    typing: float = 1.05  # between getting a form and sending it: phpBB refuses both in one second

    @property
    def last_start(self) -> float:
        """A call that has not begun to write after this long gives up, with nothing stored."""
        return 2 * self.timeout

    @property
    def longest_write(self) -> float:
        """A sender's lease must outlast this."""
        return self.last_start + 3 * self.timeout
