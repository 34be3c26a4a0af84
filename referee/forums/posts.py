"""What goes to a forum and what comes back, in no engine's terms."""

from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple, NewType

import msgspec

from referee.reading.message import Markup

ThreadId = NewType("ThreadId", str)
ConversationId = NewType("ConversationId", str)


class Public(msgspec.Struct, frozen=True):
    """Text for everyone's eyes. Only this can be posted in a thread."""

    text: str


class Private(msgspec.Struct, frozen=True):
    """Text for named readers. No method that writes to a thread takes it."""

    text: str

    def __repr__(self) -> str:
        return "Private(***)"


class Account(msgspec.Struct, frozen=True):
    id: str  # it survives a rename; empty for a guest or a deleted account
    name: str  # as of this reading


class Conversation(msgspec.Struct, frozen=True):
    """A PM or a group chat. phpBB has none, so there the id stands for the set of members."""

    id: ConversationId
    subject: str
    members: tuple[Account, ...]  # all who can read it but the referee's own account


class Post(msgspec.Struct, frozen=True):
    id: str  # unique among a forum's public posts, and among its private ones; a saved page gives the same
    serial: int  # the forum's own running number, which orders the posts of one second
    author: Account
    time: datetime
    text: str
    markup: Markup
    url: str
    own: bool = False  # the referee's account wrote it
    deleted: bool = False  # an earlier reading gave it, and it is gone
    conversation: Conversation | None = None  # None in a public thread


class Sent(NamedTuple):
    id: str
    url: str


class Presence(StrEnum):
    FOUND = "found"
    ABSENT = "absent"  # surely: it is safe to send it again
    CANNOT_TELL = "cannot-tell"


class Search(NamedTuple):
    presence: Presence
    post: Post | None = None  # if it was found
    why: str = ""  # if there is no telling


class Limits(NamedTuple):
    """An engine's factory defaults."""

    markup: Literal["bbcode", "markdown"]  # what it takes
    longest: int  # characters in a post or a PM
    longest_subject: int
    gap: float  # seconds between requests
    adds_members: bool
    removes_members: bool
    has_conversations: bool = True  # if not, a conversation's id stands only for its members
    literal: str = "{}"  # its own way to show a character as text, if it has one
    inbox_fills: bool = False  # its inbox holds only so many PMs, and `delete_private` makes room


class Finding(NamedTuple):
    """One line of a checkup."""

    topic: str  # such as "login" or "locking"
    verdict: Literal["ok", "warning", "failed"]
    advice: str = ""  # what is wrong and what to change
