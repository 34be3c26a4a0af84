"""A post or a private message, as it was written."""

from datetime import datetime
from typing import Final, Literal

import msgspec

Channel = Literal["thread", "inbox", "chat"]
THREAD: Final = "thread"
INBOX: Final = "inbox"
CHAT: Final = "chat"  # a team's private chat, which is read along with the inbox
CHANNELS: Final[tuple[Channel, ...]] = (THREAD, INBOX)
MAIN: Final = "main"  # what a GM calls the main thread

Markup = Literal["bbcode", "markdown", "html", "text", "bare"]
"""`text` has no markup. `bare` is a vote or an order with nothing around it, which needs no bold."""

Assumption = Literal["zone", "minute", "quote"]
"""What a file left its reader to assume: the zone of a time, when "5 minutes ago" was, or where a quote ends."""

MAX_MESSAGE = 500_000  # characters: several times what any forum lets a post hold


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    channel: Channel
    author: str
    text: str
    markup: Markup = "bbcode"
    id: str | None = None
    time: datetime | None = None
    url: str | None = None
    deleted: bool = False
    thread: str = ""  # the side thread that a post is in; empty for the main one
    assumed: tuple[Assumption, ...] = ()

    @property
    def number(self) -> int | None:
        """The number that ends the id, which orders the posts of one minute. A Discourse id is `topic/number`."""
        digits = self.id.rpartition("/")[2] if self.id else ""
        return int(digits) if digits.isdecimal() and len(digits) < 19 else None
