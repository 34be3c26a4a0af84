"""How long a phase runs."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec

from referee.errors import RefereeError
from referee.reading.times import read_length

_FIXED = re.compile(r"(\d{1,2}):(\d\d)(?:\s+after\s+(.+))?", re.IGNORECASE)


def next_minute(moment: datetime) -> datetime:
    """Players are told the minute, so a deadline is a whole one."""
    return moment + timedelta(seconds=-moment.second % 60)


class Length(msgspec.Struct, frozen=True):
    """A phase runs for `at_least`, and then on until the local time `until` if there is one."""

    at_least: timedelta
    until: time | None = None

    @classmethod
    def parse(cls, text: str) -> "Length":
        """Such as `48h`, `21:00` or `21:00 after 36h`."""
        fixed = _FIXED.fullmatch(text.strip())
        if not fixed:
            return cls(read_length(text))
        hour, minute = int(fixed[1]), int(fixed[2])
        if hour > 23 or minute > 59:
            raise RefereeError(f'"{text}" is not a time of day. Use 00:00 to 23:59.')
        return cls(read_length(fixed[3] or "1s"), time(hour, minute))

    def deadline(self, start: datetime, zone: ZoneInfo) -> datetime:
        earliest = start + self.at_least
        if self.until is None:
            return next_minute(earliest) if self.at_least >= timedelta(minutes=1) else earliest
        day = earliest.astimezone(zone).date()
        ends = (datetime.combine(day + timedelta(days), self.until, zone).astimezone(UTC) for days in range(3))
        return next(end for end in ends if end >= earliest)
