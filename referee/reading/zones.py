"""Time zones, and the moment that a local time means."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from referee.errors import RefereeError, nearest

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-]) ?([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)
# Only the abbreviations that mean one thing all over the world: not CST, IST or BST.
_HOURS = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_SOME_YEAR = 2027


class RepeatedTime(RefereeError):
    """A local time that came twice, as the clocks went back."""

    def __init__(self, first: datetime, second: datetime) -> None:
        one, other = (each.isoformat(" ", "minutes") for each in (first, second))
        super().__init__(f"{one[:16]} comes twice in {first.tzinfo}, as the clocks go back. Write {one} or {other}.")
        self.first, self.second = first.astimezone(UTC), second.astimezone(UTC)


def read_zone(name: str) -> ZoneInfo:
    """Such as `Europe/London`, `new york` or `UTC+2`."""
    name = name.strip()
    if (offset := _OFFSET.fullmatch(name)) and not int(offset[3] or 0):
        # The database's own names for these have the opposite sign.
        return _named(f"Etc/GMT{-int(offset[1] + offset[2]):+}" if int(offset[2]) else "UTC", name)
    if name.upper() in ("EST", "MST", "CST", "PST", "BST", "IST") or offset:
        raise RefereeError(f'"{name}" does not say when the clocks change. Name a place, like America/New_York.')
    return _named(name, name)


def offset_named(name: str, local: datetime, zone: ZoneInfo | None) -> tzinfo:
    """The zone written after a time: an offset, a place or an abbreviation."""
    if offset := _OFFSET.fullmatch(name):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    if "/" in name:
        return read_zone(name)
    name = name.upper()
    if zone and _HOURS.get(name) != 0:
        for moment in (local.replace(tzinfo=zone, fold=fold) for fold in (0, 1)):
            if moment.tzname() == name:
                return timezone(moment.utcoffset() or timedelta())
        if name in (datetime(local.year, month, 1, tzinfo=zone).tzname() for month in (1, 7)):
            raise RefereeError(f"{zone} is not on {name} on {local:%Y-%m-%d}. Leave it out, or write an offset.")
    if name not in _HOURS:
        raise RefereeError(f'"{name}" is not one time zone everywhere. Write an offset, like +01:00.')
    return timezone(timedelta(hours=_HOURS[name]))


def place_at(written: str, offset: timedelta) -> str | None:
    """The zone that a forum means by `Europa/Berlin` or `America/New York`, if it is ever at this offset."""
    city = "/" + written.rpartition("/")[2].strip().casefold().replace(" ", "_")
    for name in sorted(name for low, name in _zones().items() if low.endswith(city)):
        if offset in (datetime(_SOME_YEAR, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7)):
            return name
    return None


def may_have_changed(offset: timedelta, now: datetime, then: datetime) -> bool:
    """Whether any place that is at this offset now was at another then."""
    return any(then.astimezone(zone).utcoffset() != offset for zone in _zones_at(offset, now))


def moment_in(local: datetime, zone: tzinfo) -> datetime:
    first, second = local.replace(tzinfo=zone), local.replace(tzinfo=zone, fold=1)
    if first.utcoffset() == second.utcoffset():
        return first.astimezone(UTC)
    if first.astimezone(UTC) < second.astimezone(UTC):
        raise RepeatedTime(first, second)
    raise RefereeError(
        f"There is no {local:%Y-%m-%d %H:%M} in {zone}, as the clocks go forward. Check the time and its zone."
    )


def _named(key: str, written: str) -> ZoneInfo:
    if key in ("UTC", "utc"):
        return ZoneInfo("UTC")
    zones = _zones()
    plain = key.casefold().replace(" ", "_")
    found = [zones[plain]] if plain in zones else [name for low, name in zones.items() if low.endswith(f"/{plain}")]
    if len(found) != 1:
        raise RefereeError(f'"{written[:60]}" is not a time zone. {nearest(key[:60], sorted(found or zones.values()))}')
    return ZoneInfo(found[0])


@lru_cache(maxsize=8)
def _zones_at(offset: timedelta, moment: datetime) -> list[ZoneInfo]:
    return [zone for zone in map(ZoneInfo, _zones().values()) if moment.astimezone(zone).utcoffset() == offset]


@cache
def _zones() -> dict[str, str]:
    """By listing them, a name is spelt the same on a disk that ignores case."""
    return {name.casefold(): name for name in available_timezones() - {"localtime"}}
