"""phpBB 3.3, which has no API: this reads its pages and fills in its forms.

It has no conversations either. Each PM stands alone, and a conversation's id is its members' ids joined by "+".
"""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.forums.engine import Engine, ListedConversation, Listing, LoggedOut, Page, needs, numeric, wants
from referee.forums.engines import ordinary
from referee.forums.engines.ordinary import ChatTooLarge, FloodLimit
from referee.forums.engines.phpbb_pages import Form, Screen
from referee.forums.errors import ForumError, HeldForApproval, LoginRefused, NotFound, Refused, TryLater
from referee.forums.posts import Account, Conversation, ConversationId, Finding, Limits, Post, Sent, ThreadId
from referee.forums.wire import Reply
from referee.reading.files.html import attribute, found, stamp, words
from referee.reading.files.layouts import read_page
from referee.reading.files.thread import Post as Saved

_PAST_THE_END = 10**9  # phpBB answers with the last page
_COMPOSE = "ucp.php?i=pm&mode=compose"
_SEND = {"post": "Submit", "disable_smilies": "on"}
_QUOTED_TIME = r"""^\[quote=(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\S+)(?: msg_id=\d+)? time=(\d+)"""
# These two pass by themselves, and only their words tell them from the refusals that do not.
_PASSING = {"so soon after your last": (FloodLimit, 15), "form was invalid": (TryLater, 2)}
_MAKE_ROOM = "Log in as the account and delete its oldest PMs: the game keeps its own copy of those that it has read."
_KEEP_ROOM = "To keep it from filling, have the game delete each PM once it has recorded it."


