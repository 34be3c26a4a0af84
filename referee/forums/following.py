"""Keeps up with a thread or an inbox at the cost of a request or two, and misses nothing."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from datetime import datetime
from functools import partial
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from referee.forums.engine import Engine, Entry, Page
from referee.forums.errors import NotFound, TryLater
from referee.forums.posts import Post

RECENT = 10  # at least so many of the latest posts are read again at every poll, to catch silent edits


class Trail(NamedTuple):
    """What has been seen of one thread or conversation."""

    ids: tuple[str, ...] = ()
    posts: Mapping[str, Post] = MappingProxyType({})
    held: frozenset[str] = frozenset()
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
    for page in pages(len(trail.ids)):
        read.insert(0, page)
        if not everything and sum(len(each.ids) for each in read) >= RECENT and _joins(page, trail):
            break
    start = read[0].offset
    ids = tuple(dict.fromkeys((*trail.ids[:start], *(each for page in read for each in page.ids))))
    shown = {post.id: post for page in read for post in page.posts}
    gone = {each: trail.posts[each] for each in trail.ids[start:] if each in trail.posts and each not in shown}
    if gone and len({page.total for page in read}) > 1:
        raise TryLater("The thread changed while it was read.", 1)  # what seems gone may have moved to another page
    changed = [post for post in shown.values() if _differs(post, trail.posts.get(post.id))]
    posts = {key: post for key, post in {**trail.posts, **shown}.items() if key not in gone}
    held = frozenset(post.id for page in read for post in page.held).intersection(ids)
    news = [*changed, *(replace(post, deleted=True) for post in gone.values())]
    return Followed(news, Trail(ids, posts, held), read[-1].clock)


def follow_inbox(
    engine: Engine, known: Mapping[str, Trail], *, everything: bool
) -> tuple[list[Post], dict[str, Trail], datetime]:
    trails, posts = dict(known), []
    entries, clock = list_entries(
        engine,
        engine.folders,
        lambda entry: not everything and entry.key in known and known[entry.key].stamp == entry.stamp,
    )
    for key, stamp, _ in entries:
        trail = known.get(key, Trail())
        if everything or trail.stamp != stamp:
            try:
                found = follow(partial(engine.private_pages, key), trail, everything=everything)
            except NotFound:
                continue  # deleted, or the account was put out of it, since it was listed
            posts += found.posts
            trails[key] = found.trail._replace(stamp=stamp)
    return posts, trails, clock


def list_entries(
    engine: Engine, folders: tuple[str, ...], is_old: Callable[[Entry], bool]
) -> tuple[list[Entry], datetime]:
    """Each folder's entries as far as a page that ends with an old one, and the time at which the first was listed."""
    entries: dict[str, Entry] = {}
    clocks = []
    for folder in folders:
        for number in count():
            listing = engine.listing(folder, number)
            clocks.append(listing.clock)
            entries |= {entry.key: entry for entry in listing.entries}
            if not listing.more or not listing.entries or is_old(listing.entries[-1]):
                break
        if number:  # one that got a reply meanwhile has jumped from a page not yet read to the top
            entries |= {entry.key: entry for entry in engine.listing(folder, 0).entries}
    return list(entries.values()), clocks[0]


def _joins(page: Page, trail: Trail) -> bool:
    before = trail.ids[: page.offset]
    if len(before) < page.offset or not trail.held.isdisjoint(before):
        return False  # an approval moves nothing for an account that already saw the post waiting
    if page.earlier is not None:
        return tuple(page.earlier) == before
    return bool(page.ids) and trail.ids[page.offset : page.offset + 1] == (page.ids[0],)


def _differs(post: Post, old: Post | None) -> bool:
    return old is None or (post.text, post.author) != (old.text, old.author)
