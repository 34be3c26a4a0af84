"""One post of a page, read by its forum's layout."""

import json
import re
from collections.abc import Container, Iterator
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.reading.files.html import address, attribute, body, found, is_inside, shown_number, words
from referee.reading.files.layouts.dates import has_clock, only_time, settled, shown_time
from referee.reading.files.layouts.table import Layout, Picks
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, Channel

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

MAX_NESTING = 30


def find_posts(page: "Page", layout: Layout) -> list["PostOnPage"]:
    """Some styles put replies inside the post that they answer. A post inside another's text is only quoted."""
    nodes = {node.mem_id: node for node in page.css(layout.post)}
    posts: dict[int, PostOnPage] = {}
    for key, node in nodes.items():
        around = [each.mem_id for each in _ancestors(node) if each.mem_id in nodes]
        if len(around) > MAX_NESTING:
            raise RefereeError(f"its posts are nested deeper than the limit of {MAX_NESTING}.")
        outer = next((posts[each] for each in around if each in posts), None)
        post = PostOnPage(page, layout, node, nodes)
        if outer is None or outer.gives_up(post):
            posts[key] = post
    return list(posts.values())


class PostOnPage:
    """Its author, id and time are never looked for in its text or its signature, where a player could forge them."""

    def __init__(self, page: "Page", layout: Layout, node: "Node", starts: Container[int]) -> None:
        self.page, self.layout = page, layout
        self.parts = [node, *(_rows_after(node, starts) if layout.rows else ())]
        self._ignored: set[int] = set()
        self._ignored |= self._marks(layout.ignore)
        self.text = next((each for selector in layout.text for each in self._all(selector)), None)
        self._ignored |= {self.text.mem_id} if self.text else set()

    def is_deleted(self) -> bool:
        return bool(self._marks(self.layout.deleted))

    def is_advertisement(self, timed_ids: Container[str | None]) -> bool:
        """Forums dress these up as posts, but give them no time of day, and no id of their own or no words."""
        if self.is_deleted() or has_clock(self.time):
            return False
        return not self.id or self.id in timed_ids or (self.text is not None and not words(self.text))

    def gives_up(self, inner: "PostOnPage") -> bool:
        """Whether an element within this post is a post of its own. If so, it is no longer a part of this one."""
        if inner.text is None or is_inside(inner.text, self._ignored):
            return False
        self._ignored.add(inner.parts[0].mem_id)
        return True

    def read(self, channel: Channel | None) -> Post:
        layout = self.layout
        private = channel == INBOX or bool(self._marks(layout.private))
        numbers = (shown_number(each.replace(self.author, "")) for each in self._values(layout.number))
        link = next(self._values(layout.link), "") or (layout.address.format(id=self.id) if self.id else "")
        return Post(
            channel=INBOX if private else channel,
            id=self.id,
            number=None if private else next(filter(None, numbers), None),
            author=self.author,
            account=self._found(layout.account, layout.account_pattern),
            time=self.time,
            text="" if self.text is None and self.is_deleted() else self._html(),
            markup="html",
            url=address(self.page, link) if link and not private else None,
            deleted=self.is_deleted(),
        )

    @cached_property
    def author(self) -> str:
        return next(self._values(self.layout.author), "")

    @cached_property
    def id(self) -> str | None:
        return self._found(self.layout.id, self.layout.id_pattern)

    @cached_property
    def time(self) -> datetime | str:
        """The first that has a time of day. Failing that, whatever is shown, so that an error can quote it."""
        skipped = self._ignored | self._marks(self.layout.not_time)
        nodes = (each for selector in self.layout.time for each in self._all(selector))
        shown = ""
        for time in (shown_time(each, skipped) for each in nodes if not is_inside(each, skipped)):
            if isinstance(time, datetime):
                return time
            if has_clock(time):
                return settled(time, next(self._values(self.layout.rough_time), ""))
            shown = shown or time
        return shown or only_time(self.parts, skipped)

    def _html(self) -> str:
        layout, text = self.layout, self.text
        while text and layout.cut and (part := text.css_first(layout.cut)) and part.mem_id != text.mem_id:
            part.decompose()
        for quote in text.css(layout.quote) if text and layout.quote else ():
            if text and quote.mem_id != text.mem_id:
                quote.attrs["class"] = f"quote {attribute(quote, 'class')}".strip()
        html = body(text, self.id)
        lines = list(re.finditer(layout.signature, html)) if layout.signature else []
        return html[: lines[-1].start()] if lines else html

    def _all(self, selector: str) -> Iterator["Node"]:
        for part in self.parts if selector else ():
            yield from (each for each in part.css(selector) if not is_inside(each, self._ignored))

    def _marks(self, selector: str) -> set[int]:
        return {each.mem_id for each in self._all(selector)}

    def _values(self, picks: Picks) -> Iterator[str]:
        for pick in picks:
            selector, _, name = pick.partition("@")
            nodes = self._all(selector) if selector else self.parts[:1]
            yield from filter(None, (_value(each, name) for each in nodes))

    def _found(self, picks: Picks, pattern: str) -> str | None:
        return next(filter(None, (found(pattern, value) for value in self._values(picks))), None)


def _value(node: "Node", name: str) -> str:
    name, _, key = name.partition(".")
    value = attribute(node, name) if name else words(node)
    return str(json.loads(value or "{}").get(key) or "") if key else value


def _ancestors(node: "Node") -> Iterator["Node"]:
    parent = node.parent
    while parent is not None:
        yield parent
        parent = parent.parent


def _rows_after(node: "Node", starts: Container[int]) -> Iterator["Node"]:
    row = node.next
    while row is not None and row.mem_id not in starts:
        if row.tag == node.tag:
            yield row
        row = row.next
