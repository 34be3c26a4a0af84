"""Discourse, through its JSON API. A PM is a topic like any other, and is written to by the same route.

These are used, though the makers' OpenAPI file does not list them: the parameters `include_raw` and `page`,
`post_ids[]` in a query, and the routes `private-messages-archive`, `remove-allowed-user` and `remove-allowed-group`.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from referee.forums.engine import Engine, ListedConversation, Listing, Page, needs, numeric
from referee.forums.engines import ordinary
from referee.forums.engines.ordinary import CapReached
from referee.forums.errors import (
    ConversationUnusable,
    HeldForApproval,
    LoginRefused,
    NotFound,
    Refused,
    TryLater,
    Unsupported,
)
from referee.forums.posts import Account, Conversation, ConversationId, Finding, Limits, Post, Sent, ThreadId
from referee.forums.wire import Reply
from referee.reading.files.discourse import NOTICE, read_post
from referee.reading.files.thread import Post as Saved

_PRIVATE = "private_message"
_LEADER = 4  # the trust level that may edit any post, at any time
_EMOJI = re.compile(
    r"(?:[\u00a9\u00ae\u203c\u2049\u20e3\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    r"\u2b05-\u2b55\u3030\u303d\u3297\u3299\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]\u200d?)"
    r"|(?<!\w):[\w+-]+:(?:t\d:)?"  # by its name
    r"|(?<!\S)[:;]-?[()DPpO|/$](?!\S)"  # a smiley
)


class _User(Struct):
    id: int
    username: str
    trust_level: int = 0
    moderator: bool = False
    admin: bool = False
    can_send_private_messages: bool = False


class _Profile(Struct):
    user: _User


class _Stream(Struct):
    posts: list[dict[str, Any]]
    stream: list[int] | None = None


class _Chunk(Struct):
    post_stream: _Stream


class _Group(Struct):
    id: int
    name: str


class _Details(Struct):
    allowed_users: list[_User] = []
    allowed_groups: list[_Group] = []
    can_create_post: bool = False
    can_close_topic: bool = False


class _Pending(Struct):
    raw: str = ""


class _Topic(_Chunk):
    id: int
    title: str
    archetype: str
    details: _Details
    closed: bool = False
    chunk_size: int = 20
    pending_posts: list[_Pending] = []


class _Line(Struct):
    id: int
    highest_post_number: int
    posts_count: int
    last_posted_at: datetime | None = None


class _Lines(Struct):
    topics: list[_Line] = []
    per_page: int = 30


class _List(Struct):
    topic_list: _Lines


class _Created(Struct):
    id: int | None = None
    topic_id: int = 0
    post_number: int = 0
    action: str | None = None
    errors: list[str] = []


class Discourse(Engine):
    # All of a site's API keys share 60 requests a minute, and this gap leaves most of them to the others.
    limits = Limits("markdown", longest=32_000, longest_subject=255, gap=2.2, adds_members=True, removes_members=True)
    folders = ("private-messages", "private-messages-sent")
    sent_folders = ("private-messages-sent", "private-messages-archive")

    def log_in(self) -> Account:
        key, name = self.secret.reveal().strip().encode(), self.name.encode()
        self.wire.client.headers.update({b"Api-Key": key, b"Api-Username": name, b"Accept": b"application/json"})
        try:
            user = self._user(self.name)
        except Refused as error:
            raise LoginRefused(f'Discourse does not take this API key for "{self.name}". {error}') from None
        return _account(user)

    def account(self, name: str) -> Account | None:
        # This also keeps out a group's name and an email address, which Discourse would take as recipients.
        try:
            return _account(self._user(name))
        except NotFound:
            return None

    def thread_pages(self, thread: ThreadId, guess: int) -> Iterator[Page]:
        return self._pages(*self._thread(thread), None)

    def private_pages(self, key: str, guess: int) -> Iterator[Page]:
        topic, reply = self._topic(key)
        yield from self._pages(topic, reply, self._conversation(topic))

    def first_post(self, thread: ThreadId) -> Post:
        topic, reply = self._thread(thread)
        with reply.understood():
            return self._post(topic.post_stream.posts[0], None)

    def listing(self, folder: str, start: int) -> Listing:
        reply = self._get(f"topics/{folder}/{quote(self.me.name, safe='')}.json", {"page": start} if start else {})
        lines = reply.json(_List).topic_list
        entries = [
            ListedConversation(
                str(t.id),
                (t.highest_post_number, t.posts_count),
                t.last_posted_at,
                unanswered=folder == "private-messages-sent" and t.highest_post_number == 1,
            )
            for t in lines.topics
        ]
        return Listing(reply.clock, entries, start + 1 if len(entries) >= lines.per_page else None)

    def conversation(self, conversation: ConversationId) -> Conversation:
        topic, _ = self._topic(numeric(conversation))
        found = self._conversation(topic)
        if topic.closed or not topic.details.can_create_post:
            raise ConversationUnusable(f"Conversation {conversation} is closed.")
        return found

    def reply(self, thread: ThreadId, text: str) -> Sent:
        post = self._create(topic_id=int(thread), raw=text)
        return Sent(f"{thread}/{post.post_number}", self.wire.url(f"t/{thread}/{post.post_number}"))

    def edit(self, post: Post, thread: ThreadId, text: str) -> None:
        self._write("PUT", f"posts/{post.serial}.json", post={"raw": text})

    def lock(self, thread: ThreadId, locked: bool) -> None:
        # Discourse compares `enabled` with the string "true".
        self._write("PUT", f"t/{thread}/status.json", status="closed", enabled="true" if locked else "false")

    def open_conversation(self, members: Sequence[Account], subject: str, text: str) -> ConversationId:
        names = ",".join(member.name for member in members)
        post = self._create(archetype=_PRIVATE, target_recipients=names, title=_title(subject), raw=text)
        return ConversationId(str(post.topic_id))

    def continue_conversation(self, conversation: Conversation, subject: str, text: str) -> None:
        self._create(topic_id=int(conversation.id), raw=text)

    def add_member(self, conversation: ConversationId, member: Account) -> None:
        self._change_members("POST", f"t/{conversation}/invite.json", user=member.name)

    def remove_member(self, conversation: ConversationId, member: Account) -> None:
        if member.id.startswith("group-"):
            self._change_members("PUT", f"t/{conversation}/remove-allowed-group.json", name=member.name[1:])
        else:
            self._change_members("PUT", f"t/{conversation}/remove-allowed-user.json", username=member.name)

    def permissions(self, thread: ThreadId) -> Iterator[Finding]:
        user, (topic, reply) = self._user(self.me.name), self._thread(thread)
        staff, fields = user.moderator or user.admin, topic.post_stream.posts[0]
        with reply.understood():
            first = self._post(fields, None)
        yield ordinary.posting(topic.details.can_create_post)
        yield ordinary.editing(first, editable=fields.get("can_edit"), for_good=staff or user.trust_level >= _LEADER)
        yield ordinary.locking(topic.details.can_close_topic, f'make "{user.username}" a moderator')
        advice = (
            "The account may not send PMs. A new one usually may once it has spent ten minutes reading a few topics. "
            "Log in as it and do that, or ask the forum's staff to raise it to trust level 1."
        )
        yield needs("private messages", user.can_send_private_messages, advice)
        caps = "It can start only 20 PMs a day, and fewer on its first day, so a larger game takes two days to deal."
        if not first.own:
            caps += " After three posts in a row it must wait for someone else's, unless it started the thread itself."
        yield ordinary.flood_limits(staff, 20, caps)

    def _change_members(self, method: str, path: str, **fields: str) -> None:
        reply = self.wire.write(method, path, json=fields)
        if reply.status == 403:  # below trust level 2, not even a PM's author may take anyone out
            raise Unsupported("The account may not change who is in a conversation. Open a new one.")
        self._stored(reply)

    def _user(self, name: str) -> _User:
        return self._get(f"u/{quote(name, safe='')}.json").json(_Profile).user

    def _topic(self, topic_id: str) -> tuple[_Topic, Reply]:
        reply = self._get(f"t/{topic_id}.json", {"include_raw": 1})
        topic = reply.json(_Topic)
        if str(topic.id) != topic_id or not topic.post_stream.stream or not topic.post_stream.posts:
            raise Refused(f"Discourse does not list the posts of topic {topic_id}. Past 10,000, start a new topic.")
        return topic, reply

    def _thread(self, thread: ThreadId) -> tuple[_Topic, Reply]:
        topic, reply = self._topic(thread)
        if topic.archetype == _PRIVATE:
            raise Refused(f"Topic {thread} is a private message, not a public thread.")
        return topic, reply

    def _conversation(self, topic: _Topic) -> Conversation:
        if topic.archetype != _PRIVATE:
            raise NotFound(f"Topic {topic.id} is public.")
        users = [_account(user) for user in topic.details.allowed_users if str(user.id) != self.me.id]
        groups = [Account(f"group-{group.id}", f"@{group.name}") for group in topic.details.allowed_groups]
        return Conversation(ConversationId(str(topic.id)), topic.title, (*users, *groups))

    def _pages(self, topic: _Topic, first: Reply, conversation: Conversation | None) -> Iterator[Page]:
        stream, clock = topic.post_stream.stream or [], first.clock
        loaded = {post.get("id"): post for post in topic.post_stream.posts}
        # The queue shows an account only its own posts, which have no number yet.
        held = [Post("", 0, self.me, clock, each.raw, "markdown", "", own=True) for each in topic.pending_posts]
        for end in range(len(stream), 0, -topic.chunk_size):
            start = max(0, end - topic.chunk_size)
            serials = stream[start:end]
            if wanted := [each for each in serials if each not in loaded]:
                reply = self._get(f"t/{topic.id}/posts.json", {"post_ids[]": wanted, "include_raw": 1})
                loaded |= {post.get("id"): post for post in reply.json(_Chunk).post_stream.posts}
            if not loaded.keys() >= set(serials):
                raise TryLater("The topic changed while it was read.", 1)
            with first.understood():
                posts = [self._post(loaded[each], conversation) for each in serials if _is_shown(loaded[each])]
            yield Page(clock, start, len(stream), serials, posts, held, earlier=stream[:start])

    def _post(self, post: dict[str, Any], conversation: Conversation | None) -> Post:
        # Discourse cooks a post again to add previews and thumbnails, which would pass for an edit.
        read = replace(_read(post), text=post["raw"], markup="markdown")
        return self.post(read, post["id"], f"t/{read.id}", conversation)

    def _create(self, **fields: Any) -> _Created:
        reply = self._write("POST", "posts.json", **fields)
        created = reply.json(_Created)
        if created.id is not None:
            return created
        if created.action == "enqueued":
            raise HeldForApproval("Discourse holds the post for approval. Ask a moderator to approve it.")
        raise reply.puzzling()

    def _get(self, path: str, params: dict[str, Any] | None = None) -> Reply:
        return self._accepted(self.wire.get(path, params))

    def _write(self, method: str, path: str, **fields: Any) -> Reply:
        return self._stored(self.wire.write(method, path, json=fields))

    def _stored(self, reply: Reply) -> Reply:
        self._accepted(reply).json(dict[str, Any])  # a 200 that is not JSON came from something in front of Discourse
        return reply

    def _accepted(self, reply: Reply) -> Reply:
        if reply.status < 300:
            return reply
        said = self.wire.quote(" ".join(reply.json(_Created).errors)) if reply.is_json else ""
        if "consecutive replies" in said:
            raise CapReached("Discourse wants someone else to post in the thread first. Post anything there.", 60)
        raise reply.refusal("Discourse", said)


def _account(user: _User) -> Account:
    return Account(str(user.id), user.username)


def _title(subject: str) -> str:
    """A title may have one emoji, and on some sites none."""
    title = " ".join(_EMOJI.sub(" ", subject).split()).replace(" :", ":").lstrip(": ")
    return title if len(title) > 1 else "A message"


def _read(post: dict[str, Any]) -> Saved:
    return read_post({**post, "username": post.get("username") or ""})  # a deleted account leaves none


def _is_shown(post: dict[str, Any]) -> bool:
    return post["post_type"] != NOTICE and not _read(post).deleted
