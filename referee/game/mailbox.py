"""Where players are to send their orders. It depends on how the game is tied to a forum, which the rules never see."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from referee.game.service import Service
from referee.game.service_events import ForumReached
from referee.log.record import Record


class Mailbox(msgspec.Struct, frozen=True):
    kind: Literal["gm", "account", "pages"] = "gm"
    account: str | None = None  # None until the forum has been reached
    thread_url: str = ""
    page_url: str = ""

    @property
    def is_known(self) -> bool:
        return self.kind == "gm" or self.account is not None


def mailboxes(first: Service, changes: Iterable[Record[Any]]) -> list[Mailbox]:
    """Each that the game has had, the present one last. `changes` are its `ServiceSet` and `ForumReached` events."""
    found, forum = [Mailbox("account" if first.forum else "gm")], first.forum
    for event in (record.event for record in changes):
        if isinstance(event, ForumReached):
            found.append(
                Mailbox("account" if event.account else "pages", event.account, event.thread_url, event.page_url)
            )
        elif event.service.forum != forum:
            forum = event.service.forum
            found.append(Mailbox("account" if forum else "gm"))
    return found
