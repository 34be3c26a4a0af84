"""The JSON of Misago's API."""

from typing import Any

from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD


def read_json(answer: dict[str, Any]) -> list[Post]:
    """A thread with its `post_set`, or a page of posts alone. Events, such as a lock, are no posts."""
    return [read_post(post) for post in answer.get("post_set", answer)["results"] if not post.get("is_event")]


def read_post(post: dict[str, Any]) -> Post:
    route = post.get("api", {}).get("index", "")
    poster = post.get("poster")
    return Post(
        channel=INBOX if "/private-threads/" in route else THREAD if route else None,
        id=str(post["id"]),
        author=post["poster_name"],
        account=str(poster["id"]) if poster else None,
        time=post["posted_on"],
        text=post["content"] or "",
        markup="html",
        deleted=bool(post.get("is_hidden") or post.get("is_unapproved")),
    )
