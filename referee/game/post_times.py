"""When each account has posted."""

from bisect import bisect_right
from datetime import datetime
from typing import Any

from referee.game.inputs import MessageReceived
from referee.log.packed import GrowingList, packed_lists
from referee.log.packing import Packable
from referee.log.record import Record
from referee.reading.message import THREAD
from referee.reading.names import account


class PostTimes(Packable):
    """A projection of the log, so that no round of the service walks the thread."""

    def __init__(self) -> None:
        self.by_account: dict[str, GrowingList[tuple[datetime, int]]] = {}

    def compact(self) -> None:
        self.by_account = packed_lists(self.by_account)

    def note(self, record: Record[Any]) -> None:
        if isinstance(record.event, MessageReceived) and record.event.message.channel == THREAD:
            posts, post = (
                self.by_account.setdefault(account(record.event.message.author), []),
                (record.at, record.position),
            )
            posts.insert(bisect_right(posts, post), post)

    def between(self, name: str, since: datetime, until: datetime | None) -> list[int]:
        posts = self.by_account.get(account(name), [])
        start, end = (bisect_right(posts, at, key=lambda post: post[0]) if at else None for at in (since, until))
        return [position for _, position in posts[start:end]]
