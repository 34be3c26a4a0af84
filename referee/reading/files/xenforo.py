"""The JSON of XenForo's API."""

from typing import Any

import msgspec

from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD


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
