"""Votes in bold or in a vote tag, and bold that may be a try at one."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from referee.reading.message import Markup
from referee.reading.names.likeness import SMALL_WORDS
from referee.reading.spans import VOTE_TAG
from referee.reading.votes.leads import OPENING_QUOTES, UNKNOWN_WORD, Lead, Voice, read_lead
from referee.reading.votes.lines import Stretch
from referee.reading.votes.phrases import MAX_NAMED, Phrase, Strength, casts, name_in
from referee.reading.votes.words import VoteWords, words_of

_ORDERS_TOO = re.compile(r"(?!lynch)", re.IGNORECASE)  # "eliminate Ben" may be a night order
_POINTING = ("this", "that")  # "like this" shows an example, and "after this" does not
_TWO_WORDS = re.compile(r"[^\w@]*([^\W_]{1,20})(?: ?([:\uff1a]) ?| )([^,]{1,60})")
_RUN_TOGETHER = re.compile(r"([^\W_][a-z]+)([A-Z]\w+)")
_REST_OF_VERB = re.compile(r"[a-z]{1,3}(?=:)")
_LONGEST_LIKE = 60  # characters


def in_bold(stretch: Stretch, markup: Markup, words: VoteWords) -> Iterator[Phrase]:
    if stretch.before[-1:].isalpha():
        stretch = _with_whole_verb(stretch, words)
    text, opens = stretch.text, not stretch.before.strip()
    if opens and words.no_lynch.fullmatch(text.rstrip(".!")):
        yield Phrase(False, text, Strength.WEAK, text, "wording" if _runs_on(stretch, words) else "")
    elif markup == "bare":
        verb = words.verb.match(text.lstrip("/#* "))
        yield from _with_verbs(stretch, words) if verb and not (verb["out"] and _ORDERS_TOO.match(verb[0])) else ()
    elif opens and words.abstain.fullmatch(text) and not stretch.after.startswith(("(", ":", "-")):
        yield from () if _runs_on(stretch, words) else [Phrase(False, text, Strength.PLAIN, text)]
    elif verb := words.verb.search(text):
        if not verb["colon"] and (verb.start() or verb["out"] or words.leaving.intersection(words_of(text)[1:2])):
            yield from _like_a_vote(stretch, words)  # first, so that a surer reading overrules it
        yield from _with_verbs(stretch, words)
    elif stretch.style == VOTE_TAG:
        yield Phrase(False, text[:MAX_NAMED], Strength.PLAIN, text, later=stretch.later)
    else:
        yield from _like_a_vote(stretch, words) or _with_no_verb(stretch, words)


def _with_whole_verb(stretch: Stretch, words: VoteWords) -> Stretch:
    """In "un[b]vote Ann[/b]", the bold has begun late."""
    start = stretch.before.split()[-1]
    verb = words.verb.match(start + stretch.text)
    if not (verb and verb["unvote"] and verb.end() > len(start) + 1 and words.verb.match(stretch.text)):
        return stretch
    return replace(stretch, text=start + stretch.text, before=stretch.before.removesuffix(start))


def _runs_on(stretch: Stretch, words: VoteWords) -> bool:
    """Whether it only starts a sentence, as in "[b]No lynch[/b] would be a waste"."""
    first = words_of(stretch.after)[:1] if stretch.after[:1].islower() else []
    return any(word not in words.padding and word not in words.reasons for word in first)


def _is_alone(stretch: Stretch) -> bool:
    return not (stretch.before.strip() or stretch.after.strip(".!"))


def _like_a_vote(stretch: Stretch, words: VoteWords) -> list[Phrase]:
    """ "Ann it is", or "Getting off the Ben wagon"."""
    text = stretch.text
    like = words.like.search(text) if len(text) < _LONGEST_LIKE and _is_alone(stretch) else None
    if not like or text.endswith(("?", ":")):
        return []
    before, after = text[: like.start()], text[like.end() :]
    if not words_of(after):
        before, after = "", before.rstrip(" ,:-")
    lead = read_lead(before if words_of(like[0]) else "", words)  # before an arrow stands the old vote
    said = [word for word in after.split() if word.casefold() not in SMALL_WORDS - words.links - words.leaving]
    leaves = bool(said) and said[0].casefold() in words.leaving and words.links.isdisjoint(said)
    name = " ".join(said[leaves:])
    return [] if lead.voice == Voice.TALK else [Phrase(leaves, name, Strength.WEAK, text, "wording", lead)]


def _with_no_verb(stretch: Stretch, words: VoteWords) -> Iterator[Phrase]:
    text, is_alone = stretch.text, _is_alone(stretch)
    if len(said := words_of(text)) == 1 and is_alone:
        # "Retract", "Unvoted", "Skip" or "VoteAnn"
        if said[0] in words.undoing or said[0].startswith(tuple(words.lists["unvote"])):
            yield Phrase(True, "", Strength.PLAIN, text, "wording")
        elif words.no_one.fullmatch(text) and not text.endswith(":"):
            yield Phrase(False, text, Strength.PLAIN, text, "wording")
        elif (joined := _RUN_TOGETHER.fullmatch(text)) and joined[1].casefold() in words.lists["vote"]:
            yield Phrase(False, joined[2], Strength.WEAK, text, "wording", UNKNOWN_WORD)
    elif not stretch.before.strip() and (compound := words.compound.search(text.lower()[:_LONGEST_LIKE])):
        # "My megahammer: Ann"
        if read_lead(text[: compound.start()], words).voice != Voice.TALK:
            yield Phrase(False, name_in(text[compound.end() :]), Strength.WEAK, text, "wording", UNKNOWN_WORD)
    elif two := _TWO_WORDS.fullmatch(text):
        # "Yeet Ann", in a game that lacks that word
        word = two[1].casefold()
        if may_be_a_verb(word, words) and (two[2] or (is_alone and word not in words.padding)):
            undoes = word in words.leaving or word in words.undoing or word.startswith("un")
            yield Phrase(undoes, two[3], Strength.WEAK, text, "wording", UNKNOWN_WORD)


def may_be_a_verb(word: str, words: VoteWords) -> bool:
    is_known = word in words.talk or word in words.links or word.startswith(words.headings)
    return not is_known and not word[-1].isdigit() and not word.endswith("ed")  # "N1: Ann" and "Saved Ann" are claims


def _with_verbs(stretch: Stretch, words: VoteWords) -> Iterator[Phrase]:
    for place, (phrase, colon) in enumerate(casts(stretch.text, words)):
        if not phrase.unvote and is_nameless(phrase, words):
            name = _name_outside(stretch, colon, words)
            if words.verb.match(name):
                continue
            if name and not (colon and phrase.name):  # "Vote: is" may give someone's initials
                phrase = phrase._replace(name=name)
        if not place and not phrase.doubt and _is_reported(stretch, phrase.unvote, colon, words):
            if phrase.strength == Strength.WEAK or _is_said_of_others(stretch, words):
                continue
            if not (phrase.name or phrase.unvote):
                continue
            phrase = phrase._replace(doubt="wording")
        yield phrase._replace(later=stretch.later) if stretch.later else phrase


def is_nameless(phrase: Phrase, words: VoteWords) -> bool:
    """If so, the name may lie outside the bold."""
    return not phrase.name or phrase.name in words.links


def _name_outside(stretch: Stretch, colon: bool, words: VoteWords) -> str:
    """The bold stops short, as in "[b]Vote:[/b] Ann"."""
    opens = not stretch.before.strip()
    after = stretch.later.strip().partition("\n")[0] if colon or opens else stretch.after
    if not colon and (cut := _REST_OF_VERB.match(stretch.later)):
        after = after[cut.end() :]
    if colon or opens or after.startswith(":"):
        return name_in(after)
    lead = read_lead(stretch.before, words)
    return name_in(after) if lead.voice == Voice.OWN and not words.mine.isdisjoint(lead.clause) else ""


def _is_reported(stretch: Stretch, unvote: bool, colon: bool, words: VoteWords) -> bool:
    """Whether the plain words around it make it someone else's, an example, or a vote that is yet to come."""
    before, after = stretch.before, stretch.after
    if before.endswith(OPENING_QUOTES) and after.lstrip(".,").startswith(('"', "”", "“", "»")):
        return True
    if (not unvote and words.spoken_of.match(stretch.later)) or (before.strip() == ">" and "<" not in after):
        return True
    if stretch.style == VOTE_TAG:
        return False
    if not before.strip() and stretch.above.endswith(":") and words.quoting.intersection(words_of(stretch.above)[-1:]):
        return True  # a quote made by hand
    following = words_of(after)[:2] if after.startswith("(") else words_of(after)[:1] if after[:1].islower() else []
    if not unvote and not words.hedges.isdisjoint(following):
        return True
    before = before.replace("e.g.", "eg")
    return before.rstrip(" :")[-1:].isalnum() and _is_led_into(stretch, read_lead(before, words), unvote, colon, words)


