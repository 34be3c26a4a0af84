"""Whom the words after "vote" name (V5)."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from referee.reading.names import Roster
from referee.reading.names.likeness import SMALL_WORDS
from referee.reading.votes.ballot import NO_LYNCH, Target
from referee.reading.votes.words import VoteWords, words_of

_END_OF_CLAUSE = re.compile(
    r"[,;!?(\[{–—…]|--(?!>)|(?<!\b[dms]r)(?<!\b(?:st|ms))(?<!\b\w)\.(?!\w)|\.\.|:(?!\w)|\s(?:-(?!-?>)|:)|\sL-\d",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"\b(?:i|me|my|you|your|we|us|him|her|them|it|is|was|are|were|be|has|have|had|will|would|should|if|when|or|with|"
    r"on|off|in|to|today|tomorrow|tonight|later|first|next|please|people|guys|instead|stays?|stands?)\b",
    re.IGNORECASE,
)
ARROW = re.compile(r"-+>|=>|→")
_AND = re.compile(r"^\W*(?:and|or|then)\b", re.IGNORECASE)
_SOMEONES = re.compile(r"(\w+)['’]s (?!slot|spot|seat|replacement)\w", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\((\w+)\)")


class Names(NamedTuple):
    """The players, as one voter may name them."""

    roster: Roster
    living: Collection[int]
    voter: int | None
    words: VoteWords

    def target(self, name: str, whole: bool = False) -> Target | None:
        """With `whole`, words that make a sentence of it, as in "vote Ann tomorrow", leave it unnamed."""
        if (seat := self.roster.exact(name)) is not None:
            return seat
        clause = name = self._new_vote(name)
        for clause in clauses(name, self.words):
            if (seat := self.spelt(clause)) is not None:
                # "Vote: Ann, Ben" names two.
                rest, joined = _AND.subn("", name[len(clause) :])
                other = self.spelt(clauses(rest, self.words)[-1] if joined else rest)
                return seat if other in (None, seat) else None
        bare = self.trimmed(clause)
        if self.words.no_lynch.match(name) or self.words.no_lynch.match(bare) or self.words.no_one.fullmatch(bare):
            return NO_LYNCH
        if (seat := self.spelt(bare)) is not None:
            return seat
        if self.words.oneself.fullmatch(bare):
            return None if whole else self.voter
        return self._loosely(name, clause, bare, whole)

    def spelt(self, text: str) -> int | None:
        seat = self.roster.exact(text)
        return self.roster.spelt(text) if seat is None else seat

    def trimmed(self, clause: str) -> str:
        """ "to Ann now" is "Ann"."""
        parts = clause.split()
        while len(parts) > 1 and self._leads_to_a_name(parts[0]) and self.spelt(" ".join(parts)) is None:
            del parts[0]
        while len(parts) > 1 and parts[-1].casefold() in self.words.padding and self.spelt(" ".join(parts)) is None:
            del parts[-1]
        return " ".join(parts).lstrip(": ")

    def alone(self, text: str) -> Target | None:
        """Whom the first clause names, if it is a name or a short form, and no more."""
        bare = self.trimmed(clauses(self._new_vote(text), self.words)[-1])
        if self.words.no_lynch.fullmatch(bare):
            return NO_LYNCH
        if (seat := self.spelt(bare)) is not None:
            return seat
        said = words_of(bare)
        is_short = 0 < len(said) <= 2 and "'s" not in said and (bare.isupper() or not self._is_everyday(said))
        seat = self.roster.short(bare, self.living) if is_short else None
        return NO_LYNCH if seat is None and self.words.no_one.fullmatch(bare) else seat

    def mentioned(self, text: str) -> list[int]:
        """Each player who is named among other words, in order."""
        found = (self.roster.short(word) for word in words_of(text) if len(word) > 2 and not self._is_everyday([word]))
        return list(dict.fromkeys(seat for seat in found if seat is not None))

    def likeliest(self, text: str) -> Target | None:
        living = [seat for seat in self.mentioned(text) if seat in self.living]
        others = [seat for seat in self.living if seat != self.voter]
        is_a_move = not self.words.links.isdisjoint(words_of(text)[-2:-1])  # "Ben to Ann"
        return living[-1 if is_a_move else 0] if living else self.roster.likeliest(text, others)

    def is_someones(self, text: str) -> bool:
        """ "Ann's partner" is not Ann, unless her own name has that form."""
        owner = _SOMEONES.match(text)
        seat = self.roster.short(owner[1]) if owner else None
        return seat is not None and not any(map(_SOMEONES.search, self.roster.names_of(seat)))

    def _leads_to_a_name(self, word: str) -> bool:
        word = word.casefold().rstrip(":")
        return word in self.words.links or word in self.words.removing  # "I vote to lynch Ann"

    def _is_everyday(self, said: list[str]) -> bool:
        return any(word in SMALL_WORDS or word in self.words.talk or word in self.words.padding for word in said)

    def _loosely(self, name: str, clause: str, bare: str, whole: bool) -> Target | None:
        initials = bare.isupper() and len(bare) < 4
        if self.is_someones(bare):
            return None
        if (whole and not initials and is_sentence(bare)) or self.words.hedges.intersection(words_of(bare)[1:]):
            return None
        for text in dict.fromkeys((bare,) if whole else (clause, bare)):
            if (seat := self.roster.find(text, self.living)) is not None:
                return seat
        if gloss := _IN_BRACKETS.match(name[len(clause) :]):  # "the quiet one (Ann)"
            return self.voter if self.words.oneself.fullmatch(gloss[1]) else self.spelt(gloss[1])
        return None

    def _new_vote(self, name: str) -> str:
        """ "from Ben to Ann" and "Ben -> Ann" are votes for Ann."""
        parts = name.split()
        if parts and parts[0].casefold() in self.words.leaving:
            link = next((at for at, word in enumerate(parts) if at > 1 and word.casefold() in self.words.links), None)
            if link is not None:
                return " ".join(parts[link:])
        return ARROW.split(name)[-1].strip() or name


def is_sentence(text: str) -> bool:
    return bool(_PROSE.search(text)) or len(text.split()) > 4


@lru_cache(maxsize=4096)
def clauses(name: str, words: VoteWords) -> tuple[str, ...]:
    """All of it, then less and less, down to its first clause: a name may hold a full stop, or be followed by one."""
    marks = sorted(end.start() for pattern in (_END_OF_CLAUSE, words.reason) for end in pattern.finditer(name))
    ends = [end for end in marks if not words.links.issuperset(words_of(name[:end]))]
    return name, *(name[:end] for end in reversed(ends[:4]))
