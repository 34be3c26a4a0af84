"""Dates in other languages, put into the English that `times` reads. The library is slow to load, so it comes last."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import count

from referee.errors import RefereeError

LANGUAGES = (
    "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "uk", "bg", "cs", "sk", "sl", "hr", "sr", "sv", "da", "nb", "fi",
    "et", "lt", "lv", "hu", "ro", "el", "tr", "ca", "id", "vi", "ja", "zh", "ko", "he", "ar",
)  # fmt: skip
# A text is read as of each of these. Whatever then differs was not in the text.
_PRESENTS = (datetime.fromisoformat("2000-06-15 12:00"), datetime.fromisoformat("2004-09-20 12:00"))
_DAYS_AGO = {0: "today", 1: "yesterday"}


def day_in_english(text: str, language: str) -> str | None:
    """Such as `2 December 2026` for `mer 2 déc 2026`, or `yesterday` for `gestern`. `language` is tried first."""
    # The library lacks some of the forums' short names for weekdays, and the date does not need one.
    first, _, rest = text.partition(" ")
    without_weekday = rest if first.rstrip(".").isalpha() and any(map(str.isdigit, rest)) else ""
    return _agreed(_day, text, language) or (_agreed(_day, without_weekday, language) if without_weekday else None)


def ago_in_english(text: str, language: str) -> str | None:
    """Such as `5 minutes ago` for `vor 5 Minuten`."""
    return _agreed(_ago, text, language)


@lru_cache(maxsize=1024)  # a thread has many posts a day
def _agreed(read: Callable[[str, str], str | None], text: str, language: str) -> str | None:
    if language in LANGUAGES and (stated := read(text, language)):
        return stated
    readings = sorted({reading for each in _rivals(read, _sample(text)) if (reading := read(text, each))})
    if len(readings) > 1:  # listopad is November in Poland, and October in Croatia
        raise RefereeError(f'"{text}" is {" or ".join(readings)}, by its language. Write it like 2027-03-01.')
    return readings[0] if readings else None


def _sample(text: str) -> str:
    """The same words with stock numbers, so that the languages are gone through once a month and not once a day."""
    small = count(11)
    return re.sub(r"\d+", lambda number: "2020" if len(number[0]) > 2 else str(next(small)), text)


@lru_cache(maxsize=256)
def _rivals(read: Callable[[str, str], str | None], text: str) -> list[str]:
    """One language for each way in which the text can be read."""
    return list({reading: each for each in reversed(LANGUAGES) if (reading := read(text, each))}.values())


def _day(text: str, language: str) -> str | None:
    moments = _moments(f"{text} 1:00", language, ["relative-time", "absolute-time"])
    if not moments or any((each.hour, each.minute) != (1, 0) for each in moments):
        return None  # it also says something of the hour, such as "in the evening"
    one, other = moments
    if (one.month, one.day) == (other.month, other.day):
        return f"{one.day} {one:%B} {one.year}" if one.year == other.year else f"{one.day} {one:%B}"
    return _DAYS_AGO.get((_PRESENTS[0].date() - one.date()).days)


def _ago(text: str, language: str) -> str | None:
    moments = _moments(text, language, ["relative-time"])
    if not moments or (age := _PRESENTS[0] - moments[0]) < timedelta():
        return None
    if age < timedelta(hours=1) and (age or any(map(str.isdigit, text))):
        return f"{age // timedelta(minutes=1)} minutes ago"
    return "a while ago" if age and age.seconds else None


def _moments(text: str, language: str, parsers: list[str]) -> list[datetime]:
    from dateparser.date import DateDataParser

    moments = []
    for present in _PRESENTS:
        settings = {"RELATIVE_BASE": present, "REQUIRE_PARTS": ["day", "month"], "PARSERS": parsers}
        moment = DateDataParser([language], settings=settings).get_date_data(text).date_obj
        if moment is None or moment.tzinfo:
            return []
        moments.append(moment)
    return moments
