"""Moments, as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from referee.errors import RefereeError
from referee.reading.languages import ago_in_english, day_in_english
from referee.reading.lengths import read_length
from referee.reading.zones import moment_in, offset_named, read_zone

__all__ = ["DateOrder", "EitherOrder", "NoZone", "VagueTime", "date_order", "read_length", "read_time", "read_zone"]

DateOrder = Literal["dmy", "mdy"]

_YEARS = range(1970, 3000)
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d[T ](?!24)\d\d:?\d\d[\d:.]*(?:Z|[+-]\d\d(?::?\d\d)?)?")
_CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d+))?)?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?: ?\(?(?P<zone>(?:UTC|GMT)? ?[+-] ?\d\d?(?::?\d\d)?|[a-z]+/[a-z_/-]+|[a-z]{1,4})\)?$)?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(?<![\d/.-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_AGO = re.compile(r"(?:just )?now|(?:(?:less than )?(?:an?|1) (?:moment|minute)|(\d{1,3}) min(?:ute)?s?) ago")
# The words that forums put around a time of day, in English and in other languages.
_AT = re.compile(r"(?i),|(?<!\S)(?:at|on|um|am|à|le|alle|a las?|às|om|o|в|kl\.?|klo|[-–@|])(?!\S)")
_CLOCK_WORDS = {
    re.compile(r"(?i)\bnoon\b"): "12:00",
    re.compile(r"(?i)(?<=\d\d) (?:uhr|uur|hs?|hrs)\b\.?"): "",
    re.compile(r"(?i)\bvormittags?\b"): "am",
    re.compile(r"(?i)\bnachmittags?\b"): "pm",
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = [datetime.combine(day, time()) for day in (date(2000, 1, 1), date(2004, 3, 2))]
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class EitherOrder(RefereeError):
    """A date whose day and month could be either way round."""


class NoZone(RefereeError):
    """A time that names no zone, when none was given for it."""


class VagueTime(RefereeError):
    """A time such as "Yesterday, 21:00", which depends on when it was written."""


def read_time(
    text: str,
    zone: ZoneInfo | None,
    *,
    dates: DateOrder | None = None,
    saved: datetime | None = None,
    language: str = "",
) -> datetime:
    """A moment in UTC. `zone` is for a time that names none, and `saved` is when "Yesterday" was written."""
    tidy = " ".join(unicodedata.normalize("NFKC", text[:100]).replace("\u2212", "-").split())
    try:
        moment = _written(tidy, zone, dates, saved, language)
        if moment.year not in _YEARS:
            raise ValueError
    except (ValueError, OverflowError):
        raise RefereeError(f'"{tidy}" is not a time. Write it like 2027-03-01 21:00.') from None
    if moment.tzinfo:
        return moment.astimezone(UTC)
    if zone is None:
        raise NoZone(f'"{tidy}" names no time zone. Give one with --zone.')
    return moment_in(moment, zone)


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """The one order that fits every date of a file: 25/03/2027 settles 03/04/2027."""
    found = [(int(each[1]), int(each[3])) for text in texts if (each := _NUMERIC.search(text)) and not _short(each)]
    day_first, month_first = any(first > 12 for first, _ in found), any(second > 12 for _, second in found)
    return None if day_first == month_first else "dmy" if day_first else "mdy"


def _written(
    text: str, zone: ZoneInfo | None, dates: DateOrder | None, saved: datetime | None, language: str
) -> datetime:
    if _ISO.fullmatch(text):
        return datetime.fromisoformat(text)
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(float(text) / (1000 if text.isdigit() and len(text) == 13 else 1), UTC)
    if re.fullmatch(r"[3-6]\d{4}[.,]\d+", text):  # days, as a spreadsheet counts them
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return datetime.combine(_SPREADSHEET_EPOCH, time()) + timedelta(seconds=seconds)
    if text.lower().endswith((" ago", "now")):
        return _ago(text, saved)
    for words, plain in _CLOCK_WORDS.items():
        text = words.sub(plain, text)
    text = re.sub(r"(\S+:\d\d [A-Z]{3,4}) (\d{4})$", r"\2 \1", text)  # `date` puts the year after the zone
    clock = _CLOCK.search(text)
    rest = f"{text[: clock.start()].removesuffix('T')} {text[clock.end() :]}" if clock else text
    rest = " ".join(_AT.sub(" ", rest).lower().split())
    # "Today" is the day that it then was in the zone of the time itself.
    today = saved.astimezone(_own_zone(clock) or zone or UTC).date() if saved else None
    try:
        day = _day(rest, text, dates, today)
    except ValueError:
        if not re.search(r"[^\W\d]", rest) or _NUMERIC.search(rest):
            raise
        if not clock and (ago := ago_in_english(text, language)):
            return _ago(ago, saved)
        if not (english := day_in_english(rest, language)):
            raise
        day = _day(english, text, dates, today)
    local = datetime.combine(day, time()) + (_since_midnight(clock) if clock else timedelta())
    return moment_in(local, offset_named(clock["zone"], local, zone)) if clock and clock["zone"] else local


def _own_zone(clock: re.Match[str] | None) -> tzinfo | None:
    """The zone after a time, unless it is an abbreviation, whose meaning can hang on the date."""
    name = clock["zone"] if clock else None
    return offset_named(name, _FILLERS[0], None) if name and re.search(r"(?i)[/+-]|UTC|GMT", name) else None


def _ago(text: str, saved: datetime | None) -> datetime:
    exact = _AGO.fullmatch(text.lower())
    if not exact:
        raise VagueTime(f'"{text}" does not give the minute. Write it like 2027-03-01 21:00.')
    if saved is None:
        raise _relative(text)
    minutes = int(exact[1] or text.lower().startswith(("a minute", "1 minute")))
    return (saved - timedelta(minutes=minutes)).replace(second=0, microsecond=0)


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    half = (clock["half"] or "").lower()
    if minute > 59 or second > 59 or (hour, minute, second) > (24, 0, 0) or (half == "a" and hour > 12):
        raise ValueError
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second + float(f"0.{clock['part'] or 0}"))


@lru_cache(maxsize=1024)  # a thread has many posts a day
def _named_day(text: str) -> tuple[date, bool]:
    """The date, and whether its year was given."""
    from dateutil.parser import parse

    if not re.search(r"[a-z]{3}|^\d{4}", text) or ":" in text:
        raise ValueError
    # What the parser takes from its default was not in the text.
    one, other = (parse(text, default=day, ignoretz=True) for day in _FILLERS)
    if (one.month, one.day) != (other.month, other.day) or one.time() != time():
        raise ValueError
    return one.date(), one.year == other.year


def _day(text: str, whole: str, dates: DateOrder | None, today: date | None) -> date:
    if numeric := _NUMERIC.search(text):
        if not re.fullmatch(r"([^\W\d]+\.?)?", text.replace(numeric[0], "").strip()):  # only a weekday may go with it
            raise ValueError
        return _numeric_day(numeric, dates)
    if not text and whole:
        raise RefereeError(f'"{whole}" has no date. Write it like 2027-03-01 21:00.')
    if text in ("today", "yesterday", "tomorrow", *_WEEKDAYS):
        if today is None:
            raise _relative(whole)
        if text in _WEEKDAYS:
            return today - timedelta((today.weekday() - _WEEKDAYS.index(text) - 1) % 7 + 1)
        return today + timedelta({"yesterday": -1, "today": 0, "tomorrow": 1}[text])
    day, has_year = _named_day(text)
    if has_year:
        return day
    if today is None:
        raise VagueTime(f'"{whole}" has no year. Write it like 2027-03-01 21:00.')
    return day.replace(year=today.year - ((day.month, day.day) > (today.month, today.day)))


def _numeric_day(written: re.Match[str], dates: DateOrder | None) -> date:
    first, second, year = int(written[1]), int(written[3]), int(written[4])
    year += 2000 if len(written[4]) == 2 else 0
    if dates is None:
        if _short(written):
            raise EitherOrder(f'"{written[0]}" could start or end with its year. Write it like 2027-03-01.')
        if written[2] != "." and first != second and 1 <= min(first, second) <= max(first, second) <= 12:
            either = f"{date(year, second, first)} or {date(year, first, second)}"
            raise EitherOrder(f'"{written[0]}" could have the day or the month first. Write {either}.')
        dates = "mdy" if second > 12 else "dmy"
    return date(year, second, first) if dates == "dmy" else date(year, first, second)


def _short(written: re.Match[str]) -> bool:
    return written[2] == "-" and len(written[4]) == 2


def _relative(text: str) -> VagueTime:
    return VagueTime(f'"{text}" depends on when it was written. Write it like 2027-03-01 21:00.')
