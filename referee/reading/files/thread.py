"""What every format is read into, and what a file may leave unsaid."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from typing import Literal, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

import msgspec

from referee.errors import RefereeError
from referee.reading.message import Assumption, Channel, Markup, Message
from referee.reading.names import account
from referee.reading.times import DateOrder

T = TypeVar("T")

MAX_POSTS = 200_000


class Defaults(NamedTuple):
    """What a file may leave unsaid."""

    channel: Channel | None = None
    markup: Markup = "bbcode"
    zone: ZoneInfo | None = None
    players: Collection[str] = ()
    labels: Collection[str] = ()  # words such as "will" that start a line of a message, not a new message
    earlier: Callable[[str], Sequence[Message]] = lambda _: ()  # what an author has written before, and may be quoted
    dates: DateOrder | None = None  # how to read 03/04/2027
    saved: datetime | None = None  # when the page was saved or copied, for "Yesterday, 21:00"
    repeated_hour: Literal["first", "second"] | None = None  # which 01:30, on the night that the clocks go back
    columns: tuple[tuple[str, str], ...] = ()  # a field, and the heading that the GM says holds it
    zone_given: bool = False  # the GM named `zone` for this file, and it is not just the game's
    tell_markup: bool = False  # `markup` gives way to another that more of the file's messages use
    counting: bool = False
    """A count needs no keys and no exact times. It gets the public posts alone, under the numbers that readers see."""
    gms: Collection[str] = ()


class Clock(NamedTuple):
    """What a saved page says of all its times."""

    language: str = ""
    now: str = ""  # when the forum served the page
    offset: timedelta | None = None  # how far its times were then from UTC
    strange_zone: str = ""  # a zone that it names, and that is not known


class Post(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """A post or a private message, with as much as its file or forum says of it."""

    author: str
    text: str
    markup: Markup | None = None
    channel: Channel | None = None
    id: str | None = None  # the forum's own, which never changes
    number: int | None = None  # its place in the thread, which can shift when a post is deleted
    account: str | None = None  # the forum's id for the author
    time: datetime | str | None = None  # as text, where the forum shows only that; empty if it could not be found
    clock: Clock | None = None
    url: str | None = None
    deleted: bool = False  # or otherwise hidden from the players
    assumed: tuple[Assumption, ...] = ()
    place: str = ""  # where it is in the file, for errors


class Thread(NamedTuple):
    messages: list[Message]
    players: Sequence[Sequence[str]] = ()  # each seat's names, oldest first


def within_limit(items: Iterable[T]) -> list[T]:
    taken = list(islice(items, MAX_POSTS + 1))
    if len(taken) > MAX_POSTS:
        raise RefereeError(f"it has more than the limit of {MAX_POSTS:,} messages.")
    return taken


def join(threads: Sequence[Thread], *, several: bool = False) -> Thread:
    """One thread from pages that may overlap and come in any order. Of a post given twice, the first copy stands.

    With `several`, the pages may be of threads that each number their own posts.
    """
    if len(threads) == 1:
        return threads[0]
    unique: dict[object, Message] = {}
    for thread in threads:
        occurrences: Counter[object] = Counter()
        for each in thread.messages:
            key = _key_among_threads(each) if several and each.id else _key(each)
            occurrences[key] += 1
            unique.setdefault((key, 1 if each.id else occurrences[key]), each)
    players = next((each.players for each in reversed(threads) if each.players), ())
    messages = list(unique.values())
    return Thread(_by_time(messages) if several else in_order(messages), players)


def in_order(messages: list[Message]) -> list[Message]:
    """By id where the ids are one series, or else by time, or else as given."""
    series = {(each.channel, (each.id or "").rpartition("/")[0]) for each in messages}
    numbers = {each.number for each in messages}
    if len(series) == 1 and None not in numbers and len(numbers) == len(messages):
        return sorted(messages, key=lambda each: each.number or 0)
    times = [each.time for each in messages if each.time]
    if len(times) < max(len(messages), 2):
        return messages
    if times[0] > times[-1] and all(newer >= older for newer, older in pairwise(times)):
        messages = messages[::-1]  # newest first, so the posts of one minute are too
    return sorted(messages, key=lambda each: (each.time, 0 if None in numbers else each.number))


def _by_time(messages: list[Message]) -> list[Message]:
    return (
        sorted(messages, key=lambda each: (each.time, each.number or 0)) if all(m.time for m in messages) else messages
    )


def _key_among_threads(message: Message) -> object:
    minute = message.time and message.time.replace(second=0, microsecond=0)
    return message.channel, account(message.author), message.id, minute, " ".join(message.text.split())


def _key(message: Message) -> object:
    sender = message.channel, account(message.author)
    if message.id:
        # Two threads can each have a #5 by one player, but hardly on one day.
        return sender, message.id, message.time and message.time.date()
    return (sender, message.time, " ".join(message.text.split())) if message.time else id(message)
