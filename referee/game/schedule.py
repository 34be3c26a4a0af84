"""How long a phase runs."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec

from referee.errors import RefereeError
from referee.reading.lengths import read_length

_FIXED = re.compile(
    r"(?:(?:until|till|at) )?(?P<hour>\d\d?)(?::(?P<minute>\d\d)|\.(?P<dotted>\d\d)(?= ?[ap]\.?m)|(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?:,? after (?P<least>.+))?"
)
_NAMED_HOURS = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}
_HOURS = re.compile(r"[1-9]\d{0,2}")  # 2100 and 0900 are more likely times of day
_ANY_WAIT = timedelta(seconds=1)


def with_unit(text: str) -> str:
    """A bare number is so many hours."""
    return f"{text.strip()}h" if _HOURS.fullmatch(text.strip()) else text


def next_minute(moment: datetime) -> datetime:
    """Players are told the minute, so a deadline is a whole one."""
    return moment + timedelta(seconds=-moment.second % 60)


class Length(msgspec.Struct, frozen=True):
    """A phase runs for `at_least`, and then on until the local time `until` if there is one."""

    at_least: timedelta
    until: time | None = None

    @classmethod
    def parse(cls, text: str) -> "Length":
        """Such as `48h`, `48`, `21:00`, `9pm` or `21:00 after 36h`."""
        fixed = _FIXED.fullmatch(" ".join(_NAMED_HOURS.get(word, word) for word in text.lower().split()))
        if not fixed:
            return cls(read_length(with_unit(text)))
        hour, minute = int(fixed["hour"]), int(fixed["minute"] or fixed["dotted"] or 0)
        if minute > 59 or hour not in (range(1, 13) if fixed["half"] else range(24)):
            raise RefereeError(f'"{text}" is not a time of day. Use 00:00 to 23:59.')
        if fixed["half"]:
            hour = hour % 12 + (12 if fixed["half"] == "p" else 0)
        return cls(read_length(with_unit(fixed["least"])) if fixed["least"] else _ANY_WAIT, time(hour, minute))

    @property
    def written(self) -> str:
        """As `parse` reads it."""
        seconds = int(self.at_least.total_seconds())
        wait = next(
            f"{seconds // size}{unit}" for unit, size in (("h", 3600), ("m", 60), ("s", 1)) if not seconds % size
        )
        if self.until is None:
            return wait
        return f"{self.until:%H:%M}" if self.at_least == _ANY_WAIT else f"{self.until:%H:%M} after {wait}"

    def added_to(self, deadline: datetime, now: datetime, zone: ZoneInfo) -> datetime:
        """An extension. One to a time of day runs to the next such time that is still to come."""
        return self.deadline(max(deadline, now), zone) if self.until is not None else deadline + self.at_least

    def deadline(self, start: datetime, zone: ZoneInfo) -> datetime:
        earliest = start + self.at_least
        if self.until is None:
            return next_minute(earliest) if self.at_least >= timedelta(minutes=1) else earliest
        day = earliest.astimezone(zone).date()
        ends = (datetime.combine(day + timedelta(days), self.until, zone).astimezone(UTC) for days in range(3))
        return next(end for end in ends if end >= earliest)
