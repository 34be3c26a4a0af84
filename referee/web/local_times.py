"""Marks the times on a page, so that the browser can give them in its reader's own zone."""

import re
from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup

_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
# A tag is matched too, so that nothing inside one is taken for a time.
_TAG_OR_TIME = re.compile(rf"<[^>]*>|\b[A-Z][a-z]{{2}} (\d\d?) ({'|'.join(_MONTHS)}) (\d{{4}}), (\d\d):(\d\d) [\w+-]+")


def marked(moment: datetime, zone: ZoneInfo, words: str) -> Markup:
    return Markup('<time datetime="{}" data-local>{}</time>').format(moment.astimezone(zone).isoformat(), words)


def mark_times(html: Markup, zone: ZoneInfo, word: Callable[[datetime], str]) -> Markup:
    """In a letter's text, each time that is written exactly as `word` would write it."""

    def mark(found: re.Match[str]) -> str:
        return next(
            (marked(each, zone, found[0]) for each in _readings(found, zone) if word(each) == found[0]), found[0]
        )

    return Markup(_TAG_OR_TIME.sub(mark, str(html)))


def _readings(found: re.Match[str], zone: ZoneInfo) -> list[datetime]:
    """Two, since an hour comes twice when the clocks go back."""
    day, month, year, hour, minute = found.groups()
    try:
        moment = datetime(int(year), _MONTHS.index(month) + 1, int(day), int(hour), int(minute), tzinfo=zone)
    except (TypeError, ValueError):  # a tag, or no real date
        return []
    return [moment, moment.replace(fold=1)] if 1970 < moment.year < 9000 else []
