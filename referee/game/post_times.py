"""When each account has posted."""

from bisect import bisect_right, insort
from collections import defaultdict
from datetime import datetime
from typing import Any

from referee.game.inputs import MessageReceived
from referee.log.record import Record
from referee.reading.message import THREAD
from referee.reading.names import account


class PostTimes:
    """A projection of the log, so that no round of the service walks the thread."""

    def __init__(self) -> None:
        self.by_account: dict[str, list[tuple[datetime, int]]] = defaultdict(list)

    def note(self, record: Record[Any]) -> None:
        if isinstance(record.event, MessageReceived) and record.event.message.channel == THREAD:
            insort(self.by_account[account(record.event.message.author)], (record.at, record.position))

    def between(self, name: str, since: datetime, until: datetime | None) -> list[int]:
        posts = self.by_account.get(account(name), [])
        start, end = (bisect_right(posts, at, key=lambda post: post[0]) if at else None for at in (since, until))
        return [position for _, position in posts[start:end]]
