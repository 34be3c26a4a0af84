"""Which posts are counted, and in what order."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.reading.files import Thread, join
from referee.reading.message import MAX_MESSAGE, Message
from referee.reading.names import account

SMALLEST_PAGE = 10


class Posts(NamedTuple):
    messages: list[Message]  # in the forum's order
    changed: list[Message]  # later copies that were edited

    def between(self, first: str | None, last: str | None) -> tuple[int, int]:
        """The slice from one post to another, both included."""
        start = self._place(first) if first else 0
        end = self._place(last) + 1 if last else len(self.messages)
        if first and last and start >= end:
            raise RefereeError(f"Post #{last} comes before post #{first}, so there is nothing to count.")
        return start, end

    def _place(self, post: str) -> int:
        for place, message in enumerate(self.messages):
            if message.id and post in (message.id, message.id.rpartition("/")[2]):
                return place
        known = [each.id for each in self.messages if each.id]
        span = f" The posts run from #{known[0]} to #{known[-1]}." if known else ""
        raise RefereeError(f"There is no post #{post}.{span}")


def posts_of(pages: Sequence[Thread]) -> Posts:
    """One thread's posts. If they have no numbers, they are numbered from 1."""
    first_copies, changed = _first_copies(pages) if len(pages) > 1 else (pages, [])
    messages = join(first_copies).messages
    if not any(each.id for each in messages):
        messages = [replace(each, id=str(place)) for place, each in enumerate(messages, 1)]
    for each in messages:
        if len(each.text) > MAX_MESSAGE:
            raise RefereeError(f"A post by {each.author} is longer than the limit of {MAX_MESSAGE:,} characters.")
    return Posts(messages, changed)


def gaps(messages: Sequence[Message]) -> list[tuple[int, int]]:
    """Where a page seems to be missing. Some forums number posts across all threads, and there nothing shows."""
    numbers = [each.number for each in messages if each.number is not None]
    jumps = [(before + 1, after - 1) for before, after in pairwise(numbers) if after > before + 1]
    return [
        (first, last) for first, last in jumps if last - first + 1 >= SMALLEST_PAGE and len(jumps) * 9 < len(numbers)
    ]


def _first_copies(pages: Sequence[Thread]) -> tuple[list[Thread], list[Message]]:
    """The first text read from a post is the one that counts (V7). Also gives the copies that differ from it."""
    from referee.game.keys import only_struck_out  # one page starts faster without it

    first: dict[object, Message] = {}
    changed: dict[object, Message] = {}
    for message in (each for page in pages for each in page.messages if each.id):
        known = first.setdefault(_key(message), message)
        if known.text == message.text or only_struck_out(known, message):
            continue
        if only_struck_out(message, known):
            first[_key(message)] = message  # the pages were given newest first
        else:
            changed[_key(message)] = message
    kept = [page._replace(messages=[first.get(_key(each), each) for each in page.messages]) for page in pages]
    return kept, list(changed.values())


def _key(message: Message) -> object:
    return message.id, account(message.author), message.time and message.time.date()
