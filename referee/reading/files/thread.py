"""What every format is read into, and what a file may leave unsaid."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from types import MappingProxyType
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from referee.reading.message import Channel, Markup, Message
from referee.reading.names import account


class Defaults(NamedTuple):
    """What a file may leave unsaid."""

    channel: Channel | None = None
    markup: Markup = "bbcode"
    zone: ZoneInfo | None = None
    players: Collection[str] = ()
    labels: Collection[str] = ()  # words such as "will" that start a line of a message, not a new message
    dates: Literal["dmy", "mdy"] | None = None  # how to read 03/04/2027
    saved: datetime | None = None  # when the page was saved or copied, for "Yesterday, 21:00"


class Thread(NamedTuple):
    """A file's messages. Their ids are the forum's own, which never change."""

    messages: list[Message]
    players: Sequence[Sequence[str]] = ()  # each seat's names, oldest first
    numbers: Mapping[str, int] = MappingProxyType({})  # by id, where the forum shows another number beside a post

    def as_shown(self) -> list[Message]:
        """The messages under the numbers that readers of the thread see, such as #57. These are no keys."""
        if not self.numbers:
            return self.messages
        return [
            replace(each, id=str(self.numbers.get(each.id, each.id))) if each.id else each for each in self.messages
        ]


def join(threads: Sequence[Thread]) -> Thread:
    """One thread from pages that may overlap and come in any order. Of a post given twice, the last copy stands."""
    if len(threads) == 1:
        return threads[0]
    unique = {(each.channel, account(each.author), each.id or id(each)): each for t in threads for each in t.messages}
    messages = list(unique.values())
    if all(each.time for each in messages):
        messages.sort(key=lambda each: (each.time, each.number or 0))
    elif all(each.number is not None for each in messages):
        messages.sort(key=lambda each: each.number or 0)
    players = next((each.players for each in reversed(threads) if each.players), ())
    return Thread(messages, players, {key: number for each in threads for key, number in each.numbers.items()})