class PhpBB(Engine):
    limits = Limits(
        "bbcode",
        longest=60_000,
        longest_subject=60,
        gap=0.5,
        adds_members=False,
        removes_members=False,
        has_conversations=False,
        inbox_fills=True,
    )
    folders = ("inbox",)
    sent_folders = ("outbox", "sentbox")  # in the order that a message passes through them

    def log_in(self) -> Account:
        self.wire.client.cookies.clear()
        page = Screen(self.wire.get("ucp.php?mode=login"))
        if (form := page.form("login")) is None:
            raise page.reply.puzzling()
        time.sleep(self.wire.pace.typing)
        fields = {**form.fields, "username": self.name, "password": self.secret.reveal(), "login": "Login"}
        answer = Screen(self.wire.ask("ucp.php?mode=login", data=fields))
        if answer.reply.status // 100 != 3:
            refusal = self._refusal(answer)
            raise LoginRefused(f'"{self.name}" cannot log in. {refusal}') if isinstance(refusal, Refused) else refusal
        home = Screen(self.wire.get("index.php"))
        if not home.viewer.id:
            raise LoginRefused("phpBB keeps no login. Check the address, and give the account the prosilver style.")
        return home.viewer

    def account(self, name: str) -> Account | None:
        page = self._addressed({"username_list": name})
        if not (members := page.accounts(".recipients")) and "not exist" not in page.complaint:
            raise self._refusal(page)
        return members[0] if len(members) == 1 else None

    def thread_pages(self, thread: ThreadId, guess: int) -> Iterator[Page]:
        screen = self._topic(thread, _PAST_THE_END)
        page = self._page(screen, None)
        yield page
        if page.offset:
            with screen.reply.understood():
                size = page.offset // max(1, screen.page_number - 1)
            for start in range(page.offset - size, -size, -size):
                yield self._page(self._topic(thread, max(0, start)), max(0, start))

    def first_post(self, thread: ThreadId) -> Post:
        return self._page(self._topic(thread, 0), 0).first

    def listing(self, folder: str, start: int) -> Listing:
        page = self._folder(folder, start)
        if page.has(".notice a[href*=release]"):
            full = "The account's inbox is full, and phpBB is holding back new PMs."
            raise Refused(f"{full} {_MAKE_ROOM} {_KEEP_ROOM}")
        links = (attribute(link, "href") for link in page.html.css(".pmlist a.topictitle[href*='mode=view']"))
        entries = [ListedConversation(key, "", None) for link in links if (key := found(r"[?&]p=(\d+)", link))]
        # PMs of one second are listed in no fixed order, so pages that merely touched could both leave one out.
        more = start + max(1, len(entries) // 3) if page.has(".action-bar .pagination a[rel=next]") else None
        return Listing(page.reply.clock, entries, more)

    def is_pruned(self, folder: str) -> bool:
        return folder == "sentbox" and (self._folder(folder, 0).percent_full or 0) >= 100

    def private_pages(self, key: str, guess: int) -> Iterator[Page]:
        page = self._get("ucp.php", i="pm", mode="view", p=key)
        if not page.has(".post.pm"):
            raise NotFound(f"PM {key} cannot be read. {self._refusal(page)}")
        [read] = _read(page)
        if not read.account:
            raise NotFound(f"PM {key} is from an account that has been deleted.")
        # The page shows the time to the minute, in the account's own zone and language. Its quote has the second.
        quote = self._form(f"{_COMPOSE}&action=quote&p={key}").fields.get("message", "")
        if not (seconds := found(_QUOTED_TIME, quote)):
            raise Refused("phpBB does not give the time of a PM. Allow BBCode in private messages.")
        conversation = self._conversation(page.accounts(".post.pm .author"), words(page.html.css_first(".post.pm h3")))
        path = f"ucp.php?i=pm&mode=view&p={key}"
        post = self.post(replace(read, time=stamp(int(seconds))), int(key), path, conversation)
        yield Page(page.reply.clock, 0, 1, [post.serial], [post])

    def conversation(self, conversation: ConversationId) -> Conversation:
        page = self._addressed(_addresses([numeric(each) for each in conversation.split("+")]))
        return self._conversation(page.accounts(".recipients"), "")

    def reply(self, thread: ThreadId, text: str) -> Sent:
        # With no id of the latest post, phpBB does not hand the form back each time that someone else posts first.
        number = self._post(f"posting.php?mode=reply&t={thread}", message=text, topic_cur_post_id="")
        return Sent(number, self.wire.url(_post_path(number)))

    def edit(self, post: Post, thread: ThreadId, text: str) -> None:
        self._post(f"posting.php?mode=edit&p={post.serial}", message=text)

    def lock(self, thread: ThreadId, locked: bool) -> None:
        page = self._topic(thread, 0)
        if not page.may_lock_and_unlock:
            raise Refused("The account cannot lock and unlock this topic. Only a moderator can.")
        if link := page.link(f"#quickmod a[href*='action={'lock' if locked else 'unlock'}']"):
            answer = self._submit(self._form(link, "confirm"), confirm="Yes")
            if not answer.moves_on_to:
                raise self._refusal(answer)

    def open_conversation(self, members: Sequence[Account], subject: str, text: str) -> ConversationId:
        fields = _addresses([member.id for member in members])
        answer = self._submit(self._form(_COMPOSE), subject=subject, message=text, **fields, **_SEND)
        if "mode=view" not in answer.moves_on_to:
            raise self._refusal(answer)
        return self._conversation(members, subject).id

    def continue_conversation(self, conversation: Conversation, subject: str, text: str) -> None:
        self.open_conversation(conversation.members, subject, text)

    def delete_private(self, posts: Sequence[Post]) -> None:
        marked = {f"marked_msg_id[{place}]": str(post.serial) for place, post in enumerate(posts)}
        fields = {**marked, "cur_folder_id": "0", "mark_option": "delete_marked", "submit_mark": "Go"}
        question = self._screen(self.wire.ask("ucp.php?i=pm&folder=inbox", data=fields))
        if (form := question.form("confirm")) is None:
            raise self._refusal(question)
        if not (answer := self._submit(form, confirm="Yes")).moves_on_to:
            raise self._refusal(answer)

    def permissions(self, thread: ThreadId) -> Iterator[Finding]:
        moderator, first = self._topic(thread, 0).may_lock_and_unlock, self.first_post(thread)
        yield ordinary.posting(self._get(f"posting.php?mode=reply&t={thread}").form("postform"))
        # phpBB does not show a time limit on edits. A new board has none.
        editable = self._get(f"posting.php?mode=edit&p={first.serial}").form("postform")
        yield ordinary.editing(first, editable=editable, for_good=True)
        yield ordinary.locking(moderator, "make the account a moderator of this forum")
        compose = self._get(_COMPOSE)
        advice = (
            "The account may not send PMs. A new one usually may once a moderator has approved its first three posts. "
            'Log in as it and make those, or ask the forum\'s staff to take it out of "Newly registered users".'
        )
        yield needs("private messages", compose.form("postform"), advice)
        # phpBB shows neither of these limits, so being a moderator stands in for being free of them.
        yield ordinary.flood_limits(moderator, 18)
        one_only = compose.has("input#username_list")  # the form for several has a text area instead
        yield ordinary.group_chats(moderator, "only one person" if one_only else "only a few people, usually five,")
        full = self._folder("inbox", 0).percent_full
        advice = (
            f"The account's inbox has a limit, and is {full}% full. When it is full, you are told, and orders wait. "
            f"{_KEEP_ROOM} Or ask the forum's staff to lift the limit."
        )
        yield wants("inbox", full is None, advice)

    def _topic(self, thread: ThreadId, start: int) -> Screen:
        page = self._get("viewtopic.php", t=thread, start=start, st=0, sk="t", sd="a")
        if not page.has("div.post[id]"):
            raise self._refusal(page)
        return page

    def _page(self, screen: Screen, offset: int | None) -> Page:
        """With no offset, it is the last page."""
        with screen.reply.understood():
            entries = [(self.post(r, int(r.id or ""), _post_path(r.id), None), r.deleted) for r in _read(screen)]
            waiting = {post.id for post, _ in entries if screen.has(f"#p{post.id} .post-notice.unapproved")}
            posts = [post for post, deleted in entries if not deleted and post.id not in waiting]
            held = [post for post, _ in entries if post.id in waiting]
            offset = max(0, screen.total - len(entries)) if offset is None else offset
            return Page(screen.reply.clock, offset, screen.total, [post.serial for post, _ in entries], posts, held)

    def _folder(self, folder: str, start: int) -> Screen:
        # `release` lets in the PMs that a full inbox held back, once there is room.
        page = self._get("ucp.php", i="pm", folder=folder, start=start, st=0, sk="t", sd="d", release=1)
        if not page.has("form#viewfolder"):
            raise self._refusal(page)
        return page

    def _addressed(self, fields: dict[str, str]) -> Screen:
        """The PM form after its "Add" button, which sends nothing."""
        return self._screen(self.wire.ask(f"{_COMPOSE}&action=post", data={**fields, "add_to": "Add"}))

    def _conversation(self, everyone: Sequence[Account], subject: str) -> Conversation:
        others = {member.id: member for member in everyone if member.id != self.me.id}
        return Conversation(ConversationId("+".join(sorted(others))), subject, tuple(others.values()))

    def _post(self, path: str, **fields: str) -> str:
        answer = self._submit(self._form(path), **fields, **_SEND)
        if number := found(r"viewtopic\.php\?(?:.*&)?p=(\d+)", answer.reply.headers.get("location", "")):
            return number
        if answer.moves_on_to:
            raise HeldForApproval("phpBB holds the post for approval. Ask a moderator to approve it.")
        if answer.form("postform") and not answer.complaint:
            raise TryLater("The topic changed while the form was open, so phpBB handed it back.", 1)
        raise self._refusal(answer)

    def _form(self, path: str, name: str = "postform") -> Form:
        page = self._get(path)
        if (form := page.form(name)) is None:
            raise self._refusal(page)
        return form

    def _submit(self, form: Form, **fields: str) -> Screen:
        time.sleep(self.wire.pace.typing)
        reply = self.wire.write("POST", form.action, data=form.fields | fields)
        return Screen(reply) if reply.status // 100 == 3 else self._screen(reply)

    def _get(self, path: str, **params: Any) -> Screen:
        return self._screen(self.wire.get(path, params))

    def _screen(self, reply: Reply) -> Screen:
        page = Screen(reply)
        if not page.is_phpbb:
            raise reply.puzzling()
        if not page.is_logged_in:
            raise LoggedOut
        return page

    def _refusal(self, page: Screen) -> ForumError:
        if not (said := self.wire.quote(page.complaint)):
            return page.reply.puzzling()
        for phrase, (kind, wait) in _PASSING.items():
            if phrase in said:
                return kind(f"phpBB says: {said}", wait)
        if "too many recipients" in said:
            return ChatTooLarge(f"phpBB says: {said}")
        return (NotFound if page.reply.status == 404 else Refused)(f"phpBB says: {said}")


def _read(page: Screen) -> list[Saved]:
    try:
        return [post for post in read_page(page.html, "phpBB") if post.id]
    except RefereeError as error:
        raise Refused(f"Give the account the prosilver style. In this one, {error}") from None


def _addresses(ids: Sequence[str]) -> dict[str, str]:
    return {f"address_list[u][{each}]": "to" for each in ids}


def _post_path(number: str | None) -> str:
    return f"viewtopic.php?p={number}#p{number}"
