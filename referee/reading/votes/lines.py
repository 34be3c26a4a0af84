"""The lines of a post that could hold a vote."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.reading.spans import BOLD, CODE, QUOTED, SPOILER, STRUCK, VOTE_TAG, Span

_SILENT = QUOTED | STRUCK | CODE | SPOILER
_LOUD = BOLD | VOTE_TAG
_TAG_LEAD = re.compile(r"\s*(?:un)?vote:", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200c\u2060\ufeff]")

# Marks in a post's live text, from Unicode's noncharacters.
_START, _END, _CUT = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKS = re.compile(f"[{_START}{_END}{_CUT}]")
_BOLD_RUN = re.compile(f"{_START}([^{_END}]*){_END}")


class Line(NamedTuple):
    text: str
    loud: bool  # bold, or in a vote tag
    before: str = ""  # the plain words around it, on the same line
    after: str = ""


def lines(spans: list[Span]) -> Iterator[Line]:
    """Each loud stretch and each plain line that speaks of voting, in order. Quotes and the like are left out."""
    text = _marked(spans)
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    for place, piece in enumerate(pieces := _BOLD_RUN.split(text)):
        if place % 2:
            before, after = pieces[place - 1].rpartition("\n")[2], pieces[place + 1].partition("\n")[0]
            yield from _loud_lines(piece, before.strip(), after.strip())
        elif _PLAIN_HINT.search(piece):
            yield from (Line(line.strip(), False) for line in piece.split("\n") if _PLAIN_HINT.search(line))


def _loud_lines(text: str, before: str, after: str) -> Iterator[Line]:
    found = [line.strip() for line in text.replace(_CUT, "\n").split("\n")]
    for place, line in enumerate(found):
        if line:
            following = found[place + 1] if place + 1 < len(found) else after
            yield Line(line, True, "" if place else before, following)


def _marked(spans: list[Span]) -> str:
    pieces = []
    loud = 0
    for text, style in spans:
        if style & _SILENT:
            continue
        if not text.isascii():
            text = _MARKS.sub("", text)
        now = style & _LOUD
        if now != loud and not (loud and text.isspace() and "\n" not in text):
            pieces.append(_START if not loud else _END if not now else _CUT if (now ^ loud) & VOTE_TAG else "")
            loud = now
        elif now & VOTE_TAG and _TAG_LEAD.match(text):
            pieces.append(_CUT)
        pieces.append(text)
    return "".join(pieces) + (_END if loud else "")


_PLAIN_HINT = re.compile(r"[vV](?:[oO][tT][eE]|\])")
