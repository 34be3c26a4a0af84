"""What a page says of all its times: their zone, their language, and what time it then was."""

import re
from collections.abc import Container, Sequence
from datetime import datetime, timedelta, timezone
from typing import TYPE_CHECKING, NamedTuple

from referee.reading.files.html import attribute, found, is_inside, stamp
from referee.reading.files.layouts.dates import has_clock, is_exact, shown_time
from referee.reading.files.layouts.table import Layout
from referee.reading.files.thread import Clock
from referee.reading.zones import place_at

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

# Where a zone would be in the title of a topic, a member's name or a menu, and say nothing of the page.
_NOT_THE_FORUMS_WORDS = "a[href*=topic], a[href*=thread], a[href*=member], h1, h2, h3, select, textarea, script, style"
_LEAD_IN = re.compile(r"All times are (?:in )?")
_SIGN_OF_A_ZONE = re.compile(rf"\b(?:UTC|GMT|WEZ)|{_LEAD_IN.pattern}")
_ZONE = re.compile(
    r"\b(?:UTC|GMT|WEZ)(?: ?(?P<sign>[+\u2212–-]?) ?(?P<hours>1[0-4]|0?\d)"
    r"(?::?(?P<minutes>[0-5]\d)|(?P<part>[.,]\d\d?))?(?!\d)(?: [^\W\d]{1,10})?"
    r"|(?= ?(?:$|[\[.|•·)]|- \D)))(?P<summer> ?\[[^\]\d]{1,30}\])?"
)
_INLINE = frozenset(("a", "abbr", "acronym", "b", "em", "font", "i", "small", "span", "strong"))
_AFTER_A_TIME = re.compile(r"(?i)(?:\d[:h]\d\d|\d ?[ap]m)[ apm(]*$")
_XENFORO_CLOCK = re.compile(r"serverTimeInfo:\s*\{\s*now: (\d{10}),\s*today: (\d{10}),\s*todayDow: (\d)")


class Footer(NamedTuple):
    zone: str
    clock: Clock

    def placed(self, time: datetime | str | None) -> datetime | str | None:
        """The time, with the page's zone after it."""
        return _with_zone(time, self.zone)


def read_footer(page: "Page", layout: Layout, posts: Sequence["Node"]) -> Footer:
    language = attribute(page.root, "lang") or attribute(page.root, "xml:lang")
    zone, strange_zone = _stated_zone(page, posts)
    inside = {post.mem_id for post in posts}
    nodes = (node for selector in layout.now for node in page.css(selector) if not is_inside(node, inside))
    now = _with_zone(next(filter(has_clock, map(shown_time, nodes)), ""), zone)
    return Footer(zone, _by_script(page, Clock(language[:2].lower(), str(now), strange_zone=strange_zone)))


def _with_zone(time: datetime | str | None, zone: str) -> datetime | str | None:
    return f"{time} {zone}" if zone and isinstance(time, str) and has_clock(time) and not is_exact(time) else time


def _stated_zone(page: "Page", posts: Sequence["Node"]) -> tuple[str, str]:
    """The zone, or else the page's name for one that is not known."""
    skipped = {node.mem_id for node in (*posts, *page.css(_NOT_THE_FORUMS_WORDS))}
    lines = [(" ".join(_own_words(line, skipped).split()), line) for line in _lines_with_zones(page, posts, skipped)]
    led_in = [each for each in lines if _LEAD_IN.search(each[0])]
    for text, line in reversed(led_in or lines):
        for stated in _ZONE.finditer(text):
            if not _AFTER_A_TIME.search(text[max(0, stated.start() - 20) : stated.start()]):
                return _zone(stated, line), ""
        if name := found(rf"{_LEAD_IN.pattern}([^.•|]{{1,40}})", text):
            return "", name.strip()
    return "", ""


def _lines_with_zones(page: "Page", posts: Sequence["Node"], skipped: Container[int]) -> list["Node"]:
    """Styles put the zone anywhere below the posts. Above them, where a game's own rules are, it needs its lead-in."""
    below, lines = False, {}
    for node in page.body.traverse(include_text=True) if page.body else ():
        below = below or node.mem_id == posts[-1].mem_id
        text, line = node.text_content or "", node.parent
        if line is None or not _SIGN_OF_A_ZONE.search(text) or is_inside(node, skipped):
            continue
        if below or _LEAD_IN.search(text) or "/" in attribute(line, "title"):
            while line.tag in _INLINE and line.parent:
                line = line.parent
            lines[line.mem_id] = line
    return list(lines.values())


def _own_words(line: "Node", skipped: Container[int]) -> str:
    """Its words, with a bar in place of each break, block or skipped part within it."""
    return "".join(
        each.text() if each.tag == "-text" else f" {each.text()} " if _is_plain(each, skipped) else " | "
        for each in line.iter(include_text=True)
    )


def _is_plain(node: "Node", skipped: Container[int]) -> bool:
    return node.tag in _INLINE and not any(each.mem_id in skipped for each in node.traverse())


def _zone(stated: re.Match[str], line: "Node") -> str:
    hours = float((stated["hours"] or "0") + (stated["part"] or "").replace(",", "."))
    offset = timedelta(hours=hours, minutes=int(stated["minutes"] or 0))
    offset *= 1 if stated["sign"] in (None, "", "+") else -1
    if stated["summer"]:  # phpBB 3.0's "[ DST ]" adds an hour to every time, whatever its date
        offset += timedelta(hours=1)
    # A later phpBB gives today's offset. The place, in its title, is right on any date.
    title = attribute(line.css_first("span[title*='/'], abbr[title*='/']"), "title")
    return place_at(title, offset) or str(timezone(offset))


def _by_script(page: "Page", clock: Clock) -> Clock:
    """XenForo 1 names no zone, but tells its scripts when the reader's day began."""
    scripts = (_XENFORO_CLOCK.search(each.text()) for each in page.css("script"))
    if (told := next(filter(None, scripts), None)) is None:
        return clock
    midnight = stamp(int(told[2]))
    offset = -timedelta(hours=midnight.hour, minutes=midnight.minute)
    if midnight.isoweekday() % 7 != int(told[3]):  # east of Greenwich, the day began on the one before
        offset += timedelta(days=1)
    return clock._replace(now=told[1], offset=offset)
