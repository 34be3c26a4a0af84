"""The words that cast a vote or take one back, apart from whom they name."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Final, NamedTuple

from referee.reading.votes.ballot import Doubt
from referee.reading.votes.leads import OPENING_QUOTES, Lead, Voice, read_lead
from referee.reading.votes.words import VoteWords

MAX_NAMED = 120  # characters after the word "vote" that may hold the name
MAX_VERBS = 50  # only the last ones in a stretch are read


class Strength(Enum):
    PLAIN = auto()  # "Vote: X": meant as a vote, whoever X is
    LOOSE = auto()  # "vote X": meant as one, unless it reads as a sentence
    WEAK = auto()  # "lynch X": meant as one only if X is a player


class Phrase(NamedTuple):
    unvote: bool
    name: str
    strength: Strength
    written: str
    doubt: Doubt = ""  # with one, it is asked about and never counted
    lead: Lead = Lead(Voice.OWN)
    later: str = ""  # what follows its stretch


_FEW: Final = 4  # words that may lead up to a vote, whatever they are
_BEFORE_A_NAME = " \t\n\xa0:;,.>=-–—→\uff1a"


@lru_cache(maxsize=4096)
def casts(text: str, words: VoteWords) -> tuple[tuple[Phrase, bool], ...]:
    """Each phrase in loud text, and whether it has a colon."""
    casting: list[tuple[re.Match[str], Phrase]] = []
    for verb in [*words.verb.finditer(text)][-MAX_VERBS:]:
        if phrase := _cast(text, verb, casting[-1] if casting else None, words):
            casting.append((verb, phrase))
    found = []
    for place, (verb, phrase) in enumerate(casting, 1):
        end = casting[place][0].start() if place < len(casting) else len(text)
        name = name_in(text[verb.end() : min(end, verb.end() + MAX_NAMED)])
        if name or phrase.unvote or place == len(casting):
            found.append((phrase._replace(name=name), bool(verb["colon"])))
    return tuple(found)


def _cast(
    text: str, verb: re.Match[str], previous: tuple[re.Match[str], Phrase] | None, words: VoteWords
) -> Phrase | None:
    """How surely this word casts a vote, from the words that lead up to it. None if it is only talk."""
    leading = text[max(previous[0].end() if previous else 0, verb.start() - MAX_NAMED) : verb.start()]
    lead, rest = read_lead(leading, words), text[verb.end() : verb.end() + MAX_NAMED]
    colon, written = bool(verb["colon"]), text[:MAX_NAMED]
    if previous and verb["unvote"] and len(leading.split()) <= 6 and words.talk.isdisjoint(lead.clause[-2:]):
        return Phrase(True, "", Strength.PLAIN, written)  # the words between are the earlier one's name
    if says_no_more(verb, lead, rest, words):
        return Phrase(True, "", Strength.PLAIN, written, "wording")
    if verb["unvote"] or (verb["vote"] and lead.undoes):
        return _unvote(lead, rest, colon, written, words)
    follows = previous is not None and (previous[1].unvote or colon or words.links.issuperset(lead.clause))
    if (
        follows
        and len(leading.split()) <= 6
        and words.talk.isdisjoint(lead.clause[-1:])
        and (colon or not is_weak(verb) or (verb["vote"] and lead.clause[-1:] in (("and",), ())))
    ):
        return Phrase(False, "", Strength.PLAIN, written)
    if verb["out"] and (rest.startswith((".", ",", "!")) or (previous and not follows and not colon)):
        return None
    if lead.voice == Voice.TALK:
        is_talk = not colon or verb["out"] or leading.endswith(OPENING_QUOTES) or words.talk & {*lead.clause[-1:]}
        return None if is_talk else Phrase(False, "", Strength.WEAK, written, "wording")
    if follows and verb["out"]:
        return Phrase(False, "", Strength.WEAK, written)
    if lead.voice == Voice.OTHER or (len(lead.others) > _FEW and not (colon or lead.clause)):
        return Phrase(False, "", Strength.LOOSE if colon and verb["vote"] else Strength.WEAK, written, "wording", lead)
    weak = verb["out"] or lead.others or (is_weak(verb) and words.mine.isdisjoint(lead.clause))
    sure = Strength.PLAIN if colon else Strength.WEAK if weak else Strength.LOOSE
    return Phrase(False, "", sure, written, lead=lead)


def says_no_more(verb: re.Match[str], lead: Lead, rest: str, words: VoteWords) -> bool:
    """ "I am no longer voting Ann", and not "Ben is no longer voting Ann"."""
    said = " ".join([*lead.clause, *rest.split()[:4]])
    is_own = bool(lead.clause) and (lead.clause[0] in words.mine or lead.clause[0] in ("no", "not"))
    return is_own and not verb["out"] and len(lead.clause) < 5 and bool(words.no_more.search(said))


def is_weak(verb: re.Match[str]) -> bool:
    """ "Voting" may as well start a heading, or a remark."""
    return bool(verb["out"]) or verb[0].lower().endswith("ing")


def _unvote(lead: Lead, rest: str, colon: bool, written: str, words: VoteWords) -> Phrase | None:
    """ "Oh well, unvote" is one, "I am going to unvote" may be, and "someone needs to unvote" is not."""
    if lead.voice == Voice.TALK and not (colon and words.talk.isdisjoint(lead.clause[-1:])):
        return None
    if lead.is_request and lead.voice == Voice.OTHER and not lead.clause:  # "please unvote"
        return None
    if lead.undoes and not lead.others and not words.mine.isdisjoint(lead.clause):  # "please remove my vote"
        return Phrase(True, "", Strength.PLAIN, written, "", lead)
    is_brief = len(lead.clause) <= 2 and not lead.is_request and (colon or not rest.strip(".! "))
    is_sure = lead.voice == Voice.OWN or is_brief or lead.others == ("'ll",)
    return Phrase(True, "", Strength.PLAIN, written, "" if is_sure else "wording", lead)


def name_in(text: str) -> str:
    return text[:MAX_NAMED].lstrip(_BEFORE_A_NAME).strip()
