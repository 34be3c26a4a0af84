"""Finds the vote in a post (V4, V5)."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Final, Literal, NamedTuple

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.spans import BOLD, CODE, QUOTED, SPOILER, STRUCK, VOTE_TAG, Span, text_of

NO_LYNCH: Final = "no-lynch"
Target = int | Literal["no-lynch"]

_SILENT = QUOTED | STRUCK | CODE | SPOILER
_CAST = re.compile(
    r"\W*(?P<unvote>unvote\b.*?(?=\bvote\b|$))?(?:(?:vote|lynch)\b(?! ?count)(?: for\b)?[\s:]*(?P<name>.*))?",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"^[ \t]*(?:/|##)((?:un)?vote\b.*)", re.IGNORECASE | re.MULTILINE)
_NOBODY = re.compile(r"no[ -]?(lynch|one|body)\W*", re.IGNORECASE)


class Ballot(NamedTuple):
    """What one post does to its author's vote."""

    unvote: bool = False
    target: Target | None = None
    unclear: str | None = None  # what was written, if the last vote names no one clearly


def read_ballot(text: str, markup: Markup, roster: Roster, living: Collection[int]) -> Ballot | None:
    """The post's last word on voting, if it has one. The target may be a seat that is not living."""
    ballot = None
    for line in _casting_lines(read_spans(text, markup)):
        cast = _CAST.fullmatch(line.strip())
        if cast and cast["unvote"]:
            ballot = Ballot(unvote=True)
        if cast and cast["name"] is not None:
            target: Target | None = NO_LYNCH if _NOBODY.fullmatch(cast["name"]) else roster.find(cast["name"])
            unclear = cast["name"][:80] if target is None else None
            ballot = Ballot(bool(ballot and ballot.unvote), target, unclear)
    return ballot


def _casting_lines(spans: list[Span]) -> Iterator[str]:
    live = (span for span in spans if span.text and not span.style & _SILENT)
    for loud, run in groupby(live, key=lambda span: bool(span.style & (BOLD | VOTE_TAG))):
        text = text_of(run)
        yield from text.splitlines() if loud else _COMMAND.findall(text)
