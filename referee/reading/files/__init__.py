"""Files of posts and private messages, in the forms that GMs have them. See docs/input.md."""

from referee.reading.files import rows
from referee.reading.files.archive import read_archive
from referee.reading.files.thread import Defaults, Thread, join
from referee.reading.message import Message

__all__ = ["MAX_BYTES", "Defaults", "Thread", "join", "read_messages", "read_thread"]

MAX_BYTES = 200_000_000


def read_thread(text: str, source: str, defaults: Defaults) -> Thread:
    """Read a file in any format. `source` is its name, for errors."""
    return read_archive(text, defaults) or Thread(rows.read_messages(text, source, defaults))


def read_messages(text: str, source: str, defaults: Defaults) -> list[Message]:
    return read_thread(text, source, defaults).messages
