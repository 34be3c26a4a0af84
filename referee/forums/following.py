"""Keeps up with a thread or an inbox at the cost of a request or two, and misses nothing."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from referee.forums.engine import Engine, ListedConversation, Listing, Page
from referee.forums.errors import NotFound, TryLater
from referee.forums.posts import Post

RECENT = 10  # at least so many of the latest posts are read again at every poll, to catch silent edits
_AT_ONCE = 16  # conversations, from a forum that has no rate limit


class Trail(NamedTuple):
    """What has been seen of one thread or conversation."""

    serials: tuple[int, ...] = ()
    posts: Mapping[int, Post] = MappingProxyType({})
    held: frozenset[int] = frozenset()
    last_page: int = 1
    stamp: Hashable = None


class Cursor:
    """Opaque, and kept in memory only. It never changes, so a reading that was not recorded can be had again."""

    def __init__(self, of: object, trails: Mapping[str, Trail]) -> None:
        self.of, self.trails = of, trails


class Reading(NamedTuple):
    posts: list[Post]  # new, edited, renamed or deleted since the cursor, oldest first
    cursor: Cursor
    before: datetime  # by the forum's clock: every post that bears an earlier time, and can be seen, has been read


class Followed(NamedTuple):
    posts: list[Post]
    trail: Trail
    clock: datetime


def follow(pages: Callable[[int], Iterator[Page]], trail: Trail, *, everything: bool) -> Followed:
    """Reads back from the end until the posts stand where they stood last time.

    A deletion or a late approval moves all that comes after it, so it is found however far back it is.
    """
    read: list[Page] = []
    for page in pages(trail.last_page):
        read.insert(0, page)
        if not everything and sum(len(each.serials) for each in read) >= RECENT and _joins(page, trail):
            break
    start = read[0].offset
    serials = tuple(dict.fromkeys((*trail.serials[:start], *(each for page in read for each in page.serials))))
    shown = {post.serial: post for page in read for post in page.posts}
    gone = {each: trail.posts[each] for each in trail.serials[start:] if each in trail.posts and each not in shown}
    if gone and len({page.total for page in read}) > 1:
        raise TryLater("The thread changed while it was read.", 1)  # what seems gone may have moved to another page
    changed = [post for post in shown.values() if _differs(post, trail.posts.get(post.serial))]
    posts = {key: post for key, post in {**trail.posts, **shown}.items() if key not in gone}
    held = frozenset(post.serial for page in read for post in page.held).intersection(serials)
    news = [*changed, *(replace(post, deleted=True) for post in gone.values())]
    return Followed(news, Trail(serials, posts, held, read[-1].number), read[-1].clock)


def follow_inbox(
    engine: Engine, known: Mapping[str, Trail], *, everything: bool, unanswered: bool
) -> tuple[list[Post], dict[str, Trail], datetime]:
    def is_old(entry: ListedConversation) -> bool:
        return not everything and entry.key in known and known[entry.key].stamp == entry.stamp

    def read(entry: ListedConversation) -> tuple[list[Post], Trail | None]:
        trail = known.get(entry.key, Trail())
        try:
            found = follow(partial(engine.private_pages, entry.key), trail, everything=everything)
        except NotFound:
            return [], None  # deleted, or the account was put out of it, since it was listed
        return found.posts, found.trail._replace(stamp=entry.stamp)

    pages = [listing for folder in engine.folders for listing in listings(engine, folder, is_old)]
    trails, posts, to_read = dict(known), [], []
    for entry in {entry.key: entry for listing in pages for entry in listing.entries}.values():
        if entry.unanswered and not unanswered:
            trails[entry.key] = known.get(entry.key, Trail())._replace(stamp=entry.stamp)
        elif not is_old(entry):
            to_read.append(entry)
    # One at a time under a rate limit, so that the games' own requests get their turns in between.
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        each = pool.map if engine.wire.pace.gap == 0 and len(to_read) > _AT_ONCE else map
        for entry, (news, trail) in zip(to_read, each(read, to_read), strict=True):
            posts += news
            trails |= {entry.key: trail} if trail else {}
    return posts, trails, pages[0].clock


def listings(engine: Engine, folder: str, is_old: Callable[[ListedConversation], bool]) -> Iterator[Listing]:
    """A folder's pages, as far as one that ends with an old entry. An entry may come more than once."""
    start = 0
    while True:
        yield (listing := engine.listing(folder, start))
        if listing.more is None or not listing.entries or is_old(listing.entries[-1]):
            break
        start = listing.more
    if start:  # one that got a reply meanwhile has jumped from a page not yet read to the top
        yield engine.listing(folder, 0)


def _joins(page: Page, trail: Trail) -> bool:
    before = trail.serials[: page.offset]
    if len(before) < page.offset or not trail.held.isdisjoint(before):
        return False  # an approval moves nothing for an account that already saw the post waiting
    if page.earlier is not None:
        return tuple(page.earlier) == before
    return bool(page.serials) and trail.serials[page.offset : page.offset + 1] == (page.serials[0],)


def _differs(post: Post, old: Post | None) -> bool:
    return old is None or (post.text, post.author) != (old.text, old.author)
