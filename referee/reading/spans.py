"""What all markup is read into: one list of styled spans."""

import re
from collections.abc import Iterable
from typing import Final

import msgspec

BOLD: Final = 1
VOTE_TAG: Final = 2
QUOTED: Final = 4
STRUCK: Final = 8
CODE: Final = 16
SPOILER: Final = 32
HIDDEN: Final = 64  # from some who read the thread. It is always a spoiler too, which any of them could open.
FAINT: Final = 128  # transparent or tiny, so that a reader may well miss it
SILENT: Final = QUOTED | STRUCK | CODE | SPOILER  # text that never votes (V4)

# Phones and pastes leave these in. A lone joiner between two non-ASCII characters is part of an emoji or a word.
_UNSEEN = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_STRAY = re.compile(f"(?!(?<=[^\0-\x7f])[\u200c\u200d][^\0-\x7f{_UNSEEN}])[{_UNSEEN}]+")


class Span(msgspec.Struct, frozen=True, gc=False):
    text: str
    style: int = 0


def text_of(spans: Iterable[Span], without: int = 0) -> str:
    return "".join(span.text for span in spans if not span.style & without)


def visible(text: str) -> str:
    """Without the marks that no reader sees. Read the markup first: a word joiner is how a tag is escaped."""
    return text if text.isascii() else _STRAY.sub("", text)