def _is_led_into(stretch: Stretch, lead: Lead, unvote: bool, colon: bool, words: VoteWords) -> bool:
    """The same, of bold in the middle of a sentence."""
    after = stretch.after
    telling = [word for word in lead.clause if word not in words.padding and word not in _POINTING]
    if not words.hedges.isdisjoint(lead.clause[:1]) or not words.examples.isdisjoint(telling[-2:]):
        return True
    if (colon or stretch.text.istitle()) and not after.strip(".!"):
        return False  # it is set out as a vote, and only the full stop before it is missing
    if not telling:
        return unvote and lead.is_request and not lead.clause and not colon  # "please unvote"
    is_inside = _runs_on(stretch, words) and words.mine.isdisjoint(lead.clause)
    is_mentioned = is_inside and (after.endswith("?") or _is_stressed(stretch))
    return is_mentioned or not words.talk.isdisjoint(telling[-2:]) or after.startswith("?")


def _is_said_of_others(stretch: Stretch, words: VoteWords) -> bool:
    """ "Why would you [b]unvote[/b] there?" needs no question."""
    lead = read_lead(stretch.before, words)
    is_short = len(lead.clause) < 4 and words.talk.intersection(lead.clause) and words.mine.isdisjoint(lead.clause)
    return stretch.after.startswith("?") or (bool(is_short) and _is_stressed(stretch))


def _is_stressed(stretch: Stretch) -> bool:
    """One word in lower case may be in bold only for emphasis."""
    return stretch.text.islower() and stretch.text.isalpha()
