"""The one interface to every forum. It knows no game, and may be shared between games and threads."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Self, TypeVar

from referee.forums.engine import Engine, LoggedOut, Page, wants
from referee.forums.errors import (
    ConversationUnusable,
    ForumError,
    LoginRefused,
    NotFound,
    Refused,
    UnknownAccount,
    Unsupported,
)
from referee.forums.following import Cursor, Reading, Trail, follow, follow_inbox
from referee.forums.posts import (
    Account,
    Conversation,
    ConversationId,
    Finding,
    Post,
    Private,
    Public,
    Search,
    Sent,
    ThreadId,
)
from referee.forums.searching import search_sent, search_thread
from referee.reading.names import account

Member = str | Account
"""A name, or better an `Account` from a post: then the message cannot go to someone who has since taken the name."""

_Result = TypeVar("_Result")
_LOGIN_REST = 900  # seconds before a refused login is tried again, lest the forum lock the account
_SKEW = timedelta(seconds=30)


class Forum:
    """Made by `connect`.

    Every failure is a `ForumError`. A read raises only `TryLater` or `Refused`. A write is sent at most once, and may
    also raise `HeldForApproval` or `ResultUnknown`. After an unknown result of `reply` or `send_private`, call `find`
    or `find_private` first. Every other write is safe to call again.
    """

    def __init__(self, engine: Engine) -> None:
        self.limits = engine.limits
        self.pace = engine.wire.pace
        self._engine = engine
        self._logging_in = threading.Lock()
        self._session: object | None = None
        self._refusal: tuple[float, str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.wire.client.close()

    def me(self) -> Account:
        """The referee's own account."""
        return self._call(lambda: self._engine.me)

    def account(self, name: str) -> Account:
        """The account that has this name now. Raises `UnknownAccount`."""
        return self._call(lambda: self._look_up(name))

    def read_thread(self, thread: ThreadId, cursor: Cursor | None = None, *, everything: bool = False) -> Reading:
        """What has changed since the cursor, or with no cursor every post, the referee's own among them.

        Edits are noticed in the latest ten posts or more. `everything` reads all of the thread again, to notice the
        rest; it too gives only what has changed.
        """
        trail = self._trails(cursor, thread).get(thread, Trail())
        pages = partial(self._engine.thread_pages, _number(thread))
        found = self._call(lambda: follow(pages, trail, everything=everything))
        return self._reading(found.posts, Cursor((self, thread), {thread: found.trail}), found.clock)

    def read_conversations(
        self, cursor: Cursor | None = None, *, everything: bool = False, unanswered: bool = True
    ) -> Reading:
        """As `read_thread`, for all of the account's PMs and group chats. Each post names its conversation.

        A conversation is read again only when it has a new message, or with `everything`. On phpBB the referee's own
        messages are left out. Without `unanswered`, one that has only the referee's own first message may be left
        unread until it has another.
        """
        known = self._trails(cursor, None)
        posts, trails, clock = self._call(
            partial(follow_inbox, self._engine, known, everything=everything, unanswered=unanswered)
        )
        return self._reading(posts, Cursor((self, None), trails), clock)

    def first_post(self, thread: ThreadId) -> Post:
        return self._call(lambda: self._engine.first_post(_number(thread)))

    def reply(self, thread: ThreadId, text: Public) -> Sent:
        """One post. Cut a text that is over `limits.longest` with `split`, and give each part its own reference."""
        body = self._fitting(text, Public)
        return self._write(lambda: self._engine.reply(_number(thread), body))

    def edit(self, thread: ThreadId, post: Post, text: Public) -> None:
        """Replaces the whole text of a post in that thread."""
        body = self._fitting(text, Public)
        if post.conversation:
            raise TypeError("Only a post in a thread can be edited.")
        self._write(lambda: self._engine.edit(post, _number(thread), body))

    def lock(self, thread: ThreadId, locked: bool) -> None:
        self._write(lambda: self._engine.lock(_number(thread), locked))

    def send_private(
        self, to: Sequence[Member], subject: str, text: Private, conversation: ConversationId | None = None
    ) -> Conversation:
        """One message that these members, and no one else, can read. A subject that is too long is cut.

        With no `conversation` it opens one. Pass its id from then on, as Discourse caps new ones by the day. Before
        each message it is checked to be private and to have just these members: if not, `ConversationUnusable`.
        """
        body, title = self._fitting(text, Private), " ".join(subject.split())[: self.limits.longest_subject]
        _check_members(to)

        def send() -> Conversation:
            if conversation is None:
                members = self._others(self._look_up(member) for member in to)
                return Conversation(self._engine.open_conversation(members, title, body), title, members)
            found = self._conversation(conversation)
            missing, extra = self._compare(found, to)
            if missing or extra:
                names = ", ".join(member.name for member in found.members) or "no one else"
                raise ConversationUnusable(f"Conversation {conversation} has other members than expected: {names}.")
            self._engine.continue_conversation(found, title, body)
            return found

        return self._write(send)

    def set_members(self, conversation: ConversationId, members: Sequence[Member]) -> None:
        """Removes and adds until just these can read it. Whoever is added can read what was said before.

        Raises `Unsupported`, with nothing changed, if the engine cannot do all of it (see `limits`).
        """
        _check_members(members)

        def change() -> None:
            missing, extra = self._compare(self._conversation(conversation), members)
            if (missing and not self.limits.adds_members) or (extra and not self.limits.removes_members):
                raise Unsupported("This forum cannot make that change to a conversation's members. Open a new one.")
            newcomers = [self._look_up(member) for member in missing]
            for member in extra:
                self._engine.remove_member(conversation, member)
            for member in newcomers:
                self._engine.add_member(conversation, member)

        self._write(change)

    def delete_private(self, posts: Sequence[Post]) -> None:
        """Takes these PMs out of the account's own inbox. Their writers and other readers keep their copies."""
        if not all(post.conversation for post in posts):
            raise TypeError("Only a private message can be deleted.")
        self._write(lambda: self._engine.delete_private(posts))

    def find(self, reference: str, thread: ThreadId, since: datetime | None = None) -> Search:
        """Looks for a post of the referee's own that holds the reference. A player's copy of it does not count.

        `since` is when the letter was written, and saves reading further back. Ten minutes are allowed for clocks.
        A forum that is down raises `TryLater`: that is not yet a reason to ask the GM.
        """
        return self._call(lambda: search_thread(self._engine, _number(thread), reference, since))

    def find_private(self, reference: str, since: datetime | None = None) -> Search:
        """As `find`, among the private messages that the account has sent. A post found has its conversation."""
        return self._call(lambda: search_sent(self._engine, reference, since))

    def checkup(self, thread: ThreadId) -> list[Finding]:
        """Whether a game could run in this thread, and what to change. It posts nothing, and raises no `ForumError`."""
        findings: list[Finding] = []
        steps: dict[str, Callable[[], Iterable[Finding]]] = {
            "login": self._check_login,
            "reading": lambda: _check_reading(next(self._engine.thread_pages(_number(thread), 1))),
            "permissions": lambda: list(self._engine.permissions(thread)),
        }
        for topic, step in steps.items():
            try:
                findings += self._call(step)
            except ForumError as error:
                return [*findings, Finding(topic, "failed", str(error))]
        return findings

    def _check_login(self) -> Iterator[Finding]:
        base = self._engine.wire.base
        yield Finding("login", "ok")
        safe = base.scheme == "https" or base.host in ("localhost", "127.0.0.1", "::1")
        yield wants("encryption", safe, "The login and every role travel in the clear. Use the https:// address.")

    def _call(self, action: Callable[[], _Result]) -> _Result:
        session = self._log_in(instead_of=None)
        try:
            return action()
        except LoggedOut:
            self._log_in(instead_of=session)
        try:
            return action()
        except LoggedOut:
            raise LoginRefused("The forum ends the session as soon as it starts. Check its address.") from None

    def _write(self, action: Callable[[], _Result]) -> _Result:
        with self._engine.wire.writing():
            return self._call(action)

    def _log_in(self, instead_of: object | None) -> object:
        with self._logging_in:
            if self._session is instead_of or self._session is None:
                if self._refusal and time.monotonic() < self._refusal[0]:
                    raise LoginRefused(self._refusal[1])
                self._session = None
                try:
                    self._engine.me = self._engine.log_in()
                except LoginRefused as error:
                    self._refusal = time.monotonic() + _LOGIN_REST, str(error)
                    raise
                self._session = object()
            return self._session

    def _trails(self, cursor: Cursor | None, thread: ThreadId | None) -> dict[str, Trail]:
        if cursor and cursor.of != (self, thread):
            raise ValueError("This cursor is from a reading of something else.")
        return dict(cursor.trails) if cursor else {}

    def _reading(self, posts: list[Post], cursor: Cursor, clock: datetime) -> Reading:
        ordered = sorted(posts, key=lambda post: (post.time, post.serial))
        return Reading(ordered, cursor, clock - timedelta(seconds=self.pace.settling))

    def _fitting(self, text: Public | Private, kind: type[Public | Private]) -> str:
        if type(text) is not kind:
            raise TypeError(f"This takes {kind.__name__} text, not {type(text).__name__}.")
        if not (size := len(text.text.strip())):
            raise Refused("An empty message cannot be sent.")
        if size > self.limits.longest:
            raise Refused(f"A message of {size:,} characters is over this forum's limit of {self.limits.longest:,}.")
        return text.text

    def _look_up(self, member: Member) -> Account:
        name = member if isinstance(member, str) else member.name
        found = self._engine.account(name.strip()) if name.strip() else None
        if found is None or not _is(member, found):
            raise UnknownAccount(f'The forum has no account "{name}". If it was renamed, give the new name.')
        return found

    def _others(self, members: Iterable[Account]) -> tuple[Account, ...]:
        others = tuple({member.id: member for member in members if member.id != self._engine.me.id}.values())
        if not others:
            raise Refused("The referee's account cannot write to itself alone. Give the GM an account of their own.")
        return others

    def _conversation(self, conversation: ConversationId) -> Conversation:
        try:
            return self._engine.conversation(conversation)
        except NotFound:
            raise ConversationUnusable(f"Conversation {conversation} is gone, or is not private.") from None

    def _compare(self, found: Conversation, wanted: Sequence[Member]) -> tuple[list[Member], list[Account]]:
        """Who is missing, and who should not be there."""
        present = (*found.members, self._engine.me)
        missing = [member for member in wanted if not any(_is(member, each) for each in present)]
        return missing, [each for each in found.members if not any(_is(member, each) for member in wanted)]


def _is(member: Member, found: Account) -> bool:
    return account(member) == account(found.name) if isinstance(member, str) else member.id == found.id


def _check_members(members: Sequence[Member]) -> None:
    if isinstance(members, str) or not members:
        raise TypeError("Give a list of one or more members.")


def _number(thread: ThreadId) -> ThreadId:
    if not (thread.isascii() and thread.isdecimal()):
        raise Refused(f'"{thread[:80]}" is not a thread\'s id. Give the number in its address.')
    return thread


def _check_reading(page: Page) -> list[Finding]:
    skew = abs(datetime.now(UTC) - page.clock)
    advice = f"The forum's clock and this machine's are {skew.total_seconds():.0f} s apart. Set both by network time."
    return [Finding("reading", "ok"), wants("clock", skew <= _SKEW, advice)]
