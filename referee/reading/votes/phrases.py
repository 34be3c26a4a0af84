"""The words that cast a vote or take one back, apart from whom they name."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from referee.reading.votes.lines import TextLine

MAX_NAMED = 120  # characters after the word "vote" that may hold the name


class Strength(Enum):
    PLAIN = auto()  # "Vote: X" in bold: a vote, whoever X is
    LOOSE = auto()  # "vote X" in bold: a vote, unless it reads as a sentence
    FAINT = auto()  # "lynch X" in bold: a vote only if X is a player
    ATTEMPT = auto()  # "Vote: X" with no bold, or with broken tags: never counted, always listed
    HINT = auto()  # "vote X" with no bold: never counted, and listed only if X is a player


class Phrase(NamedTuple):
    unvote: bool
    name: str
    strength: Strength
    line: str


_VOTE = r"(?:v+o+t+e+|vtoe|voet|ovte|v[a-z]ote|vot[a-z]e|vot|vte)"
_VERB = re.compile(
    rf"(?=[uvnorle])(?<![^\W_])(?:(?P<unvote>un[- ]?{_VOTE}|unvoting|nuvote|uvote)"
    rf"|(?P<vote>(?:re-?)?{_VOTE}|voting(?=:))"
    r"|(?P<lynch>lynch|eliminate)(?![.,!]))(?![^\W_]|['’]s)(?P<colon> ?[:;\uff1a])?",
    re.IGNORECASE,
)
_FILLER = re.compile(r"[\s:;,.>=-]*(?:for\b[\s:]*)?", re.IGNORECASE)
_NO_LYNCH = re.compile(r"\W*no[ -]?(?:lynch|elim|elimination)[.!]*", re.IGNORECASE)
_OPENING = re.compile(r"(?:\W|_|\[\w{1,6}\]|(?:ebwop|ok|okay|so|and|then|now|also|fine|anyway)\b)*+", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!] ")
_CLAUSE_END = re.compile(r"[.!?,;] ?")
_TALK = re.compile(
    r"(?:\b(?:to|not|no|never|would|could|should|might|may|will|please|you|if|my|your|his|her|their|our|the|a|this|"
    r"that|last|first|fake|mock|proxy|can|of)|['’](?:t|s|d|ll)|[\"“])\s*$",
    re.IGNORECASE,
)
_OWNED = re.compile(r"\W*(?:i|confirm|hammer)\W*", re.IGNORECASE)
_QUOTES = ('"', "“")
_COMMAND = re.compile(r"(?:/|##) ?(?=(?:un)?vote\b)", re.IGNORECASE)
_BARE = re.compile(rf"[/#* ]*(?:(?:un[- ]?|re)?{_VOTE}|lynch)\b", re.IGNORECASE)  # "eliminate Ben" may be an order
_ATTEMPT = re.compile(
    r"^(?:\*\*|__)?(?:vote ?: ?\S|unvote(?:\W*$|:|\W{1,3}vote\b| for now\b))"
    r"|\[/?(?:un)?vote\b|\[u?v\]|[\[<]b[\]>\[] ?(?:un)?vote\b(?! ?count)"
    r"|(?<![\"“\w])(?-i:(?:UN)?VOTE:)(?![^\"”]{0,99}[\"”])",  # as a vote tag reads once it is copied off a page
    re.IGNORECASE,
)
_HINT = re.compile(r"^vote (\S.{0,59}(?<![.!?]))$|\bvote: ?([^\"”]{1,60})(?![^\"”]{0,99}[\"”])", re.IGNORECASE)


def phrases(line: TextLine, bare: bool) -> Iterator[Phrase]:
    text = line.text
    if line.loud:
        if _NO_LYNCH.fullmatch(text) and not line.before:
            yield Phrase(False, text, Strength.FAINT, text)
        elif not bare or _BARE.match(text):
            yield from _loud(line)
    elif command := _COMMAND.match(text):
        for phrase in _loud(TextLine(text[command.end() :], True)):
            yield phrase._replace(strength=Strength.PLAIN)
    elif attempt := _ATTEMPT.search(text):
        written = text[attempt.start() :]
        yield Phrase(not re.search(r"(?i)(?<!un)vote|\[v\]", written), "", Strength.ATTEMPT, written)
    elif (hint := _HINT.search(text)) and not _TALK.search(text[max(hint.start() - 20, 0) : hint.start()]):
        yield Phrase(False, hint[1] or hint[2], Strength.HINT, hint[0])


def _loud(line: TextLine) -> Iterator[Phrase]:
    for phrase, colon in _casts(line.text):
        if phrase.name or phrase.unvote:
            yield phrase
            continue
        # The bold stops short, as in "[b]Vote:[/b] Ann".
        after = line.after[:MAX_NAMED]
        name = _name(after) if colon or after.startswith(":") or not line.before else ""
        if not _VERB.match(name):
            yield phrase._replace(name=name)


@lru_cache(maxsize=1024)
def _casts(text: str) -> tuple[tuple[Phrase, bool], ...]:
    """Each phrase in a loud line, and whether it has a colon."""
    casting: list[tuple[re.Match[str], Strength]] = []
    for verb in _VERB.finditer(text):
        if strength := _strength(text, verb, casting[-1][0] if casting else None):
            casting.append((verb, strength))
    found = []
    for place, (verb, strength) in enumerate(casting, 1):
        end = casting[place][0].start() if place < len(casting) else len(text)
        name = _name(text[verb.end() : min(end, verb.end() + MAX_NAMED)])
        if name or verb["unvote"] or place == len(casting):
            found.append((Phrase(bool(verb["unvote"]), name, strength, text[:MAX_NAMED]), bool(verb["colon"])))
    return tuple(found)


def _strength(text: str, verb: re.Match[str], previous: re.Match[str] | None) -> Strength | None:
    """How surely this word casts a vote, from the words that lead up to it. None if it is only talk."""
    start = previous.end() if previous else 0
    lead = text[max(start, verb.start() - MAX_NAMED) : verb.start()]
    opens = not lead or (_OPENING.fullmatch(_SENTENCE_END.split(lead)[-1]) and not lead.endswith(_QUOTES))
    if verb["unvote"]:
        ends = verb["colon"] or not text[verb.end() : verb.end() + MAX_NAMED].strip(".! ")
        return Strength.PLAIN if opens else _late_unvote(lead) if ends else None
    after_unvote = bool(previous and previous["unvote"])
    if verb["lynch"]:
        if not opens or _SENTENCE_END.search(lead) or (previous and not after_unvote):
            return None
        return Strength.PLAIN if verb["colon"] else Strength.FAINT
    if not opens and _TALK.search(lead[-20:]):
        return Strength.HINT if verb["colon"] and not lead.endswith(_QUOTES) else None
    if (after_unvote and len(lead.split()) <= 6) or (previous and not lead.strip()):
        return Strength.PLAIN
    if verb["colon"]:
        few_words = len(_CLAUSE_END.split(lead)[-1].split()) <= 2  # as in "Reluctant vote: Ann"
        return Strength.PLAIN if opens or few_words else Strength.HINT
    return Strength.LOOSE if opens else Strength.FAINT if _OWNED.fullmatch(lead) else None


def _late_unvote(lead: str) -> Strength | None:
    """ "Oh well, unvote" is one, "I am going to unvote" may be, and "someone needs to unvote" is not."""
    if len(lead.split()) <= 2 and not _TALK.search(lead):
        return Strength.PLAIN
    return Strength.ATTEMPT if re.match(r"I\b", lead) else None


def _name(text: str) -> str:
    filler = _FILLER.match(text)
    assert filler
    return text[filler.end() :].strip()
