"""The fast path for a thread in the plainest JSON. Whatever it declines, the general reader takes."""

from datetime import datetime

import msgspec

from referee.reading.files.thread import Defaults, Thread
from referee.reading.message import THREAD, Message


class _Post(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    number: int
    author: str
    time: str
    html: str


class _Archive(msgspec.Struct):
    posts: list[_Post]
    players: list[list[str]]


_DECODER = msgspec.json.Decoder(_Archive)


def read_archive(text: str, defaults: Defaults) -> Thread | None:
    if defaults.channel != THREAD or str(defaults.zone) != "UTC":
        return None
    moment = datetime.fromisoformat
    try:
        archive = _DECODER.decode(text)
        messages = [
            Message(THREAD, post.author, post.html, "html", str(post.number), moment(post.time + "Z"))
            for post in archive.posts
        ]
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return None
    return Thread(messages, archive.players)
