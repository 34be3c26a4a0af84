"""Parts what an author says in their own voice into what all can read, and what the forum hides from some."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from referee.reading.markup import bbcode, read_spans
from referee.reading.message import Message
from referee.reading.spans import CODE, HIDDEN, QUOTED, SPOILER, STRUCK, Span, text_of, visible

_HUSHED = QUOTED | STRUCK | CODE  # but not spoilers, where players like to keep their dice
_TIMES = re.compile(r"(?<=[\d%)\]}])\*(?=[\d({]|d[\d%])", re.IGNORECASE)
# These stand in for the hiding tags while the markup is read, so that the end of a list or a block ends no secret.
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
_MARK = re.compile(f"([{_OPENS}{_CLOSES}])")
_ALONE = re.compile(f"^(?=[{_OPENS}{_CLOSES}]$)", re.MULTILINE)
_START, _END = "[private]", "[/private]"


class Passage(NamedTuple):
    text: str
    hidden: bool = False


def passages(message: Message) -> list[Passage]:
    """A quote, code or a spoiler ends the line that it stands in. A hiding tag that is never closed hides the rest."""
    found, depth = [], 0
    said = visible("\n".join(_runs(message)))
    for piece in _MARK.split(said) if _OPENS in said or _CLOSES in said else [said]:
        if piece in (_OPENS, _CLOSES):
            depth = depth + 1 if piece == _OPENS else max(depth - 1, 0)
        elif piece:
            found.append(Passage(piece, depth > 0))
    return found


def without_open_tags(message: Message) -> list[Passage]:
    """The passages as they would be without each quote or the like that is never closed. Empty if it has none."""
    opened = bbcode.without_unclosed(message.text) if message.markup in ("bbcode", "markdown") else message.text
    return passages(replace(message, text=opened)) if opened != message.text else []


def hide(text: str) -> str:
    return f"{_START}{text}{_END}"


def unhide(text: str) -> str:
    """The opposite of `hide`."""
    return text.removeprefix(_START).removesuffix(_END) if text.startswith(_START) else text


def has_hiding_tag(text: str) -> bool:
    return _marked(text) != text


def _runs(message: Message) -> Iterator[str]:
    # The tags are honoured in plain text too, which may be the source of a post.
    text = _marked(message.text.replace(_OPENS, "").replace(_CLOSES, ""))
    if message.markup == "markdown":
        text = _TIMES.sub(r"\\*", text)  # or the 1d6 of "2*1d6*3" would be in italics, and lose its stars
        text = _ALONE.sub("\n", text)  # a tag on its own line ends the quote above it
    spans = [Span(text)] if message.markup == "bare" else read_spans(text, message.markup)
    for style, group in groupby(spans, lambda span: span.style & (QUOTED | CODE | SPOILER | HIDDEN)):
        said = "".join(_marks_of(span) if span.style & _HUSHED else span.text for span in group)
        yield f"{_OPENS}{said}{_CLOSES}" if style & HIDDEN else said


def _marks_of(span: Span) -> str:
    """A tag in code is only text. One that is struck out or quoted still hides."""
    return "".join(_MARK.findall(text_of([span], CODE)))


def _marked(text: str) -> str:
    return bbcode.TAG.sub(_mark, text) if "[" in text else text


def _mark(tag: re.Match[str]) -> str:
    if tag.string.startswith("(http", tag.end()) and not tag["end"]:  # a link in Markdown
        return tag[0]
    return {"<bb-hidden>": _OPENS, "</bb-hidden>": _CLOSES}.get(bbcode.element(tag), tag[0])
