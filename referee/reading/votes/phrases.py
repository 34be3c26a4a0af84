"""The words that cast a vote or take one back, apart from whom they name."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from referee.reading.message import Markup
from referee.reading.spans import VOTE_TAG
from referee.reading.votes.leads import OPENING_QUOTES, UNKNOWN_WORD, Lead, Voice, read_lead
from referee.reading.votes.lines import Stretch
from referee.reading.votes.words import VoteWords, words_of

MAX_NAMED = 120  # characters after the word "vote" that may hold the name
MAX_VERBS = 50  # only the last ones in a stretch are read

Doubt = Literal["", "name", "wording", "not-bold", "lost-bold", "faint", "open-tag"]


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
_ORDERS_TOO = re.compile(r"(?!lynch)", re.IGNORECASE)  # "eliminate Ben" may be a night order
_POINTING = ("this", "that")  # "like this" shows an example, and "after this" does not
_TWO_WORDS = re.compile(r"[^\w@]*([^\W_]{1,20})(?: ?(:) ?| )([^,]{1,60})")


def in_bold(stretch: Stretch, markup: Markup, words: VoteWords) -> Iterator[Phrase]:
    text = stretch.text
    if words.no_lynch.fullmatch(text.rstrip(".!")) and not stretch.before.strip():
        yield Phrase(False, text, Strength.WEAK, text)
    elif markup == "bare":
        verb = words.verb.match(text.lstrip("/#* "))
        yield from _with_verbs(stretch, words) if verb and not (verb["out"] and _ORDERS_TOO.match(verb[0])) else ()
    elif words.abstain.fullmatch(text) and not stretch.before.strip() and not stretch.after.startswith(("(", ":", "-")):
        yield Phrase(False, text, Strength.PLAIN, text)
    elif words.verb.search(text):
        yield from _with_verbs(stretch, words)
    elif stretch.style == VOTE_TAG:
        yield Phrase(False, text[:MAX_NAMED], Strength.PLAIN, text, later=stretch.later)
    elif len(said := words_of(text)) == 1 and not (stretch.before.strip() or stretch.after.strip(".!")):
        # A word on a line of its own: "Retract", "Unvoted" or "Skip"
        if said[0] in words.undoing or said[0].startswith(tuple(words.lists["unvote"])):
            yield Phrase(True, "", Strength.PLAIN, text, "wording")
        elif words.no_one.fullmatch(text) and not text.endswith(":"):
            yield Phrase(False, text, Strength.PLAIN, text, "wording")
    elif two := _TWO_WORDS.fullmatch(text):
        # "Yeet Ann", in a game that lacks that word
        word, is_alone = two[1].casefold(), not (stretch.before.strip() or stretch.after.strip(".!"))
        if word not in words.talk and word not in words.links and (two[2] or (is_alone and word not in words.padding)):
            undoes = word in words.leaving or word in words.undoing or word.startswith("un")
            yield Phrase(undoes, two[3], Strength.WEAK, text, "wording", UNKNOWN_WORD)


def _with_verbs(stretch: Stretch, words: VoteWords) -> Iterator[Phrase]:
    before = stretch.before.rstrip()
    for place, (phrase, colon) in enumerate(casts(stretch.text, words)):
        if not (phrase.name or phrase.unvote):
            # The bold stops short, as in "[b]Vote:[/b] Ann".
            after = stretch.later.strip().partition("\n")[0] if colon or not before else stretch.after
            name = name_in(after) if colon or after.startswith(":") or not before else ""
            if words.verb.match(name):
                continue
            phrase = phrase._replace(name=name)
        if not place and not phrase.doubt and _is_reported(stretch, phrase.unvote, words):
            if phrase.strength == Strength.WEAK or stretch.after.startswith("?") or not (phrase.name or phrase.unvote):
                continue
            phrase = phrase._replace(doubt="wording")
        yield phrase._replace(later=stretch.later) if stretch.later else phrase


def _is_reported(stretch: Stretch, unvote: bool, words: VoteWords) -> bool:
    """Whether the plain words around it make it someone else's, an example, or a vote that is yet to come."""
    if stretch.before.endswith(OPENING_QUOTES) and stretch.after.lstrip(".,").startswith(('"', "”", "“", "»")):
        return True
    if stretch.style == VOTE_TAG:
        return False
    if not unvote and stretch.after[:1].islower() and stretch.after.split()[0].rstrip(".,") in words.hedges:
        return True
    if not stretch.before.rstrip(" :")[-1:].isalnum():
        return False
    lead = read_lead(stretch.before, words)
    telling = [word for word in lead.clause if word not in words.padding and word not in _POINTING]
    is_put_off = not words.hedges.isdisjoint(lead.clause[:1])
    return is_put_off or not words.talk.isdisjoint(telling[-2:]) or (stretch.after.startswith("?") and bool(telling))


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
        and (colon or not is_weak(verb))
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
    is_brief = len(lead.clause) <= 2 and not lead.is_request and (colon or not rest.strip(".! "))
    is_sure = lead.voice == Voice.OWN or is_brief
    return Phrase(True, "", Strength.PLAIN, written, "" if is_sure else "wording", lead)


def name_in(text: str) -> str:
    return text[:MAX_NAMED].lstrip(_BEFORE_A_NAME).strip()
