"""Lengths of time, as people write them."""

import re
from datetime import timedelta

from referee.errors import RefereeError

_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_PART = r"(\d{1,6}(?:\.\d+)?)\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z])"
_LONGEST = timedelta(days=366)


def read_length(text: str) -> timedelta:
    """Such as `48h`, `2 days` or `1d 12h`."""
    lowered = text.strip().lower()
    if not re.fullmatch(rf"(?:{_PART}[\s,]*(?:and )?)+", lowered):
        raise RefereeError(f'"{text}" is not a length of time. Write it like "48h" or "2 days".')
    seconds = sum(float(amount) * _SECONDS[unit[0]] for amount, unit in re.findall(_PART, lowered))
    if not 1 <= seconds <= _LONGEST.total_seconds():
        raise RefereeError(f'"{text}" must be at least a second and at most a year.')
    return timedelta(seconds=round(seconds))
