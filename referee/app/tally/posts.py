"""Which posts are counted, and in what order."""

from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.game.keys import only_struck_out
from referee.reading.files import Thread, join
from referee.reading.message import THREAD, Message
from referee.reading.names import account

SMALLEST_PAGE = 10


class Posts(NamedTuple):
    messages: list[Message]  # in the forum's order
    changed: list[Message]  # later copies that were edited or deleted

    def between(self, first: str | None, last: str | None) -> tuple[int, int]:
        """The slice from one post to another, both included."""
        start = self._place(first) if first else 0
        end = self._place(last) + 1 if last else len(self.messages)
        if start >= end:
            raise RefereeError(f"Post #{last} comes before post #{first}, so there is nothing to count.")
        return start, end

    def _place(self, post: str) -> int:
        for place, message in enumerate(self.messages):
            if message.id == post:
                return place
        known = [each.id for each in self.messages if each.id]
        raise RefereeError(f"There is no post #{post}. The posts run from #{known[0]} to #{known[-1]}.")


def posts_of(pages: Sequence[Thread]) -> Posts:
    """One thread's public posts. If they have no numbers, they are numbered from 1."""
    shown = [[each for each in page.as_shown() if each.channel == THREAD] for page in pages]
    changed: list[Message] = []
    ids = [each.id for page in shown for each in page if each.id]
    if len(set(ids)) < len(ids):
        shown, changed = _first_copies(shown)
    messages = [each for each in join([Thread(page) for page in shown]).messages if not each.deleted]
    if not messages:
        raise RefereeError("There are no public posts to count.")
    messages = _in_order(messages)
    if not any(each.id for each in messages):
        messages = [replace(each, id=str(place)) for place, each in enumerate(messages, 1)]
    return Posts(messages, changed)


def gaps(messages: Sequence[Message]) -> list[tuple[int, int]]:
    """Where a page seems to be missing. Some forums number posts across all threads, and there nothing shows."""
    numbers = [each.number for each in messages if each.number is not None]
    jumps = [(before + 1, after - 1) for before, after in pairwise(numbers) if after > before + 1]
    return [
        (first, last) for first, last in jumps if last - first + 1 >= SMALLEST_PAGE and len(jumps) * 9 < len(numbers)
    ]


def _first_copies(pages: list[list[Message]]) -> tuple[list[list[Message]], list[Message]]:
    """The first text read from a post is the one that counts (V7)."""
    first: dict[object, Message] = {}
    changed: dict[object, Message] = {}
    for message in (each for page in pages for each in page if each.id):
        key = message.id, account(message.author)
        known = first.setdefault(key, message)
        if known.deleted != message.deleted:
            first[key], changed[key] = (message, known) if known.deleted else (known, message)
        elif known.text == message.text or only_struck_out(known, message):
            continue
        elif only_struck_out(message, known):
            first[key] = message  # the pages were given newest first
        else:
            changed[key] = message
    kept = [[each for each in page if not each.id or first[each.id, account(each.author)] is each] for page in pages]
    return kept, list(changed.values())


def _in_order(messages: list[Message]) -> list[Message]:
    """By number, or else by time, or else as given."""
    try:
        return sorted(messages, key=lambda each: int(each.id or ""))
    except ValueError:
        return sorted(messages, key=attrgetter("time")) if all(each.time for each in messages) else messages
