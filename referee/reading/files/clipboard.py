"""Rich text from a browser's clipboard. Its words are read as any copied text is, and then get their styles back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.reading.files import read_messages
from referee.reading.files.quotes import STAND_IN
from referee.reading.files.thread import Defaults
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.spans import BOLD, CODE, HIDDEN, QUOTED, SILENT, SPOILER, STRUCK, VOTE_TAG, Span, text_of

MAX_MESSAGES = 1_000  # each is looked for in the whole paste
_TAGS = {
    QUOTED: "blockquote",
    HIDDEN: "bb-hidden",
    SPOILER: "bb-spoiler class=spoiler",
    CODE: "code",
    STRUCK: "s",
    VOTE_TAG: "bb-vote class=bbvote",
    BOLD: "b",
}


class _Mark(NamedTuple):
    """One character of the text that is read, and what it stands for."""

    character: str
    spans: Sequence[Span]


def read_rich(html: str, source: str, defaults: Defaults) -> list[Message] | None:
    """None if it has no styles, so that its plain text says as much."""
    with suppress(RefereeError):  # with luck, the selection holds the forum's own markup for whole posts
        return read_messages(f"<div>{html}</div>", source, defaults)
    spans = read_spans(html, "html")
    if not any(span.style for span in spans):
        return None
    marks = _marks(spans)
    messages = read_messages("".join(mark.character for mark in marks), source, defaults._replace(markup="text"))
    if len(messages) > MAX_MESSAGES:
        raise RefereeError(f"{source} has more than the limit of {MAX_MESSAGES:,} messages for rich text.")
    paste = _Paste(marks, source)
    return [paste.restyled(message) for message in messages]


def as_html(spans: Sequence[Span]) -> str:
    pieces = []
    for style, run in groupby(spans, key=lambda span: span.style):
        html = escape(text_of(run), quote=False).replace("\n", "<br>")
        for tag in (tag for flag, tag in reversed(_TAGS.items()) if style & flag):
            html = f"<{tag}>{html}</{tag.partition(' ')[0]}>"
        pieces.append(html)
    return "".join(pieces)


def _marks(spans: Sequence[Span]) -> list[_Mark]:
    marks = []
    for silent, run in groupby(spans, key=lambda span: bool(span.style & SILENT)):
        if silent:
            marks.append(_Mark(STAND_IN, list(run)))
        else:
            marks += [_Mark(each, [Span(each, span.style)]) for span in run for each in span.text]
    return marks


class _Paste:
    def __init__(self, marks: list[_Mark], source: str) -> None:
        self._marks = marks
        self._source = source
        self._places = [at for at, mark in enumerate(marks) if not mark.character.isspace()]
        self._ink = "".join(marks[at].character for at in self._places)
        self._taken: set[int] = set()

    def restyled(self, message: Message) -> Message:
        read = read_spans(message.text, message.markup)
        if not (words := _ink(text_of(read))):
            return message
        start = self._start_of(words, message.author)
        # A quote that only its words showed to be one stays a quote.
        styles = (span.style & QUOTED for span in read for _ in _ink(span.text))
        quoted = dict(zip(self._places[start : start + len(words)], styles, strict=True))
        spans, style = [], 0
        for at in range(min(quoted), max(quoted) + 1):
            style = quoted.get(at, style)
            spans += [Span(span.text, span.style | style) for span in self._marks[at].spans]
        return replace(message, text=as_html(spans), markup="html")

    def _start_of(self, words: str, author: str) -> int:
        """Two players may have written the same words, one in bold. A message is the copy nearest its author's name."""
        name = _ink(author)
        starts = [each.start() for each in re.finditer(re.escape(words), self._ink) if each.start() not in self._taken]
        named = {at: at - found for at in starts if (found := self._ink.rfind(name, max(at - 2_000, 0), at)) >= 0}
        if not named:
            raise RefereeError(f"{self._source}: the styles in {author}'s message are unclear. Paste it as plain text.")
        start = min(named, key=named.__getitem__)
        self._taken.add(start)
        return start


def _ink(text: str) -> str:
    return "".join(text.split())
