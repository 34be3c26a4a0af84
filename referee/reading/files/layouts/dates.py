"""Picks a post's time out of its heading, in any language. `reading.times` then reads it."""

import re
from collections.abc import Container, Iterable
from datetime import date, datetime
from itertools import islice
from typing import TYPE_CHECKING

from referee.reading.files.html import attribute, stamp

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode as Node

_LONGEST = 300  # of a heading
_WORD = r"[^\W\d_]{1,12}+(?:['’][^\W\d_]{1,3})?\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|[.º])?"
_YEAR = r"(?:\d{4}|\d\d(?![\d:h]))"
_DATE = "|".join((
    r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}",
    r"\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일]",
    rf"\d{{4}}\.? {_WORD} {_DAY}",
    rf"{_DAY}[ /-](?:de |of )?{_WORD},?[ /-](?:de )?{_YEAR}",
    rf"{_WORD} {_DAY},? {_YEAR}",
))  # fmt: skip
_CLOCK = r"\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
# A word just after the time may be "evening" or a zone. It is kept, so that it is understood or else refused.
_TAIL = r"(?: ?(?:UTC|GMT)? ?[+-]\d\d?(?::?\d\d)?\b| (?!by |von |par )[^\W\d_]{1,12}\b(?![^:|]{0,20}:))?"
_GAP = r"[^\d:|]{1,12}?"
_TIME = re.compile(
    rf"(?<![\w:#])(?:(?:{_DATE}){_GAP}{_CLOCK}{_TAIL}|{_CLOCK}{_GAP}(?:{_WORD},? )?(?:{_DATE})(?!\d))", re.IGNORECASE
)
_STARTS_WITH_DATE = re.compile(rf"(?:{_CLOCK},? )?(?:{_WORD},? )?(?:{_DATE})", re.IGNORECASE)
_ANY_CLOCK = re.compile(r"\d[:h]\d\d")
_EXACT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)")
_LABEL = re.compile(r"(?i)^.*?(?:»(?= *\w)|[^\d]:|\bposted\b)")
_OTHER_EVENT = re.compile(r"(?i)(?:(?<!posted):|edit|modif|join|regist|since)\D*$")
_APART = frozenset(("a", "button", "dd", "div", "h3", "h4", "li", "p", "td"))
_EITHER_ORDER = re.compile(r"(?<!\d)(\d\d?)([/-])(\d\d?)\2(\d{4})")


def shown_time(node: "Node", skipped: Container[int] = ()) -> datetime | str:
    """An exact time, if the element gives one for machines. Otherwise the time in its words."""
    for name in ("data-timestamp", "data-time"):
        if re.fullmatch(r"\d{9,10}|\d{13}", digits := attribute(node, name)):
            return stamp(int(digits) / (1000 if len(digits) == 13 else 1))
    for name in ("datetime", "content", "title"):
        if _EXACT.fullmatch(exact := attribute(node, name)):
            return exact
    lines = _lines(node, skipped)
    line = next(filter(has_clock, lines), None) or next((each for each in lines if re.search(r"\d", each)), "")
    time = _TIME.search(line)
    return time[0] if time else _LABEL.sub("", line).strip(" «»•,")


def only_time(nodes: Iterable["Node"], skipped: Container[int]) -> str:
    """For a style that moves the time: the one that there is, unless a label such as "Joined:" goes before."""
    text = " | ".join(line for node in nodes for line in _lines(node, skipped))
    times = list(islice(_TIME.finditer(text), 2))
    return times[0][0] if len(times) == 1 and not _OTHER_EVENT.search(text[: times[0].start()][-60:]) else ""


def has_clock(time: datetime | str) -> bool:
    return isinstance(time, datetime) or _ANY_CLOCK.search(time) is not None


def is_exact(time: str) -> bool:
    """Whether it gives its own offset from UTC."""
    return re.search(r"(?::\d\d[\d.]*Z|:\d\d[\d.]* ?[+-]\d\d:?\d\d|\b[A-Z]{3,4}[ \d:+-]*)$", time) is not None


def settled(time: str, rough: str) -> str:
    """The time with its day and month in order, if `rough` is an ISO time within a day of just one order."""
    written = _EITHER_ORDER.search(time)
    if not written or not re.match(r"\d{4}-\d\d-\d\d", rough):
        return time
    first, second, year = int(written[1]), int(written[3]), int(written[4])
    days = {date(year, *each) for each in ((first, second), (second, first)) if max(each) <= 12}
    near = [day for day in days if abs(day - date.fromisoformat(rough[:10])).days <= 1]
    return time.replace(written[0], str(near[0])) if len(near) == 1 else time


def _lines(node: "Node", skipped: Container[int]) -> list[str]:
    return [" ".join(line.split())[:_LONGEST] for line in _words(node, skipped, 0).split("|") if line.strip()]


def _words(node: "Node", skipped: Container[int], depth: int) -> str:
    """The `title` of "3 hours ago" holds the whole time, and that of "Yesterday" holds the date."""
    if node.tag == "-text":
        return (node.text_content or "").replace("\xa0 \xa0", "|")
    if node.tag == "br":
        return "|"
    if node.mem_id in skipped or node.tag in ("-comment", "script", "style") or depth > 20:
        return " "
    inner = "".join(_words(child, skipped, depth + 1) for child in node.iter(include_text=True))
    if _STARTS_WITH_DATE.match(title := attribute(node, "title")) and not _TIME.search(inner[:_LONGEST]):
        return title
    return f"|{inner}|" if node.tag in _APART else inner
