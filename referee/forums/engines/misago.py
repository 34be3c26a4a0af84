"""Misago 0.39, through the JSON API of its own pages."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from referee.forums.engine import Engine, ListedConversation, Listing, LoggedOut, Page, backwards, needs, numeric
from referee.forums.engines import ordinary
from referee.forums.engines.ordinary import CapReached, ChatTooLarge, FloodLimit
from referee.forums.errors import ConversationUnusable, HeldForApproval, LoginRefused, NotFound
from referee.forums.posts import Account, Conversation, ConversationId, Finding, Limits, Post, Sent, ThreadId
from referee.forums.wire import Reply
from referee.reading.files.misago import read_post

# A limit is a refusal like any other, and only its words tell it apart.
_WAITS = {"so quickly": (FloodLimit, 3), "hourly post limit": (CapReached, 600), "daily post limit": (CapReached, 3600)}
_TOO_MANY = ("can't add more than", "can't add any more")


class _User(Struct):
    id: int
    username: str


class _Session(Struct):
    id: int | None
    acl: dict[str, Any]


class _Posts(Struct):
    results: list[dict[str, Any]]
    pages: int
    count: int
    before: int


class _Thread(Struct):
    id: int
    title: str
    acl: dict[str, Any]
    post_set: _Posts
    participants: list[_User] | None = None  # None in a public thread


class _Line(Struct):
    id: int
    replies: int
    last_post: int | None
    last_post_on: datetime


class _Lines(Struct):
    results: list[_Line]
    next: int | None


class _Users(Struct):
    results: list[_User]


class _Provider(Struct):
    results: _Users | None


class _Created(Struct):
    id: int
    is_unapproved: bool = False


class Misago(Engine):
    limits = Limits("markdown", longest=60_000, longest_subject=90, gap=0.25, adds_members=True, removes_members=True)
    folders = sent_folders = ("private-threads",)

    def log_in(self) -> Account:
        self.wire.client.cookies.clear()
        self.wire.get("")  # for the CSRF cookie
        login = {"username": self.name, "password": self.secret.reveal()}
        reply = self.wire.ask("api/auth/", json=login, headers=self._headers())
        if reply.status != 200:
            raise LoginRefused(f'Misago does not let "{self.name}" log in. {self._said(reply)}'.strip())
        return _account(reply.json(_User))

    def account(self, name: str) -> Account | None:
        providers = self._get("search/users/", q=name).json(list[_Provider])
        users = (user for each in providers if each.results for user in each.results.results)
        return next((_account(user) for user in users if user.username.lower() == name.lower()), None)

    def thread_pages(self, thread: ThreadId, guess: int) -> Iterator[Page]:
        return backwards(lambda number: self._page(f"threads/{thread}", number), guess)

    def private_pages(self, key: str, guess: int) -> Iterator[Page]:
        return backwards(lambda number: self._page(f"private-threads/{key}", number), guess)

    def first_post(self, thread: ThreadId) -> Post:
        return self._page(f"threads/{thread}", 1)[0].first

    def listing(self, folder: str, start: int) -> Listing:
        reply = self._get("private-threads/", start=start)
        lines = reply.json(_Lines)
        entries = [
            ListedConversation(str(line.id), (line.last_post, line.replies), line.last_post_on)
            for line in lines.results
        ]
        return Listing(reply.clock, entries, lines.next)

    def conversation(self, conversation: ConversationId) -> Conversation:
        thread = self._get(f"private-threads/{numeric(conversation)}/posts/").json(_Thread)
        if not thread.acl.get("can_reply"):
            raise ConversationUnusable(f"Conversation {conversation} is closed.")
        return self._conversation(thread)

    def reply(self, thread: ThreadId, text: str) -> Sent:
        post = self._store("POST", f"threads/{thread}/posts/", post=text)
        return Sent(str(post.id), self.wire.url(_path("t", int(thread), post.id)))

    def edit(self, post: Post, thread: ThreadId, text: str) -> None:
        self._store("PUT", f"threads/{thread}/posts/{post.serial}/", post=text)

    def lock(self, thread: ThreadId, locked: bool) -> None:
        self._patch(f"threads/{thread}/", "replace", "is-closed", locked)

    def open_conversation(self, members: Sequence[Account], subject: str, text: str) -> ConversationId:
        names = [member.name for member in members]
        return ConversationId(str(self._store("POST", "private-threads/", to=names, title=subject, post=text).id))

    def continue_conversation(self, conversation: Conversation, subject: str, text: str) -> None:
        self._store("POST", f"private-threads/{conversation.id}/posts/", post=text)

    def add_member(self, conversation: ConversationId, member: Account) -> None:
        self._patch(f"private-threads/{conversation}/", "add", "participants", member.name)

    def remove_member(self, conversation: ConversationId, member: Account) -> None:
        self._patch(f"private-threads/{conversation}/", "remove", "participants", int(member.id))

    def permissions(self, thread: ThreadId) -> Iterator[Finding]:
        session, found = self._get("auth/").json(_Session), self._get(f"threads/{thread}/posts/").json(_Thread)
        if session.id is None:
            raise LoggedOut
        acl, fields = session.acl, found.post_set.results[0]
        moderator, editable = found.acl.get("can_close"), (fields.get("acl") or {}).get("can_edit")
        yield ordinary.posting(found.acl.get("can_reply"))
        # Misago does not show a time limit on edits. A new board has none.
        yield ordinary.editing(self.first_post(thread), editable=editable, for_good=True)
        yield ordinary.locking(moderator, 'give the account the role "Moderator", with moderation of this category')
        can_write = acl.get("can_start_private_threads") and acl.get("can_search") and acl.get("can_search_users")
        advice = (
            "The account may not start private threads, or may not search for users. "
            'Ask the forum\'s staff to give it the role "Private threads".'
        )
        yield needs("private messages", can_write, advice)
        room = acl.get("max_private_thread_participants", 0)
        yield ordinary.group_chats(not 0 < room < 15, f"only {room} people")
        yield ordinary.flood_limits(acl.get("can_omit_flood_protection"), 5, "It can send 100 messages an hour.")

    def _page(self, path: str, number: int) -> tuple[Page, int]:
        reply = self._get(f"{path}/posts/", page=number)
        thread = reply.json(_Thread)
        conversation = self._conversation(thread) if path.startswith("private") else None
        paged = thread.post_set
        with reply.understood():
            entries = [post for post in paged.results if not post["is_event"]]  # they take up no place in the paging
            posts = [self._post(post, thread, conversation) for post in entries if not read_post(post).deleted]
            held = [self._post(post, thread, conversation) for post in entries if post["is_unapproved"]]
        return Page(reply.clock, paged.before, paged.count, [post["id"] for post in entries], posts, held), paged.pages

    def _conversation(self, thread: _Thread) -> Conversation:
        everyone = [_account(user) for user in thread.participants or ()]
        others = tuple(member for member in everyone if member.id != self.me.id)
        if len(others) == len(everyone):  # a moderator is also shown other people's, once they are reported
            raise NotFound(f"The account is not in conversation {thread.id}.")
        return Conversation(ConversationId(str(thread.id)), thread.title, others)

    def _post(self, post: dict[str, Any], thread: _Thread, conversation: Conversation | None) -> Post:
        path = _path("p" if conversation else "t", thread.id, post["id"])
        return self.post(read_post(post), post["id"], path, conversation)

    def _headers(self) -> dict[str, str]:
        tokens = (cookie.value for cookie in self.wire.client.cookies.jar if cookie.name == "csrftoken")
        return {"X-CSRFToken": next(tokens, None) or "", "Referer": self.wire.url("")}

    def _get(self, path: str, **params: Any) -> Reply:
        return self._accepted(self.wire.get(f"api/{path}", params))

    def _store(self, method: str, path: str, **fields: Any) -> _Created:
        created = self._write(method, path, fields)
        if created.is_unapproved:
            raise HeldForApproval("Misago holds the post for approval. Ask a moderator to approve it.")
        return created

    def _patch(self, path: str, operation: str, field: str, value: object) -> None:
        self._write("PATCH", path, [{"op": operation, "path": field, "value": value}])

    def _write(self, method: str, path: str, body: object) -> _Created:
        return self._accepted(self.wire.write(method, f"api/{path}", json=body, headers=self._headers())).json(_Created)

    def _accepted(self, reply: Reply) -> Reply:
        if reply.status < 300:
            return reply
        said = self._said(reply)
        for words, (kind, wait) in _WAITS.items():
            if words in said:
                raise kind(f"Misago says: {said}", wait)
        if any(words in said for words in _TOO_MANY):
            raise ChatTooLarge(f"Misago says: {said}")
        # An ended session looks like any other lack of permission.
        if reply.status in (403, 404) and ("CSRF" in said or self.wire.get("api/auth/").json(_Session).id is None):
            raise LoggedOut
        raise reply.refusal("Misago", said)

    def _said(self, reply: Reply) -> str:
        fields = reply.json(dict[str, Any]) if reply.is_json else {}
        lists = (value if isinstance(value, list) else [value] for name, value in fields.items() if name != "code")
        return self.wire.quote(" ".join(each for values in lists for each in values if isinstance(each, str)))


def _path(section: str, thread: int, post: int) -> str:
    return f"{section}/thread/{thread}/post/{post}/"  # Misago puts the right title in the place of "thread"


def _account(user: _User) -> Account:
    return Account(str(user.id), user.username)
