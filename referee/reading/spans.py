"""What all markup is read into: one list of styled spans."""

from collections.abc import Iterable
from typing import Final

import msgspec

BOLD: Final = 1
VOTE_TAG: Final = 2
QUOTED: Final = 4
STRUCK: Final = 8
CODE: Final = 16
SPOILER: Final = 32
SILENT: Final = QUOTED | STRUCK | CODE | SPOILER  # text that never votes (V4)


class Span(msgspec.Struct, frozen=True, gc=False):
    text: str
    style: int = 0


def text_of(spans: Iterable[Span], without: int = 0) -> str:
    return "".join(span.text for span in spans if not span.style & without)
