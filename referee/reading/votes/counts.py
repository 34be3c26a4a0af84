"""Reads a vote count that a GM has posted by hand."""

import re
from collections.abc import Sequence

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.names import account
from referee.reading.spans import QUOTED, STRUCK, text_of

MAX_LINE = 1_000
_WORD = re.compile(r"[^\W\d_]{2,}")
_OTHER_WORDS = 3  # that a wagon's line may hold, such as "votes" or a name that the GM has shortened


class CountReader:
    def __init__(self, seats: Sequence[Sequence[str]]) -> None:
        self._seats = {account(name): seat for seat, names in enumerate(seats) for name in names}
        longest_first = sorted(self._seats, key=len, reverse=True)
        self._name = re.compile(rf"(?<![^\W_])({'|'.join(map(re.escape, longest_first))})(?![^\W_])")

    def votes(self, text: str, markup: Markup) -> dict[int, int]:
        """Each voter's target, from lines such as "Ann (2): Ben, Cy". A voter who is listed twice is left out."""
        lines = text_of(read_spans(text, markup), QUOTED | STRUCK).split("\n")
        listed = [vote for line in lines if len(line) < MAX_LINE for vote in self._wagon(line)]
        votes = dict(listed)
        twice = {voter for voter, target in listed if votes[voter] != target}
        return {voter: target for voter, target in votes.items() if voter not in twice}

    def _wagon(self, line: str) -> list[tuple[int, int]]:
        pieces = self._name.split(" ".join(line.casefold().split()))
        names, between = pieces[1::2], pieces[::2]
        if len(names) < 2 or _WORD.search(between[0]) or len(_WORD.findall(" ".join(between))) > _OTHER_WORDS:
            return []
        has_total = any(char.isdigit() for char in between[0] + between[1])
        return [(self._seats[name], self._seats[names[0]]) for name in names[1:]] if has_total else []
