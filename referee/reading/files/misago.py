"""The JSON of Misago's API."""

import json
from typing import Any

import msgspec

from referee.errors import RefereeError
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD


class _Poster(msgspec.Struct):
    id: int


class _Post(msgspec.Struct):
    id: int
    poster_name: str
    posted_on: str
    content: str | None
    poster: _Poster | None = None
    api: dict[str, str | None] = {}
    is_hidden: bool = False
    is_unapproved: bool = False


def read_json(answer: dict[str, Any]) -> list[Post]:
    """A thread with its `post_set`, or a page of posts alone. Events, such as a lock, are no posts."""
    return [read_post(post) for post in answer.get("post_set", answer)["results"] if not post.get("is_event")]


def read_page(html: str) -> list[Post]:
    """A thread's page carries the same JSON, for its own script."""
    try:
        start = html.rindex("misago.init(") + len("misago.init(")
        return read_json(json.JSONDecoder().raw_decode(html, start)[0]["POSTS"])
    except (ValueError, LookupError, TypeError):
        raise RefereeError("it shows no posts of a Misago thread.") from None


def read_post(fields: dict[str, Any]) -> Post:
    post = msgspec.convert(fields, _Post, strict=False)
    route = post.api.get("index") or ""
    return Post(
        channel=INBOX if "/private-threads/" in route else THREAD if route else None,
        id=str(post.id),
        author=post.poster_name,
        account=str(post.poster.id) if post.poster else None,
        time=post.posted_on,
        text=post.content or "",
        markup="html",
        deleted=post.is_hidden or post.is_unapproved,
    )
