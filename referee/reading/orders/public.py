"""Orders given where others are talking, which must be in bold or follow a slash."""

import re
from collections.abc import Collection, Sequence

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.orders.lexicon import Kind, kind_of
from referee.reading.orders.model import Misread
from referee.reading.spans import BOLD, SILENT, Span, text_of, visible

MAX_NOMINATION = 1_000  # characters, in one line
_NOMINATES = re.compile(r"^[^\w\n]{0,9}(?:i )?nominat(?:e|ing|ion(?= ?:))\b[ :]*(.*)", re.IGNORECASE | re.MULTILINE)
# Not a nomination, as it is neither in bold nor at the start of a line, but surely meant as one.
_MEANS_TO = re.compile(
    r"(?:^[^\w\n]{0,9}|[.!,] {1,3}|\bi(?:['’]?(?:ll|m)| will| am)? (?:also )?)nominat(?:e|ing|ion(?= ?:))\b[ :]*(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[.!]\s")
_REASON = re.compile(r"\s(?:because|since|for|as)\s|\s[-–—(]", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;&]|\sand\s|\bnominate\b:?", re.IGNORECASE)


def loud_text(spans: Sequence[Span]) -> str:
    """What is in bold, and each line that starts with a slash."""
    live = [Span(visible(span.text), span.style) for span in spans if not span.style & SILENT]
    loud = "".join(span.text if span.style & BOLD else "\n" for span in live if span.text)
    return "\n".join([loud, *re.findall(r"(?m)^[ \t]*/.*", text_of(live))]).strip()


def is_nomination(line: str) -> bool:
    return bool(_NOMINATES.match(visible(line)))


def read_nominations(text: str, markup: Markup, roster: Roster, living: Collection[int], author: int) -> list[int]:
    """Everyone whom a post nominates. Raises `Misread` if it tries to, and any name is in doubt."""
    if "nominat" not in visible(text).casefold():
        return []
    spans = read_spans(text, markup)
    whole = visible(text_of(spans, SILENT))
    lines = _NOMINATES.findall(whole if markup == "bare" else loud_text(spans))
    if not lines:
        for line in _MEANS_TO.findall(whole)[: len(living)]:
            if _starts_with_a_name(line[:MAX_NOMINATION], roster, living):
                raise Misread("unclear-nomination", line[:60])
    named = (seat for line in dict.fromkeys(lines) for seat in _nominees(line.strip(), roster, living, author))
    return list(dict.fromkeys(named))


def _starts_with_a_name(line: str, roster: Roster, living: Collection[int]) -> bool:
    """Other names or a reason may follow it. "Nominating Ann was a mistake" is only talk, and so is a question."""
    if roster.spelt(line) is not None:
        return True
    sentence = _SENTENCE_END.split(line)[0]
    first = _BETWEEN.split(_REASON.split(sentence)[0])[0].strip(" .!")
    if not first or "?" in sentence:
        return False
    is_one_word = " " not in first and not kind_of(first)
    return roster.spelt(first) is not None or (is_one_word and roster.short(first, living) is not None)


def _nominees(line: str, roster: Roster, living: Collection[int], author: int) -> list[int]:
    if len(line) > MAX_NOMINATION:
        raise Misread("too-long", str(MAX_NOMINATION))
    if (whole := roster.exact(line)) is not None:  # a name may have a comma in it
        return [whole]
    seats = []
    for name in [each.strip(" .!") for each in _BETWEEN.split(_REASON.split(line)[0]) if each.strip(" .!")] or [""]:
        seat = roster.spelt(name)
        if seat is None and Kind.SELF in kind_of(name):
            seat = author
        elif seat is None and name and not any(map(kind_of, name.split())):
            seat = roster.find(name, living)
        if seat is None:
            raise Misread("unclear-nomination", name[:60])
        seats.append(seat)
    return seats
