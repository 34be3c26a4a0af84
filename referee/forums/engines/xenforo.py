"""XenForo 2, through its REST API.

Its code is closed, so these are assumed: the length limit, the error codes for flooding, for too many recipients and
for a page past the end, the encoding of `recipient_ids[]`, and how a moderator is shown deleted posts.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from referee.forums.engine import Engine, ListedConversation, Listing, Page, backwards, needs, numeric
from referee.forums.engines import ordinary
from referee.forums.engines.ordinary import ChatTooLarge, FloodLimit
from referee.forums.errors import ConversationUnusable, HeldForApproval, LoginRefused, Refused
from referee.forums.posts import Account, Conversation, ConversationId, Finding, Limits, Post, Sent, ThreadId
from referee.forums.settings import Secret
from referee.forums.wire import Reply, Wire
from referee.reading.files.html import stamp
from referee.reading.files.xenforo import read_post
from referee.reading.names import account

_SCOPES = ("thread:read", "thread:write", "conversation:read", "conversation:write", "user:read")
_FLOOD = "must_wait_x_seconds_before_performing_this_action"
_TO_LOCK = '"Lock / unlock threads" and "Manage any thread"'
_Shape = TypeVar("_Shape")


class _User(Struct):
    user_id: int
    username: str
    is_moderator: bool = False


class _Pagination(Struct):
    last_page: int
    per_page: int
    total: int


class _Conversation(Struct):
    conversation_id: int
    title: str
    user_id: int  # its starter, who may be missing from the recipients
    username: str
    recipients: dict[str, str] | list[str]  # PHP writes an empty table as a list
    last_message_id: int
    last_message_date: int
    reply_count: int
    can_reply: bool = False
    can_invite: bool = True


class _Paged(Struct):
    pagination: _Pagination
    posts: list[dict[str, Any]] = []
    messages: list[dict[str, Any]] = []
    conversations: list[_Conversation] = []


class _Thread(Struct):
    discussion_open: bool
    can_reply: bool = False
    can_edit: bool = True


class _WithThread(Struct):
    thread: _Thread


class _WithFirstPost(_WithThread):
    first_post: dict[str, Any]


class _Stored(Struct):
    post_id: int
    message_state: str


class _WithPost(Struct):
    post: _Stored


class _WithMessage(Struct):
    message: dict[str, Any]


class _WithConversation(Struct):
    conversation: _Conversation


class _Me(Struct):
    me: _User


class _Found(Struct):
    exact: _User | None = None


class _Key(Struct):
    allow_all_scopes: bool = False
    scopes: dict[str, Any] | list[str] = []


class _Index(Struct):
    key: _Key


class _Error(Struct):
    code: str
    message: str = ""
    params: dict[str, Any] | list[Any] = []


class _Errors(Struct):
    errors: list[_Error] = []


class XenForo(Engine):
    limits = Limits(
        "bbcode", 10_000, 100, gap=0.5, adds_members=True, removes_members=False, literal="[PLAIN]{}[/PLAIN]"
    )
    folders = sent_folders = ("conversations",)

    def __init__(self, wire: Wire, name: str, secret: Secret) -> None:
        super().__init__(wire, name, secret)
        # Most letters open a conversation that is never answered. Those are read once, and not at every full reading.
        self._as_opened: dict[str, Page] = {}
        self._answered: set[str] = set()

    def log_in(self) -> Account:
        self.wire.client.headers.update({b"XF-Api-Key": self.secret.reveal().strip().encode()})
        try:
            me = self._get("me/").json(_Me).me
        except Refused as error:
            raise LoginRefused(f"XenForo does not take this API key. {error}") from None
        if not me.user_id or account(me.username) != account(self.name):
            raise LoginRefused(f'This is not a user key for "{self.name}". Make one under Setup, API keys.')
        return Account(str(me.user_id), me.username)

    def account(self, name: str) -> Account | None:
        user = self._get("users/find-name", username=name).json(_Found).exact
        return Account(str(user.user_id), user.username) if user else None

    def thread_pages(self, thread: ThreadId, guess: int) -> Iterator[Page]:
        return backwards(lambda number: self._page(f"threads/{thread}/posts", number, None), guess)

    def private_pages(self, key: str, guess: int) -> Iterator[Page]:
        if key in self._as_opened and key not in self._answered:
            yield self._as_opened[key]
            return
        conversation = self._conversation(self._get(f"conversations/{key}/").json(_WithConversation).conversation)
        for page in backwards(lambda number: self._page(f"conversations/{key}/messages", number, conversation), guess):
            if page.total == 1 and all(post.own for post in page.posts):
                self._as_opened[key] = page
            yield page

    def first_post(self, thread: ThreadId) -> Post:
        reply = self._get(f"threads/{thread}/", with_first_post=1)
        with reply.understood():
            return self._post(reply.json(_WithFirstPost).first_post, None)

    def listing(self, folder: str, start: int) -> Listing:
        reply = self._get("conversations/", page=start + 1)
        paged = reply.json(_Paged)
        self._answered.update(str(each.conversation_id) for each in paged.conversations if each.reply_count)
        entries = [
            ListedConversation(
                str(each.conversation_id),
                (each.last_message_id, each.reply_count),
                stamp(each.last_message_date),
                unanswered=str(each.user_id) == self.me.id and not each.reply_count,
            )
            for each in paged.conversations
        ]
        return Listing(reply.clock, entries, start + 1 if start + 1 < paged.pagination.last_page else None)

    def conversation(self, conversation: ConversationId) -> Conversation:
        found = self._get(f"conversations/{numeric(conversation)}/").json(_WithConversation).conversation
        if not found.can_reply:
            raise ConversationUnusable(f"Conversation {conversation} is closed.")
        return self._conversation(found)

    def reply(self, thread: ThreadId, text: str) -> Sent:
        number = self._store("posts/", thread_id=thread, message=text)
        return Sent(str(number), self.wire.url(f"index.php?posts/{number}/"))

    def edit(self, post: Post, thread: ThreadId, text: str) -> None:
        self._store(f"posts/{post.serial}/", message=text)

    def lock(self, thread: ThreadId, locked: bool) -> None:
        try:
            after = self._write(f"threads/{thread}/", _WithThread, discussion_open=int(not locked)).thread
        except Refused as error:
            raise type(error)(f"{error} To lock it, the account needs {_TO_LOCK}.") from None
        if after.discussion_open == locked:
            raise Refused(f"XenForo left the thread as it was. The account needs {_TO_LOCK}.")

    def open_conversation(self, members: Sequence[Account], subject: str, text: str) -> ConversationId:
        fields = {"recipient_ids[]": [member.id for member in members], "conversation_open": 1, "open_invite": 0}
        opened = self._write("conversations/", _WithConversation, title=subject, message=text, **fields)
        return ConversationId(str(opened.conversation.conversation_id))

    def continue_conversation(self, conversation: Conversation, subject: str, text: str) -> None:
        self._write("conversation-messages/", _WithMessage, conversation_id=conversation.id, message=text)

    def add_member(self, conversation: ConversationId, member: Account) -> None:
        if not self._get(f"conversations/{conversation}/").json(_WithConversation).conversation.can_invite:
            raise ChatTooLarge("XenForo lets the account invite no one else to this conversation.")
        self._write(f"conversations/{conversation}/invite", _Errors, **{"recipient_ids[]": member.id})

    def permissions(self, thread: ThreadId) -> Iterator[Finding]:
        key, me = self._get("index/").json(_Index).key, self._get("me/").json(_Me).me
        reply = self._get(f"threads/{thread}/", with_first_post=1)
        found = reply.json(_WithFirstPost)
        with reply.understood():
            first = self._post(found.first_post, None)
        lacking = [] if key.allow_all_scopes else [scope for scope in _SCOPES if scope not in key.scopes]
        yield needs("key", not lacking, f"Ask whoever made the API key to give it the scopes {', '.join(lacking)}.")
        yield ordinary.posting(found.thread.can_reply)
        # The API shows none of the permissions behind these, so being a moderator stands in for them.
        yield ordinary.editing(first, editable=found.first_post.get("can_edit"), for_good=me.is_moderator)
        right = f'make "{me.username}" a moderator of this forum, with {_TO_LOCK}'
        yield ordinary.locking(me.is_moderator and found.thread.can_edit, right)  # a lock is an edit of the thread
        yield ordinary.flood_limits(me.is_moderator, 30)
        yield ordinary.group_chats(me.is_moderator, "only a few people, usually five,")
        if not lacking:
            self.listing("conversations", 0)
        yield needs("private messages", not lacking, "The key needs the scopes for conversations.")

    def _page(self, path: str, number: int, conversation: Conversation | None) -> tuple[Page, int]:
        reply = self._get(path, page=number)
        paged = reply.json(_Paged)
        messages, pagination = paged.messages if conversation else paged.posts, paged.pagination
        # A moderator is shown deleted and waiting posts too, but they take up no place in the paging.
        with reply.understood():
            posts = [self._post(each, conversation) for each in messages if not read_post(each).deleted]
            held = [self._post(each, conversation) for each in messages if each.get("message_state") == "moderated"]
        offset = (number - 1) * pagination.per_page
        page = Page(reply.clock, offset, pagination.total, [post.serial for post in posts], posts, held)
        return page, pagination.last_page

    def _conversation(self, found: _Conversation) -> Conversation:
        names = {str(found.user_id): found.username, **(found.recipients if isinstance(found.recipients, dict) else {})}
        members = tuple(Account(user_id, name) for user_id, name in names.items() if user_id != self.me.id)
        return Conversation(ConversationId(str(found.conversation_id)), found.title, members)

    def _post(self, message: dict[str, Any], conversation: Conversation | None) -> Post:
        # The name on a message is brought up to date only some time after a rename.
        read = read_post({**message, "username": (message.get("User") or message)["username"]})
        path = f"index.php?{'conversations/messages' if conversation else 'posts'}/{read.id}/"
        return self.post(read, int(read.id or ""), path, conversation)

    def _store(self, path: str, **fields: Any) -> int:
        post = self._write(path, _WithPost, **fields).post
        if post.message_state != "visible":
            raise HeldForApproval("XenForo holds it for approval. Ask a moderator to approve it.")
        return post.post_id

    def _get(self, path: str, **params: Any) -> Reply:
        return self._accepted(self.wire.get(f"api/{path}", params))

    def _write(self, path: str, shape: type[_Shape], **fields: Any) -> _Shape:
        return self._accepted(self.wire.write("POST", f"api/{path}", data=fields)).json(shape)

    def _accepted(self, reply: Reply) -> Reply:
        errors = reply.json(_Errors).errors if reply.is_json else []
        if reply.status < 300 and not errors:
            return reply
        if flood := next((error for error in errors if error.code == _FLOOD), None):
            wait = str(flood.params.get("count", "")) if isinstance(flood.params, dict) else ""
            raise FloodLimit("XenForo's flood limit applies.", int(wait) if wait.isdecimal() else 30)
        said = self.wire.quote(" ".join(error.message or error.code for error in errors))
        if any("number_of_recipients" in error.code for error in errors):
            raise ChatTooLarge(f"XenForo says: {said}")
        raise reply.refusal("XenForo", said, missing=any(error.code == "invalid_page" for error in errors))
