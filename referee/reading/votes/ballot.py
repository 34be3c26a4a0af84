"""What a post does to its author's vote."""

import re
from collections.abc import Collection
from functools import lru_cache, reduce
from typing import Final, Literal, NamedTuple

import msgspec

from referee.reading.markup import bbcode, read_spans
from referee.reading.message import Markup
from referee.reading.names import Roster
from referee.reading.names.likeness import SMALL_WORDS
from referee.reading.votes.glance import glance, lone_votes
from referee.reading.votes.lines import TextLine, lines
from referee.reading.votes.phrases import Phrase, Strength, phrases

NO_LYNCH: Final = "no-lynch"
Target = int | Literal["no-lynch"]

MAX_QUOTED = 80  # of an unclear vote's characters
MAX_PHRASES = 50  # only the last ones in a post are read

_SURE = (Strength.PLAIN, Strength.LOOSE)
_NO_LYNCH = re.compile(r"\W*(?:no[\W_]*(?:lynch(?:ing)?|elim\w*|exe\w*|hang\w*))\b", re.IGNORECASE)
_NO_ONE = re.compile(r"\W*(?:no[ -]?(?:one|body|pony)|no[ -]?kill|none|nl|sleep|skip)\W*", re.IGNORECASE)
_COUNT = re.compile(r"(?:counts?|counter|tally|totals?|history|analysis)\b", re.IGNORECASE)
_ONESELF = re.compile(r"\W*(?:me|myself|self)\W*", re.IGNORECASE)
_END_OF_CLAUSE = re.compile(
    r"[,;!?(\[{–—]|--|(?<!\b[dms]r)(?<!\b(?:st|ms))(?<!\b\w)\.(?!\w)|:(?!\w)|\s[-:]|\sL-\d"
    r"|\s(?:because|cause|cos|cuz|since|for|until|as|so)\b",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"\b(?:i|me|my|you|your|we|us|him|her|them|it|is|was|are|were|be|has|have|had|will|would|should|if|when|or|with|"
    r"on|off|in|to|today|tomorrow|tonight|later|first|next|please|people|guys|instead|stays?|stands?)\b",
    re.IGNORECASE,
)


class Ballot(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one post does to its author's vote. It is stored, so a new field needs a default."""

    unvote: bool = False
    target: Target | None = None
    unclear: str | None = None  # what was written, if the last vote names no one clearly or is not made properly


def read_ballot(
    text: str, markup: Markup, roster: Roster, living: Collection[int], voter: int | None = None
) -> Ballot | None:
    """The post's last word on voting, if it has one. The target may be a seat that is not living."""
    text = glance(text, markup)
    if not text:
        return None
    if markup == "html" and (votes := lone_votes(text)):
        found = [each for vote in votes for each in phrases(TextLine(vote.strip(), True), False)]
        if all(each.name or each.unvote for each in found):  # or the name lies outside the bold
            return _Reader(roster, living, voter).read(found)
    return read_in_full(text, markup, roster, living, voter)


def read_in_full(
    text: str, markup: Markup, roster: Roster, living: Collection[int], voter: int | None = None
) -> Ballot | None:
    """The same, with no short cuts."""
    return _Reader(roster, living, voter).read(_phrases(text, markup))


def _phrases(text: str, markup: Markup) -> list[Phrase]:
    found = [each for line in lines(read_spans(text, markup)) for each in phrases(line, markup == "bare")]
    if markup in ("bbcode", "markdown") and (rest := bbcode.left_open(text)):
        hidden = (each for line in lines(read_spans(rest, markup)) for each in phrases(line, False))
        found += [each._replace(strength=Strength.ATTEMPT) for each in hidden if each.strength in _SURE]
    return found


class _Reader(NamedTuple):
    roster: Roster
    living: Collection[int]
    voter: int | None

    def read(self, found: list[Phrase]) -> Ballot | None:
        return reduce(self._after, found[-MAX_PHRASES:], None)

    def _after(self, ballot: Ballot | None, phrase: Phrase) -> Ballot | None:
        """The post's ballot so far, once this phrase is read too."""
        if phrase.strength != Strength.PLAIN and _COUNT.match(phrase.name) and self._spelt(phrase.name) is None:
            return ballot
        unvoted = bool(ballot and ballot.unvote)
        voted = ballot.target if ballot else None
        if phrase.strength in (Strength.ATTEMPT, Strength.HINT):
            meant = phrase.strength == Strength.ATTEMPT or self._target(phrase.name, whole=True) is not None
            said = voted is not None or (phrase.unvote and unvoted)
            return Ballot(unvoted, None, phrase.line[:MAX_QUOTED]) if meant and not said else ballot
        if phrase.unvote:
            # "Vote: Ann, unvote: Ben" takes back the old vote and not the new.
            other = voted is not None and self._target(phrase.name) not in (None, voted)
            return Ballot(True, voted if other else None)
        target = self._target(phrase.name, whole=phrase.strength != Strength.PLAIN)
        if target is not None:
            return Ballot(unvoted, target)
        if self._is_talk(phrase) or (voted is not None and not phrase.name):
            return ballot
        return Ballot(unvoted, None, (phrase.name or phrase.line)[:MAX_QUOTED])

    def _is_talk(self, phrase: Phrase) -> bool:
        if phrase.strength == Strength.PLAIN:
            return False
        if not phrase.name:
            return True
        first, *rest = phrase.name.split()
        if not (rest and first.casefold() in SMALL_WORDS) and self.roster.find(first, self.living) is not None:
            return False
        return phrase.strength == Strength.FAINT or _is_sentence(phrase.name)

    def _target(self, name: str, whole: bool = False) -> Target | None:
        """With `whole`, words that make a sentence of it, as in "vote Ann tomorrow", leave it unnamed."""
        if (seat := self.roster.exact(name)) is not None:
            return seat
        clause = name
        for clause in _readings(name):
            if (seat := self._spelt(clause)) is not None:
                # "Vote: Ann, Ben" names two.
                return seat if clause == name or self._spelt(name[len(clause) :]) in (None, seat) else None
        if _NO_LYNCH.match(name) or _NO_ONE.fullmatch(clause):
            return NO_LYNCH
        if _ONESELF.fullmatch(clause):
            return None if whole else self.voter
        initials = clause.isupper() and len(clause) < 4
        if whole and not initials and _is_sentence(clause):
            return None
        return self.roster.find(clause, self.living)

    def _spelt(self, text: str) -> int | None:
        seat = self.roster.exact(text)
        return self.roster.spelt(text) if seat is None else seat


def _is_sentence(text: str) -> bool:
    return bool(_PROSE.search(text)) or len(text.split()) > 4


@lru_cache(maxsize=1024)
def _readings(name: str) -> tuple[str, ...]:
    """All of it, then less and less, down to its first clause: a name may hold a full stop, or be followed by one."""
    ends = [end.start() for end in _END_OF_CLAUSE.finditer(name) if any(map(str.isalnum, name[: end.start()]))]
    return name, *(name[:end] for end in reversed(ends[:4]))
