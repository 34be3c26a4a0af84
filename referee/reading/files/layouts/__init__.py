"""Reads the pages of every forum whose layout is in `layouts.toml`."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.reading.files.html import is_inside
from referee.reading.files.layouts.dates import has_clock
from referee.reading.files.layouts.footer import read_footer
from referee.reading.files.layouts.posts import PostOnPage, find_posts
from referee.reading.files.layouts.table import Layout, known_layouts
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD, Channel

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page


def forums() -> list[str]:
    return list(dict.fromkeys(layout.forum for layout in known_layouts()))


def read_page(page: "Page", forum: str | None = None) -> list[Post]:
    """The posts of a thread page or the messages of a PM page, in the first layout that fits. Failing that, none."""
    for layout in known_layouts():
        if forum in (None, layout.forum) and (posts := _read(page, layout)):
            return posts
    return []


def _read(page: "Page", layout: Layout) -> list[Post]:
    found = find_posts(page, layout)
    if not any((each.text and each.author) or each.is_deleted() for each in found):
        return []
    parts = [part for each in found for part in each.parts]
    footer = read_footer(page, layout, parts)
    channel = _channel(page, layout, found)
    timed = {each.id for each in found if has_clock(each.time)}
    posts = [each.read(channel) for each in found if not each.is_advertisement(timed)]
    return [replace(post, time=footer.placed(post.time), clock=footer.clock) for post in posts]


def _channel(page: "Page", layout: Layout, posts: list[PostOnPage]) -> Channel | None:
    """Most forums lay a PM out like a post, so a page is public only if it has the signs of a thread."""
    parts = {part.mem_id for each in posts for part in each.parts}
    if layout.private and any(not is_inside(mark, parts) for mark in page.css(layout.private)):
        return INBOX
    is_thread = any(each.id for each in posts) and (not layout.public or page.css_first(layout.public))
    return THREAD if is_thread else None
