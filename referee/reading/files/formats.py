"""Tells a file's format from what it holds, as its name says little."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.reading.files import copied, discourse, pages, records, spreadsheet, typed
from referee.reading.files.messages import for_counting, messages_of
from referee.reading.files.thread import Defaults, Post, Thread, in_order, within_limit
from referee.reading.message import INBOX, THREAD
from referee.reading.text import unfenced

MAX_LINES = 1_000_000
_JSON = re.compile(r"""\s*+(?:(?://|#).*\n\s*+)?(?:\{\s*(?:["'“}]|$)|\[\s*(?:[\[\]{"]|$))""")


def read_any(text: str, defaults: Defaults) -> Thread:
    text = unfenced(pages.unpacked(text))
    players: Sequence[Sequence[str]] = ()
    posts: Iterable[Post]
    if _JSON.match(text):
        values = records.read_values(text)
        players = records.listed_players(values)
        posts = _from_forum(lambda: records.forum_posts(values), defaults) or records.listed_posts(
            values, defaults.columns
        )
    elif pages.is_page(text):
        posts = _from_forum(lambda: pages.read_page(text), defaults)
    else:
        posts = _from_text(text, defaults)
    messages = messages_of(within_limit(posts), defaults)
    return Thread(in_order(for_counting(messages) if defaults.counting else messages), players)


def _from_text(text: str, defaults: Defaults) -> Iterable[Post]:
    if text.count("\n") > MAX_LINES:
        raise RefereeError(f"it has more than the limit of {MAX_LINES:,} lines.")
    header = spreadsheet.find_header(text, defaults.columns)
    # A typed message can hold a line like a header, and must not be taken for the title above one.
    if header and not typed.has_messages(text.split("\n", header[0] + 1)[: header[0] + 1], defaults):
        return spreadsheet.read_sheet(text, *header, defaults.columns)
    surely_typed = typed.has_messages(text.lstrip().split("\n", 1)[:1], defaults)
    if not surely_typed and (posts := discourse.read_raw(text) or copied.read_copied(text, defaults)):
        return posts
    # What is typed into a game is what its forum would have been given, whatever it looks like.
    markup = None if defaults.counting else defaults.markup
    return typed.read_typed(text, defaults, markup)


def _from_forum(read: Callable[[], list[Post]], defaults: Defaults) -> list[Post]:
    try:
        posts = read()
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError, RecursionError) as error:
        raise RefereeError(f"it is not laid out as its forum's files are: {str(error)[:150]}.") from error
    if defaults.channel != INBOX:
        return posts
    # With --pm, a thread is one in a hidden forum. Its ids are a series of their own, apart from the PMs'.
    return [replace(post, channel=INBOX, id=_hidden_id(post.id)) if post.channel == THREAD else post for post in posts]


def _hidden_id(key: str | None) -> str | None:
    return key if key is None or "/" in key else f"thread/{key}"
