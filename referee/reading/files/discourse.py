"""Discourse: a topic's JSON, its pages as a browser saves or prints them, and its raw text.

A post's id here is `topic/number`, as its link ends. The print view gives no other, and a number never shifts.
"""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from referee.errors import RefereeError
from referee.reading.files.html import address, attribute, body, found, outermost, stamp, words
from referee.reading.files.thread import Post
from referee.reading.message import INBOX, THREAD, Channel

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser as Page
    from selectolax.lexbor import LexborNode as Node

_CHANNELS: dict[str | None, Channel] = {"regular": THREAD, "private_message": INBOX}
NOTICE = 3  # the type of a post such as "closed this topic"
_WHISPER = 4
_RAW_HEADER = re.compile(r"(?:\A\s*|\n-{25}\n\n)(\S+) \| (\d{4}-[\d :-]+UTC) \| #(\d{1,9})\n\n")


class _Post(msgspec.Struct):
    topic_id: int
    post_number: int
    username: str
    created_at: str
    cooked: str
    user_id: int | None = None
    post_type: int = 1
    hidden: bool | None = None
    user_deleted: bool | None = None
    deleted_at: str | None = None


def read_json(topic: dict[str, Any]) -> list[Post]:
    """The answer to `/t/ID.json` or `/t/ID/posts.json`. Only the first says whether the topic is private."""
    posts = topic["post_stream"]["posts"]
    channel = _CHANNELS.get(topic.get("archetype"))
    return [read_post(post, channel) for post in posts if post.get("post_type") != NOTICE]


def read_post(fields: dict[str, Any], channel: Channel | None = None) -> Post:
    post = msgspec.convert(fields, _Post, strict=False)
    return Post(
        channel=channel,
        id=f"{post.topic_id}/{post.post_number}",
        number=post.post_number,
        author=post.username,
        account=str(post.user_id) if post.user_id else None,
        time=post.created_at,
        text=post.cooked,
        markup="html",
        deleted=bool(post.hidden or post.user_deleted or post.deleted_at or post.post_type == _WHISPER),
    )


def read_page(page: "Page") -> list[Post]:
    """The posts on screen when the page was saved. Failing those, the ones that it came with."""
    if nodes := outermost(page, ".topic-post article[id^=post_]"):
        private = "archetype-private_message" in attribute(page.body, "class").split()
        marked = page.css_first("#topic[data-topic-id], article[data-topic-id]")
        topic = attribute(marked, "data-topic-id") or _topic(page)
        return [_drawn(page, node, topic, INBOX if private else THREAD) for node in nodes]
    return _preloaded(page) or list(_printed(page))


def read_raw(text: str) -> list[Post]:
    """The text at `/raw/ID`. It does not name its topic, so its posts have no ids."""
    if not _RAW_HEADER.match(text):
        return []
    parts = _RAW_HEADER.split(text.rstrip().removesuffix("-" * 25) + "\n\n")[1:]
    return [
        Post(author=author, time=time, number=int(number), text=raw.strip(), markup="markdown", place=f"#{number}")
        for author, time, number, raw in zip(*(parts[start::4] for start in range(4)), strict=True)
    ]


def _drawn(page: "Page", node: "Node", topic: str, channel: Channel) -> Post:
    number = _number(attribute(node, "id"))
    # Replies can be opened above and below a post. They are laid out alike, but are other people's.
    for replies in node.css(".embedded-posts"):
        replies.decompose()
    name = node.css_first(".topic-meta-data [data-user-card]")
    milliseconds = found(r"^(\d{13})$", attribute(node.css_first(".post-date [data-time]"), "data-time"))
    flags = set(attribute(node.parent, "class").split())
    return Post(
        channel=channel,
        id=f"{topic}/{number}",
        number=number,
        author=attribute(name, "data-user-card") or words(node.css_first(".topic-meta-data .username")),
        account=attribute(node, "data-user-id") or None,
        time=stamp(int(milliseconds) / 1000) if milliseconds else "",
        text=body(node.css_first(".cooked"), str(number)),
        markup="html",
        url=address(page, f"/t/{topic}/{number}"),
        deleted=bool(flags & {"deleted", "whisper", "post-hidden", "post--hidden"}),
    )


def _preloaded(page: "Page") -> list[Post]:
    node = page.css_first("#data-preloaded")
    if node is None:
        return []
    store = json.loads(attribute(node, "data-preloaded") or node.text() or "{}")
    topics = (json.loads(value) for key, value in store.items() if re.fullmatch(r"topic_\d+", key))
    return [post for topic in topics for post in read_json(topic)]


def _printed(page: "Page") -> Iterator[Post]:
    nodes = outermost(page, ".crawler-post")
    topic = _topic(page) if nodes else ""
    for node in nodes:
        meta = node.css_first(".crawler-post-meta")
        if meta is None:
            continue  # the links to the next and previous pages
        number = _number(attribute(node, "id") or words(meta.css_first("[itemprop=position]")))
        key = f"{topic}/{number}"
        yield Post(
            id=key,
            number=number,
            author=words(meta.css_first(".creator [itemprop=name]")),
            time=_published(meta),
            text=body(node.css_first(".post"), str(number)),
            markup="html",
            url=address(page, f"/t/{key}"),
        )


def _published(meta: "Node") -> str:
    """On some versions, an edited post shows when it was edited, and gives when it was made only to machines."""
    node = meta.css_first("[itemprop=datePublished]") or meta.css_first("time:not([itemprop=dateModified])")
    return attribute(node, "datetime") or attribute(node, "content")


def _number(text: str) -> int:
    return int(text.removeprefix("post_").lstrip("#"))


def _topic(page: "Page") -> str:
    for link in page.css("link[rel=canonical], meta[property='og:url'], #topic-title h1 a"):
        if topic := found(r"/t/[^/]+/(\d+)", attribute(link, "href") or attribute(link, "content")):
            return topic
    raise RefereeError("it does not say which Discourse topic it is. Save the whole page.")
