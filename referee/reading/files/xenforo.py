"""Pages of XenForo 1 and 2, and the JSON of its API."""

from typing import TYPE_CHECKING, Any

import msgspec

from referee.reading.files.html import address, attribute, body, found, outermost, shown_number, stamp, words
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD

if TYPE_CHECKING:
    from datetime import datetime

    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

_MESSAGES = (
    "article.message--post, article.message--article, article.message--conversationMessage, "
    "li.message[id^=post-], li.message[id^=message-]"
)
_PERMALINKS = ".message-attribution-opposite a, a.message-attribution-gadget, a.postNumber"
_NOTICES = ".messageNotice--deleted, .messageNotice--moderated"


class _Post(msgspec.Struct):
    username: str
    message: str
    post_id: int | None = None
    post_date: int | str | None = None
    message_id: int | None = None
    message_date: int | str | None = None
    position: int | None = None
    user_id: int | None = None
    message_state: str = "visible"
    view_url: str | None = None


def read_page(page: "Page") -> list[Post]:
    """The posts of a thread page, or the messages of a conversation."""
    return [_post(page, node) for node in outermost(page, _MESSAGES)]


def read_json(answer: dict[str, Any]) -> list[Post]:
    """The answer to `/threads/ID/posts` or `/conversations/ID/messages`."""
    return [read_post(post) for post in answer.get("posts", answer.get("messages", []))]


def read_post(fields: dict[str, Any]) -> Post:
    """One post, or one message of a conversation."""
    post = msgspec.convert(fields, _Post, strict=False)
    key, time = post.post_id or post.message_id, post.post_date or post.message_date
    if key is None or time is None:
        raise ValueError("a post has no id or no date")
    return Post(
        channel=THREAD if post.post_id else INBOX,
        id=str(key),
        number=None if post.position is None else post.position + 1,
        author=post.username,
        account=str(post.user_id) if post.user_id else None,
        time=str(time),
        text=post.message,
        markup="bbcode",
        url=post.view_url,
        deleted=post.message_state != "visible",
    )


def _post(page: "Page", node: "Node") -> Post:
    classes = attribute(node, "class").split()
    private = "message--conversationMessage" in classes or attribute(node, "id").startswith("message-")
    anchor = attribute(node.css_first("[id^=convMessage-]"), "id") if private else ""
    key = found(r"-(\d+)$", anchor or attribute(node, "data-content") or attribute(node, "id"))
    deleted = bool({"message--deleted", "deleted"} & set(classes)) or node.css_first(_NOTICES) is not None
    text = node.css_first(".message-body .bbWrapper") or node.css_first(".messageText, .bbWrapper")
    link = next((link for link in node.css(_PERMALINKS) if words(link).startswith("#")), None)
    return Post(
        channel=INBOX if private else THREAD,
        id=key,
        number=None if private else shown_number(words(link)),
        author=attribute(node, "data-author") or words(node.css_first(".message-name")),
        account=attribute(node.css_first(".message-name [data-user-id]"), "data-user-id") or None,
        time=_time(node),
        text="" if deleted and text is None else body(text, key),
        markup="html",
        url=address(page, attribute(link, "href")) if link else None,
        deleted=deleted,
    )


def _time(node: "Node") -> "datetime | str | None":
    """The time in the post's own heading: the profile beside it and an edit note below have theirs."""
    shown = node.css_first(".message-attribution time, .message-attribution-main time, .messageMeta .DateTime")
    if seconds := found(r"^(\d{9,10})$", attribute(shown, "data-timestamp") or attribute(shown, "data-time")):
        return stamp(int(seconds))
    return attribute(shown, "datetime") or attribute(shown, "title") or words(shown) or None
