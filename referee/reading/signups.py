"""What players write before a game begins."""

import re
from typing import Literal

from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.spans import BOLD, SILENT, text_of

Signup = Literal["", "in", "out"]
Confirms = Literal["", "only", "also"]  # "also": the message has more to say, such as a will

_CONFIRMS = re.compile(r"(?:^|[.,!/])\W*(?:i |role )?confirm(?:ed|ing)?\b(?![^.!\n]*\?)", re.IGNORECASE | re.MULTILINE)
_OTHER_COMMAND = re.compile(r"^[ \t]*/(?!out\b|inn+\b)[a-z]{3,}", re.IGNORECASE | re.MULTILINE)


def read_signup(message: Message) -> Signup:
    """`/in` and `/out`, or the same in bold."""
    said = _last_command(message, "in|out")
    return "" if said is None else "in" if said == "in" else "out"


def has_other_command(message: Message) -> bool:
    """A command for the game itself, such as a character made in a sign-up post."""
    return bool(_OTHER_COMMAND.search(text_of(read_spans(message.text, message.markup), SILENT)))


def asks_to_join(message: Message) -> bool:
    return _last_command(message, "in") is not None


def read_confirmation(message: Message) -> Confirms:
    """Only while roles are being confirmed. Once play has begun, "confirmed" may mean anything."""
    said = text_of(read_spans(message.text, message.markup), SILENT)
    return "" if not _CONFIRMS.search(said) else "also" if ":" in said else "only"


def _last_command(message: Message, words: str) -> str | None:
    found = []
    for span in read_spans(message.text, message.markup):
        if not span.style & SILENT:
            alone = rf"|^\W*({words})\W*$" if span.style & BOLD else ""
            found += [hit[hit.lastindex or 0] for hit in re.finditer(rf"(?im)(?<!\S)/({words})\b{alone}", span.text)]
    return found[-1].lower() if found else None
