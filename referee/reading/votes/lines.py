"""The lines of a post that could hold a vote."""

import re
from collections.abc import Iterator

import msgspec

from referee.reading.spans import BOLD, SILENT, VOTE_TAG, Span, visible
from referee.reading.votes.glance import hints

_LOUD = BOLD | VOTE_TAG
_TAG_LEAD = re.compile(r"\s*(?:un)?vote:", re.IGNORECASE)

# Marks in a post's live text, from Unicode's noncharacters.
_START, _END, _CUT = "\ufdd0", "\ufdd1", "\ufdd2"
_MARK = re.compile(f"[{_START}{_END}{_CUT}]")
_BOLD_RUN = re.compile(f"{_START}([^{_END}]*){_END}")


class TextLine(msgspec.Struct, frozen=True, gc=False):
    text: str
    loud: bool  # bold, or in a vote tag
    before: str = ""  # the plain words around it, on the same line
    after: str = ""


def lines(spans: list[Span]) -> Iterator[TextLine]:
    """Each loud stretch and each plain line that speaks of voting, in order. Quotes and the like are left out."""
    text, hinted = _marked(spans)
    pieces = _BOLD_RUN.split(text)
    for place, piece in enumerate(pieces):
        if place % 2:
            before, after = pieces[place - 1].rpartition("\n")[2], pieces[place + 1].partition("\n")[0]
            yield from _loud_lines(piece, before.strip(), after.strip())
        elif hinted:
            yield from (TextLine(line.strip(), False) for line in piece.split("\n") if hints(line.lower()))


def _loud_lines(text: str, before: str, after: str) -> Iterator[TextLine]:
    found = [line.strip() for line in text.replace(_CUT, "\n").split("\n")]
    for place, line in enumerate(found):
        if line:
            following = found[place + 1] if place + 1 < len(found) else after
            yield TextLine(line, True, "" if place else before, following)


def _marked(spans: list[Span]) -> tuple[str, bool]:
    """The live text with its loud stretches marked, and whether any of the rest hints at a vote."""
    pieces, plain = [], []
    loud = 0
    for span in spans:
        text, style = span.text, span.style
        if style & SILENT:
            continue
        now = style & _LOUD
        if not now:
            plain.append(text)
        if now != loud and not (loud and text.isspace() and "\n" not in text):
            pieces.append(_START if not loud else _END if not now else _CUT if (now ^ loud) & VOTE_TAG else "")
            loud = now
        elif now & VOTE_TAG and _TAG_LEAD.match(text):
            pieces.append(_CUT)
        pieces.append(text if text.isascii() else _MARK.sub("", visible(text)))
    return "".join(pieces) + (_END if loud else ""), hints("\n".join(plain).lower())
