"""Files of posts and private messages, in the forms that GMs have them. See docs/reference/input.md."""

from referee.errors import RefereeError
from referee.reading.files.archive import read_archive
from referee.reading.files.thread import Defaults, Post, Thread, join
from referee.reading.message import Message

__all__ = ["MAX_BYTES", "Defaults", "Post", "Thread", "join", "read_messages", "read_thread"]

MAX_BYTES = 200_000_000


def read_thread(text: str, source: str, defaults: Defaults) -> Thread:
    """Read a file in any format, and put its messages in order. `source` is its name, for errors."""
    thread = read_archive(text, defaults)
    if thread is None:
        from referee.reading.files.formats import read_any  # the fast path needs none of it

        try:
            thread = read_any(text, defaults)
        except RefereeError as error:
            raise RefereeError(f"{source}: {error}") from error
    return thread


def read_messages(text: str, source: str, defaults: Defaults) -> list[Message]:
    return read_thread(text, source, defaults).messages
