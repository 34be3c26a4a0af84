"""The fast path for a thread in the plainest JSON. Whatever it declines, the general reader takes."""

from datetime import datetime
from typing import Annotated

import msgspec

from referee.reading.files.thread import MAX_POSTS, Defaults, Thread
from referee.reading.message import THREAD, Message
from referee.reading.names import MAX_NAME


class _Post(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    number: Annotated[int, msgspec.Meta(ge=0, lt=10**9)]
    author: str
    time: Annotated[str, msgspec.Meta(min_length=16)]
    html: str


class _Archive(msgspec.Struct, forbid_unknown_fields=True):
    posts: Annotated[list[_Post], msgspec.Meta(max_length=MAX_POSTS)]
    players: list[list[str]]


_DECODER = msgspec.json.Decoder(_Archive)


def read_archive(text: str, defaults: Defaults) -> Thread | None:
    if not defaults.counting or defaults.channel != THREAD or str(defaults.zone) != "UTC":
        return None
    moment = datetime.fromisoformat
    try:
        archive = _DECODER.decode(text)
        messages = [
            Message(THREAD, post.author, post.html.strip(), "html", str(post.number), moment(post.time + "Z"))
            for post in archive.posts
        ]
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return None
    numbers = [post.number for post in archive.posts]
    names = {post.author for post in archive.posts}.union(*archive.players)
    tidy = all(
        0 < len(name) <= MAX_NAME and name.isprintable() and name == " ".join(name.split()) for name in names
    ) and all(archive.players)
    return Thread(messages, archive.players) if tidy and numbers == sorted(set(numbers)) else None
