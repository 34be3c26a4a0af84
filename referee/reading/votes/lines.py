"""The stretches of a post that could hold a vote."""

import re
from collections.abc import Callable, Iterator

import msgspec

from referee.reading.spans import BOLD, VOTE_TAG, Span, visible

CONTEXT = 200  # characters on either side of a stretch that bear on it

_TAG_LEAD = re.compile(r"\s*(?:un)?vote\b", re.IGNORECASE)


class Stretch(msgspec.Struct, frozen=True, gc=False):
    """Text in one style, on one line."""

    text: str
    style: int = 0  # BOLD or VOTE_TAG, or neither
    before: str = ""  # on the same line
    later: str = ""  # on the same line and the next ones
    bold_after: str = ""  # the loud text that comes straight after it
    above: str = ""  # the end of the line before

    @property
    def after(self) -> str:
        return self.later.partition("\n")[0].strip()


def stretches(spans: list[Span], without: int, hints: Callable[[str], object]) -> Iterator[Stretch]:
    """Each loud stretch and each plain one that `hints` at a vote, in order. The styles in `without` are left out."""
    runs = _runs(spans, without)
    whole, start = "".join(text for text, _ in runs), 0
    for place, (text, style) in enumerate(runs, 1):
        at, start = start, start + len(text)
        bold = "" if style or place == len(runs) else runs[place][0][:CONTEXT].partition("\n")[0]
        lines = text.split("\n")
        for line in lines if style or len(lines) < 4 or hints(text + bold) else ():
            end = at + len(line)
            bold_after = bold if end == start else ""
            if line.strip() and (style or hints(line + bold_after)):
                above, _, before = whole[max(at - CONTEXT, 0) : at].rpartition("\n")
                later = whole[end : end + CONTEXT]
                yield Stretch(line.strip() if style else line, style, before, later, bold_after, above.rstrip(" "))
            at = end + 1


def _runs(spans: list[Span], without: int) -> list[tuple[str, int]]:
    """The live text in runs of one loudness. Each vote tag is a run of its own."""
    runs: list[tuple[list[str], int]] = [([], 0)]
    for span in spans:
        if span.style & without:
            continue
        text, style = visible(span.text), span.style & VOTE_TAG or span.style & BOLD
        pieces, was = runs[-1]
        is_gap = was and text.isspace() and "\n" not in text
        if (style == was and not (style == VOTE_TAG and _TAG_LEAD.match(text))) or is_gap:
            pieces.append(text)
        else:
            runs.append(([text], style))
    return [("".join(pieces), style) for pieces, style in runs]
