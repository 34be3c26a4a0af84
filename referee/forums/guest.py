"""Follows a public thread with no account, by the pages that any visitor is shown."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.robotparser import RobotFileParser
from zoneinfo import ZoneInfo

import httpx
from msgspec.structs import replace

from referee.errors import RefereeError
from referee.forums.engine import Page
from referee.forums.engines.discourse import Discourse
from referee.forums.errors import NotFound, Refused
from referee.forums.following import Cursor, Reading, Trail, follow
from referee.forums.forum import Forum
from referee.forums.kinds import KINDS
from referee.forums.posts import Account, Post, ThreadId
from referee.forums.settings import Pace, Secret
from referee.forums.wire import Reply, Wire
from referee.reading.files import misago, pages
from referee.reading.files.messages import messages_of
from referee.reading.files.thread import Defaults
from referee.reading.message import THREAD
from referee.reading.text import decode

GAP = 2.0  # seconds between requests
_ROBOTS_LIFE = 86_400  # seconds
_NO_SECRET = Secret("referee has no account here")


class GuestWire(Wire):
    """It asks for nothing that the forum's robots.txt rules out, and no faster than that allows."""

    def __init__(self, url: str, pace: Pace) -> None:
        super().__init__(url, _NO_SECRET, pace, GAP)
        self._robots, self._robots_until = RobotFileParser(), 0.0

    def _read(self, url: httpx.URL) -> Reply:
        if time.monotonic() > self._robots_until:
            self._read_robots()
        if not self._robots.can_fetch("referee", str(url)):
            raise Refused(f"The robots.txt of {self.base.host} asks programs not to read {url.path}. Ask its owner.")
        return super()._read(url)

    def _read_robots(self) -> None:
        reply = super()._read(self.base.join("/robots.txt"))
        self._robots = RobotFileParser()
        self._robots.parse(reply.text.splitlines() if reply.status == 200 else [])
        self._robots_until = time.monotonic() + _ROBOTS_LIFE
        self._least_gap = max(self._least_gap, float(self._robots.crawl_delay("referee") or 0))


class _Place(NamedTuple):
    """A page of a thread, and the post that it began with."""

    number: int = 1
    offset: int = 0
    first: int = 0


class _Shown(NamedTuple):
    place: _Place
    clock: datetime
    posts: list[Post]


class Guest:
    """`zone` is that of the times on the forum's pages, where they do not say."""

    def __init__(self, engine: str, wire: Wire, zone: ZoneInfo | None) -> None:
        self.pace = wire.pace
        self._engine, self._wire, self._zone = engine, wire, zone

    def close(self) -> None:
        self._wire.client.close()

    def first_post(self, thread: ThreadId) -> Post:
        return self._page(thread, _Place()).posts[0]

    def read_thread(self, thread: ThreadId, cursor: Cursor | None = None, *, everything: bool = False) -> Reading:
        """As `Forum.read_thread`. It reads on from the last page, or from the first if posts have moved."""
        trail = cursor.trails[thread] if cursor else Trail()
        start = trail.stamp if isinstance(trail.stamp, _Place) and not everything else _Place()
        shown = list(self._pages_from(thread, start)) or list(self._pages_from(thread, _Place()))
        listed = {post.serial: post for page in shown for post in page.posts}
        before = trail.serials.index(shown[0].place.first) if shown[0].place.number > 1 else 0
        run = Page(shown[0].clock, before, 0, list(listed), [post for post in listed.values() if not post.deleted])
        found = follow(lambda _: iter([run]), trail, everything=True)
        # A deletion between two requests slides a post onto the page before, so a page just left is read once more.
        has_turned = len(shown) > 1 and shown[-1].place.first not in trail.serials
        trails = {str(thread): found.trail._replace(stamp=shown[-2 if has_turned else -1].place)}
        posts = sorted(found.posts, key=lambda post: (post.time, post.serial))
        return Reading(posts, Cursor(self, trails), found.clock - timedelta(seconds=self.pace.settling))

    def _pages_from(self, thread: ThreadId, start: _Place) -> Iterator[_Shown]:
        """Nothing, if the first of them no longer begins as it did."""
        page = self._later_page(thread, start) if start.number > 1 else self._page(thread, start)
        if page is None or (start.number > 1 and page.place != start):
            return
        while page:
            yield page
            following = _Place(page.place.number + 1, page.place.offset + len(page.posts))
            latest, page = _latest(page), self._later_page(thread, following)
            # Asked for a page past the end, a forum gives its last page again, or its first.
            page = page if page and _latest(page) > latest else None

    def _later_page(self, thread: ThreadId, place: _Place) -> _Shown | None:
        try:
            return self._page(thread, place)
        except NotFound:
            return None

    def _page(self, thread: ThreadId, place: _Place) -> _Shown:
        kind = KINDS[self._engine]
        path = (kind.page if place.number > 1 else kind.thread).format(thread=thread, **place._asdict())
        reply = self._wire.get(path)
        if reply.status != 200:
            raise reply.refusal(kind.title, "Check the link, and that a visitor who is not logged in can read it.")
        try:
            posts = self._posts(reply)
        except RefereeError as error:
            raise Refused(f"The thread's page, as a visitor is shown it, cannot be read: {error}") from None
        return _Shown(place._replace(first=posts[0].serial), reply.clock, posts)

    def _posts(self, reply: Reply) -> list[Post]:
        html = decode(reply.body, "It", httpx.Response(200, headers=reply.headers).charset_encoding)
        saved = misago.read_page(html) if self._engine == "misago" else pages.read_page(html)
        messages = messages_of(saved, Defaults(THREAD, zone=self._zone, zone_given=bool(self._zone), saved=reply.clock))
        posts = []
        for read, message in zip(saved, messages, strict=True):
            if message.id is None or message.number is None or message.time is None:
                raise RefereeError("a post on it has no number or no time.")
            author, url = Account(read.account or "", message.author), message.url or str(reply.url)
            post = Post(message.id, message.number, author, message.time, message.text, message.markup, url)
            posts.append(replace(post, deleted=message.deleted))
        if posts[0].time > posts[-1].time and posts[0].serial > posts[-1].serial:
            raise RefereeError("it has the newest post first, so later pages would be missed.")
        return posts


def _latest(page: _Shown) -> tuple[datetime, int]:
    return max((post.time, post.serial) for post in page.posts)


class _DiscourseAsGuest(Discourse):
    """Its pages are built in the browser, from JSON that any visitor may have."""

    def log_in(self) -> Account:
        return Account("no account", "")


def visit(engine: str, url: str, pace: Pace | None = None, zone: ZoneInfo | None = None) -> Guest | Forum:
    """A forum as a visitor sees it. Only `read_thread` and `first_post` work."""
    wire = GuestWire(url, pace or Pace())
    return Forum(_DiscourseAsGuest(wire, "", _NO_SECRET)) if engine == "discourse" else Guest(engine, wire, zone)


def front_page(url: str) -> str:
    """One request, made because an organiser has asked for it."""
    wire = Wire(url, _NO_SECRET, Pace(), 0)
    with wire.client:
        return wire.get("").text
