"""Reads a vote count that a GM has posted by hand."""

import re
from collections.abc import Sequence

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.names import account
from referee.reading.spans import QUOTED, STRUCK, text_of

MAX_LINE = 1_000
_WORD = re.compile(r"[^\W\d_]{2,}")
_TITLE = re.compile(r"vote ?count|not voting", re.IGNORECASE)
_VOTES_FOR = re.compile(r"(?<=\d) votes? for\b")
_TOTAL = re.compile(r"(?:l-)?\d+")
_LISTS = re.compile(r"[:–—-]")
_OTHER_WORDS = 3  # that a wagon's line may hold, such as "votes" or a name that the GM has shortened


class CountReader:
    def __init__(self, seats: Sequence[Sequence[str]]) -> None:
        self._seats = {account(name): seat for seat, names in enumerate(seats) for name in names}
        longest_first = sorted(self._seats, key=len, reverse=True)
        self._name = re.compile(rf"(?<![^\W_])({'|'.join(map(re.escape, longest_first))})(?![^\W_])")

    def votes(self, text: str, markup: Markup) -> dict[int, int]:
        """Each voter's target, from lines such as "Ann (2): Ben, Cy". A voter who is listed twice is left out."""
        said = text_of(read_spans(text, markup), QUOTED | STRUCK)
        is_titled = bool(_TITLE.search(said))
        listed = [vote for line in said.split("\n") if len(line) < MAX_LINE for vote in self._wagon(line, is_titled)]
        votes = dict(listed)
        twice = {voter for voter, target in listed if votes[voter] != target}
        return {voter: target for voter, target in votes.items() if voter not in twice}

    def _wagon(self, line: str, is_titled: bool) -> list[tuple[int, int]]:
        """Unless the post calls itself a count, only a line with a total is a wagon."""
        pieces = self._name.split(_VOTES_FOR.sub("", " ".join(line.casefold().split())))
        names, between = pieces[1::2], pieces[::2]
        if len(names) < 2 or _WORD.search(between[0]) or len(_WORD.findall(" ".join(between))) > _OTHER_WORDS:
            return []
        total = _TOTAL.search(between[0] + between[1])
        is_wagon = total[0] != "0" if total else is_titled and _LISTS.search(between[1])
        if not is_wagon:
            return []  # a wagon of none may still list those who have left it
        return [(self._seats[name], self._seats[names[0]]) for name in names[1:]]
