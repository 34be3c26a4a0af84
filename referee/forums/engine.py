"""What each kind of forum must supply: its routes, and the meaning of its answers. `Forum` does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple

from referee.forums.errors import NotFound, Refused, TryLater, Unsupported
from referee.forums.posts import Account, Conversation, ConversationId, Finding, Limits, Post, Sent, ThreadId
from referee.forums.settings import Secret
from referee.forums.wire import Wire
from referee.reading.files.thread import Post as Saved
from referee.reading.times import read_time


class Page(NamedTuple):
    """A run of posts, oldest first."""

    clock: datetime  # of the first request that it took
    offset: int  # how many entries come before it
    total: int
    serials: Sequence[int]  # of every entry that takes up a place, though it be hidden or a mere notice
    posts: Sequence[Post]  # those that players can read
    held: Sequence[Post] = ()  # those that await approval
    earlier: Sequence[int] | None = None  # the serials before it, if the engine tells them
    number: int = 1

    @property
    def first(self) -> Post:
        if not self.posts:
            raise Refused("Players can read none of the thread's first posts. Approve or restore it.")
        return self.posts[0]


class ListedConversation(NamedTuple):
    """A line in a list of conversations."""

    key: str
    stamp: Hashable  # it changes when a message is added
    active: datetime | None  # the time of its latest message
    unanswered: bool = False  # it surely has just one message, which is the account's own


class Listing(NamedTuple):
    clock: datetime
    entries: Sequence[ListedConversation]  # the latest active first
    more: int | None  # where the next page starts, if there is one


class LoggedOut(Exception):
    """The session has ended, and the request was turned away."""


class Engine(ABC):
    limits: ClassVar[Limits]
    folders: ClassVar[tuple[str, ...]]  # the lists in which a message to the account may be
    sent_folders: ClassVar[tuple[str, ...]]  # and those for a message from it
    me: Account  # set by `log_in`

    def __init__(self, wire: Wire, name: str, secret: Secret) -> None:
        self.wire, self.name, self.secret = wire, name, secret

    @abstractmethod
    def log_in(self) -> Account: ...

    @abstractmethod
    def account(self, name: str) -> Account | None: ...

    @abstractmethod
    def thread_pages(self, thread: ThreadId, guess: int) -> Iterator[Page]:
        """From the last page to the first. `guess` is the number that the last had before."""

    @abstractmethod
    def first_post(self, thread: ThreadId) -> Post: ...

    @abstractmethod
    def listing(self, folder: str, start: int) -> Listing:
        """`start` is 0, or the `more` of the page before."""

    @abstractmethod
    def private_pages(self, key: str, guess: int) -> Iterator[Page]:
        """As `thread_pages`, for an entry of a listing."""

    @abstractmethod
    def conversation(self, conversation: ConversationId) -> Conversation:
        """Raises `NotFound` or `ConversationUnusable` unless it is private and open to a reply."""

    @abstractmethod
    def reply(self, thread: ThreadId, text: str) -> Sent: ...

    @abstractmethod
    def edit(self, post: Post, thread: ThreadId, text: str) -> None: ...

    @abstractmethod
    def lock(self, thread: ThreadId, locked: bool) -> None: ...

    @abstractmethod
    def open_conversation(self, members: Sequence[Account], subject: str, text: str) -> ConversationId: ...

    @abstractmethod
    def continue_conversation(self, conversation: Conversation, subject: str, text: str) -> None: ...

    def is_pruned(self, folder: str) -> bool:
        """Whether the forum is throwing away the oldest messages of this folder."""
        return False

    def delete_private(self, posts: Sequence[Post]) -> None:
        raise Unsupported("This forum's inbox does not fill up, so nothing is deleted from it.")

    def add_member(self, conversation: ConversationId, member: Account) -> None:
        raise Unsupported("This forum cannot add anyone to a conversation. Open a new one.")

    def remove_member(self, conversation: ConversationId, member: Account) -> None:
        raise Unsupported("This forum cannot take anyone out of a conversation. Open a new one.")

    @abstractmethod
    def permissions(self, thread: ThreadId) -> Iterator[Finding]:
        """On posting, editing, locking, private messages and flood limits. It stores nothing."""

    def post(self, read: Saved, serial: int, path: str, conversation: Conversation | None) -> Post:
        """From what the readers of saved files make of it, so that a post is the same however it arrives."""
        author = Account(read.account or "", read.author or "(deleted)")
        time = read.time if isinstance(read.time, datetime) else read_time(read.time or "", None)
        own, url = author.id == self.me.id, self.wire.url(path)
        return Post(
            read.id or "", serial, author, time, read.text, read.markup or "html", url, own, False, conversation
        )


def numeric(key: str) -> str:
    """A conversation's id goes into an address or a form, so it may be nothing but a number."""
    if not key.isdecimal():
        raise NotFound("That is not the id of a conversation.")
    return key


def needs(topic: str, allowed: object, advice: str) -> Finding:
    return Finding(topic, "ok") if allowed else Finding(topic, "failed", advice)


def wants(topic: str, allowed: object, advice: str) -> Finding:
    return Finding(topic, "ok") if allowed else Finding(topic, "warning", advice)


def backwards(fetch: Callable[[int], tuple[Page, int]], guess: int) -> Iterator[Page]:
    """Numbered pages from the last to the first. `fetch` gives a page and the number of the last, counting from 1.

    Read forwards, a deletion between two requests would slide a post onto a page already read.
    """
    number, clock = max(guess, 1), None
    for _ in range(5):
        try:
            page, last = fetch(number)
        except NotFound:
            if number == 1:
                raise
            number = 1  # the thread has shrunk
            continue
        clock = clock or page.clock
        if last == number:
            yield page._replace(clock=clock, number=number)
            yield from (fetch(earlier)[0] for earlier in range(last - 1, 0, -1))
            return
        number = max(last, 1)
    raise TryLater("The thread keeps changing its length while it is read.", 1)
