"""Moments and lengths of time, as people write them."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from referee.errors import RefereeError, nearest

_SECONDS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_PART = r"(\d{1,6}(?:\.\d+)?)\s*(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z])"
_LONGEST = timedelta(days=366)


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = nearest(name, sorted(available_timezones()))
        raise RefereeError(f'"{name}" is not a time zone. {hint}') from None


def read_time(text: str, zone: ZoneInfo | None) -> datetime:
    """A moment in UTC. `zone` is for a time that names none of its own."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise RefereeError(f'"{text}" is not a time. Write it like 2027-03-01 21:00.') from None
    if moment.tzinfo is None:
        if zone is None:
            raise RefereeError(f'"{text}" names no time zone. Give one with --zone.')
        moment = moment.replace(tzinfo=zone)
    return moment.astimezone(UTC)


def read_length(text: str) -> timedelta:
    """Such as `48h`, `2 days` or `1d 12h`."""
    lowered = text.strip().lower()
    if not re.fullmatch(rf"(?:{_PART}[\s,]*)+", lowered):
        raise RefereeError(f'"{text}" is not a length of time. Write it like "48h" or "2 days".')
    seconds = sum(float(amount) * _SECONDS[unit[0]] for amount, unit in re.findall(_PART, lowered))
    if not 1 <= seconds <= _LONGEST.total_seconds():
        raise RefereeError(f'"{text}" must be at least a second and at most a year.')
    return timedelta(seconds=round(seconds))
