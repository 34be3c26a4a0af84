"""What a page says of all its times: their zone, their language, and what time it then was."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone
from typing import TYPE_CHECKING, NamedTuple

from referee.reading.files.html import attribute, found, is_inside, stamp, words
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
    r"(?::(?P<minutes>[0-5]\d)|(?P<part>[.,]\d\d?))?"
    r"(?: [^\W\d]{1,10})?)?(?P<summer> ?\[[^\]]{1,30}\])?(?= ?(?:$|[.|•·)-]\B|\.\w))"
)
_AFTER_A_TIME = re.compile(r"(?i)(?:\d[:h]\d\d|\d ?[ap]m)[ apm(]*$")
_XENFORO_CLOCK = re.compile(r"serverTimeInfo:\s*\{\s*now: (\d{10}),\s*today: (\d{10}),\s*todayDow: (\d)")


class Footer(NamedTuple):
    zone: str
    clock: Clock

    def placed(self, time: datetime | str | None) -> datetime | str | None:
        """The time, with the page's zone after it."""
        if self.zone and isinstance(time, str) and has_clock(time) and not is_exact(time):
            return f"{time} {self.zone}"
        return time


def read_footer(page: "Page", layout: Layout, posts: Sequence["Node"]) -> Footer:
    language = attribute(page.root, "lang") or attribute(page.root, "xml:lang")
    footer = Footer("", Clock(language[:2].lower()))
    for line in _lines_with_zones(page, posts):
        text = words(line)
        if (stated := _ZONE.search(text)) and not _AFTER_A_TIME.search(text[: stated.start()][-20:]):
            footer = Footer(_zone(stated, line), Clock(footer.clock.language))
        elif name := found(rf"{_LEAD_IN.pattern}([^.•|]{{1,40}})", text):
            footer = Footer("", footer.clock._replace(strange_zone=name.strip()))
    inside = {post.mem_id for post in posts}
    nodes = (node for selector in layout.now for node in page.css(selector) if not is_inside(node, inside))
    now = next(filter(has_clock, map(shown_time, nodes)), "")
    return footer._replace(clock=_by_script(page, footer.clock._replace(now=str(footer.placed(now)))))


def _lines_with_zones(page: "Page", posts: Sequence["Node"]) -> Iterator["Node"]:
    """Styles put the zone anywhere below the posts. Above them, where a game's own rules are, it needs its lead-in."""
    skipped = {node.mem_id for node in (*posts, *page.css(_NOT_THE_FORUMS_WORDS))}
    below, seen = False, set()
    for node in page.body.traverse(include_text=True) if page.body else ():
        below = below or node.mem_id == posts[-1].mem_id
        if node.tag == "-text" and _SIGN_OF_A_ZONE.search(node.text_content or "") and not is_inside(node, skipped):
            line = node.parent
            if line and line.mem_id not in seen:
                seen.add(line.mem_id)
                if below or _LEAD_IN.search(node.text_content or "") or "/" in attribute(line, "title"):
                    yield line


def _zone(stated: re.Match[str], line: "Node") -> str:
    hours = float((stated["hours"] or "0") + (stated["part"] or "").replace(",", "."))
    offset = timedelta(hours=hours, minutes=int(stated["minutes"] or 0))
    offset *= 1 if stated["sign"] in (None, "", "+") else -1
    if stated["summer"]:  # phpBB 3.0's "[ DST ]" adds an hour to every time, whatever its date
        offset += timedelta(hours=1)
    # A later phpBB gives today's offset. The place, in its title, is right on any date.
    title = attribute(line.css_first("[title*='/']"), "title")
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
