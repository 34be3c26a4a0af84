"""From the phrases of a post to its last word on voting."""

import re

from referee.reading.names.likeness import SMALL_WORDS
from referee.reading.votes.ballot import MAX_QUOTED, NO_LYNCH, UNVOTE, Ballot, Doubt, Guess
from referee.reading.votes.leads import UNKNOWN_WORD, Lead, Voice
from referee.reading.votes.phrases import Phrase, Strength, is_weak
from referee.reading.votes.targets import ARROW, Names, clauses, is_sentence
from referee.reading.votes.words import words_of

MAX_PHRASES = 50  # only the last ones in a post are read

_NOT_BOLD = ("not-bold", "lost-bold")
_CLAUSE_END = re.compile(r"[,.!?;\n]")
_PRONOUNS = ("him", "her", "them", "you")
_SENTENCE = re.compile(r"[^.!?\n]*")


def weigh(found: list[Phrase], names: Names) -> Ballot | None:
    ballot = None
    if len(found) > 1 and sum(each.lead is UNKNOWN_WORD and not each.unvote for each in found) > 1:
        found = [each for each in found if each.lead is not UNKNOWN_WORD]  # a list, as in "Good: Ann", "Odd: Ben"
    for phrase in found[-MAX_PHRASES:]:
        if not _is_about_others(phrase, names):
            ballot = (_after_doubt if phrase.doubt else _after_unvote if phrase.unvote else _after_vote)(
                ballot, phrase, names
            )
    return ballot


def _unclear(ballot: Ballot | None, written: str, doubt: Doubt, likeliest: Guess | None) -> Ballot:
    """An unvote earlier in the post stands."""
    return Ballot(bool(ballot and ballot.unvote), None, written[:MAX_QUOTED], doubt, likeliest)


def _is_about_others(phrase: Phrase, names: Names) -> bool:
    """ "Vote count", or "Ben, vote Ann"."""
    lead, words = phrase.lead, names.words
    if lead == UNKNOWN_WORD:  # it must be followed by a name and no more, and not be a part of one
        is_a_list = ":" not in phrase.written and len(names.mentioned(phrase.written)) > 1
        return names.roster.short(phrase.name) is None or names.spelt(phrase.written) is not None or is_a_list
    if phrase.strength == Strength.WEAK and phrase.name.endswith(":"):  # a heading, as in "Voting Ann:"
        return True
    is_sure = phrase.strength == Strength.PLAIN and not phrase.doubt
    if not is_sure and words.count.match(phrase.name) and names.spelt(phrase.name) is None:
        return True
    if not lead.others or words.undoing.intersection(lead.sentence):
        return False
    if words.mine.intersection(lead.clause):  # "I asked Ben to vote Ann"
        is_told = phrase.doubt in _NOT_BOLD and words.mine.isdisjoint(lead.clause[-2:])
        return is_told and bool(names.mentioned(" ".join(lead.clause[-2:])))
    if words.padding.intersection(lead.sentence[:1]) if phrase.unvote else phrase.strength == Strength.PLAIN:
        return False  # "Sorry Ben, unvote"
    speaker = names.alone(" ".join(lead.others))
    if phrase.doubt and lead.clause and speaker is not None and speaker == names.voter:
        return False  # "Ben votes for Ann", from Ben
    return speaker is not None or bool(names.mentioned(" ".join(lead.clause[:1])))


def _after_unvote(ballot: Ballot | None, phrase: Phrase, names: Names) -> Ballot | None:
    # "Vote: Ann, unvote: Ben" takes back the old vote and not the new.
    voted = ballot.target if ballot else None
    if voted is not None and names.target(phrase.name) not in (None, voted):
        return Ballot(True, voted)
    if " " in phrase.name and len(named := names.mentioned(phrase.name)) == 2:
        # "Taking my vote off Ben and putting it on Ann"
        *_, link, last = words_of(phrase.name)
        if (link in names.words.links or ARROW.search(phrase.name)) and names.mentioned(last) == named[1:]:
            return _unclear(Ballot(True), phrase.written, "wording", named[1])
    return Ballot(True)


def _after_vote(ballot: Ballot | None, phrase: Phrase, names: Names) -> Ballot | None:
    if not phrase.later and (seat := names.roster.exact(phrase.name)) is not None:
        return Ballot(bool(ballot and ballot.unvote), seat)
    if _is_undone(phrase.name, names):
        return Ballot(True)
    if names.words.abstain.fullmatch(phrase.name) and names.spelt(phrase.name) is None:
        return _unclear(ballot, phrase.name, "wording", UNVOTE if " " in phrase.name else NO_LYNCH)
    target = names.target(phrase.name, whole=phrase.strength != Strength.PLAIN)
    if phrase.strength == Strength.WEAK and target != NO_LYNCH and _is_far_fetched(phrase.name, names):
        return ballot
    if target is not None:
        if (instead := _second_thought(phrase, target, names)) is not None:
            return _unclear(ballot, phrase.written, "wording", instead)
        return Ballot(bool(ballot and ballot.unvote), target)
    if not phrase.name and (named := names.mentioned(" ".join(phrase.lead.others))):
        return _after_doubt(ballot, phrase._replace(doubt="wording"), names) if len(named) == 1 else ballot
    if _is_talk(phrase, names):
        return _after_aside(ballot, phrase, names)
    if ballot and ballot.target is not None and not phrase.name:
        return ballot
    return _unclear(ballot, phrase.name or phrase.written, "name", names.likeliest(phrase.name))


def _after_aside(ballot: Ballot | None, phrase: Phrase, names: Names) -> Ballot | None:
    """Bold that starts as a vote does and names a player is asked about, though it goes on like a sentence."""
    said, words = words_of(phrase.name), names.words
    if ballot or phrase.strength != Strength.LOOSE or len(said) > 8 or "?" in phrase.name:
        return ballot
    if named := names.mentioned(phrase.name):
        is_talk = (words.talk | words.hedges).intersection(said)
        return None if is_talk else _unclear(None, phrase.written, "wording", named[-1])
    first = words_of(names.trimmed(phrase.name))[:1]
    return _unclear(None, phrase.written, "wording", NO_LYNCH) if words.no_one.fullmatch("".join(first)) else None


def _is_far_fetched(name: str, names: Names) -> bool:
    """ "Voting closes at nine" is no vote for Clover."""
    said = names.trimmed(clauses(name, names.words)[-1])
    is_long = len(said.split()) > 2 and names.alone(name) is None and not names.mentioned(said)
    return is_long or names.is_someones(said)


def _after_doubt(ballot: Ballot | None, phrase: Phrase, names: Names) -> Ballot | None:
    """A try at voting is asked about, unless it only repeats what the post has already done."""
    meant = _tried_unvote(phrase, names) if phrase.unvote else _tried(phrase, names)
    if meant is None and phrase.strength == Strength.WEAK:
        return ballot
    if ballot and ballot.unclear is None and meant == ballot.meant:
        return ballot
    if ballot and ballot.target is not None:
        is_change = _is_a_change(phrase, ballot.target, names)
        return _unclear(ballot, phrase.written, "wording", meant) if is_change else ballot
    return _unclear(ballot, phrase.written, phrase.doubt, meant)


def _is_a_change(phrase: Phrase, voted: Guess, names: Names) -> bool:
    """Only the plainest try puts in doubt a vote that the post has made properly."""
    verb = names.words.verb.search(phrase.written)
    if phrase.lead.voice != Voice.OWN or not verb or (verb["out"] and not (verb["colon"] or phrase.lead.clause)):
        return False
    if not _is_filler(" ".join(phrase.lead.others), names):
        return False
    named = names.alone(phrase.name)
    return named in (None, voted) if phrase.unvote else named is not None


def _is_undone(name: str, names: Names) -> bool:
    """ "Vote withdrawn", or "vote off", unless a player has such a name."""
    said = words_of(clauses(name, names.words)[-1])
    if not (0 < len(said) < 3 and (said[-1] in names.words.undoing or said[-1] in names.words.leaving)):
        return False
    return names.words.links.issuperset(said[:-1]) and names.target(name) is None


def _tried_unvote(phrase: Phrase, names: Names) -> Guess | None:
    """ "Unvoting for now" is a try, and "unvoting does not help" is not."""
    said, words = words_of(_sentence(phrase.name)), names.words
    if phrase.strength != Strength.WEAK:
        return UNVOTE
    if phrase.doubt == "wording":
        return None if names.alone(phrase.name) is None else UNVOTE
    after = phrase.written[: len(phrase.written) - len(phrase.name)].rstrip()
    if not said or after.endswith((".", ",", ";", "-")) or not phrase.name[0].isalnum():
        return UNVOTE
    if words.hedges.intersection(said[:3]) or said[0] in words.talk - {"the", "this", "that"} - words.you:
        return None
    if said[0] in words.padding and words.examples.intersection(words_of(_CLAUSE_END.split(phrase.name)[0])[1:2]):
        return None  # "Unvoting now would look bad"
    goes_on = said[0] in words.reasons | words.padding | words.leaving or (said[0] in words.links and len(said) < 4)
    names_one = names.alone(phrase.name) is not None or (phrase.lead.clause and names.mentioned(" ".join(said[:2])))
    return UNVOTE if goes_on or names_one or words.verb.match(phrase.name) else None


def _tried(phrase: Phrase, names: Names) -> Guess | None:
    if _is_undone(phrase.name, names):
        return UNVOTE
    if phrase.strength != Strength.WEAK:
        return names.target(phrase.name)
    said, lead, words = words_of(_sentence(phrase.name)), phrase.lead, names.words
    if words.padding.issuperset(said) and words.gets.intersection(lead.clause[-2:]):
        said = []
    if not said or phrase.written[: len(phrase.written) - len(phrase.name)].endswith(". "):
        # "Ann gets my vote"
        named = names.mentioned(" ".join(lead.others)) if words.mine.intersection(lead.clause[-1:]) else []
        is_bold = phrase.doubt == "wording" and len(lead.clause) == 2 and lead.clause[1] in words.mine
        return named[0] if len(named) == 1 else UNVOTE if is_bold else None  # "Dropping my vote"
    if next((word for word in said if word not in words.links), "") in words.you:
        return _addressed(said, lead, names)
    near = said[: len(words_of(_CLAUSE_END.split(phrase.name)[0])) + 2] if "," in phrase.name else said
    if words.hedges.intersection(near) or (len(said) < 4 and said[-1] in words.talk and "," in phrase.name):
        return None
    if (target := names.alone(phrase.name)) is not None:
        return target
    if lead.voice != Voice.OWN or phrase.doubt not in _NOT_BOLD:
        return None
    verb = words.verb.match(phrase.written)
    if not verb or verb["out"] or not (words.mine.intersection(lead.clause) or not (lead.sentence or is_weak(verb))):
        return None
    if not lead.sentence and len(said) < 3:
        return names.target(phrase.name, whole=True)
    if not lead.sentence and said[0] in words.links:
        said = said[1:]
    # "i vote ann shes been lurking", but not "my vote on Ann was a joke" or "I vote Ann's way"
    goes_on = len(said) > 1 and said[1] not in words.links | {"'s", "or", "and"}
    return names.spelt(said[0]) if goes_on and said[0] not in SMALL_WORDS | {"will"} else None


def _addressed(said: list[str], lead: Lead, names: Names) -> Guess | None:
    """ "Ann, I am voting you", or "I am voting for you, Ann"."""
    words = names.words
    others = [word for word in (*lead.others, *said) if word not in words.you | words.links | words.padding]
    is_own = lead.voice == Voice.OWN and not words.mine.isdisjoint(lead.clause)
    return names.alone(" ".join(others)) if is_own else None


def _is_talk(phrase: Phrase, names: Names) -> bool:
    if phrase.strength == Strength.PLAIN:
        return False
    if not phrase.name:
        return True
    first, *rest = names.trimmed(phrase.name).split() or [""]
    if not rest and first.strip(".!").casefold() in _PRONOUNS:  # "Voting him" is a try, and "vote him" a plea
        verb = names.words.verb.search(phrase.written)
        return not (verb and verb["vote"] and (is_weak(verb) or phrase.lead.clause))
    if not (rest and first.casefold() in SMALL_WORDS) and names.roster.find(first, names.living) is not None:
        return False
    return phrase.strength == Strength.WEAK or is_sentence(phrase.name)


def _second_thought(phrase: Phrase, target: Guess, names: Names) -> Guess | None:
    """What the writer turns to after a vote: another name, or no vote after all."""
    words = names.words
    rest = phrase.name[len(clauses(phrase.name, words)[-1]) :]
    if words.hedges.intersection(words_of(rest)[:1]) and rest.startswith((",", "(", " (")):
        return target  # "Vote: Ann, unless she claims"
    rest += phrase.later
    found: Guess | None = None
    for thought in words.second_thought.finditer(rest) if rest else ():
        before, after = rest[: thought.start()], rest[thought.end() :]
        starts_a_clause = found is not None or not before.rstrip(" ")[-1:].isalnum() or _is_filler(before, names)
        if not starts_a_clause:
            ends_there = not words_of(_sentence(after))  # "Ben instead."
            if ends_there and (other := names.alone(_CLAUSE_END.split(before)[-1])) not in (None, target):
                return other
            continue
        sentence = _sentence(after.lstrip(" ,.!:-*…"))
        sentence = words.like.sub("", sentence) if words.like.search(sentence, 1) else sentence  # "Ann it is"
        other = names.alone(sentence)
        if other not in (None, target) and len(words_of(sentence)) <= 3 and not after.startswith("?", len(sentence)):
            return other
        is_whole = _is_filler(clauses(_sentence(after), words)[-1], names) or after.startswith(",")
        if words.retraction.fullmatch(thought[0]) and is_whole and _is_filler(before, names):
            found = UNVOTE
    return found


def _is_filler(text: str, names: Names) -> bool:
    said = words_of(names.words.second_thought.sub("", text))
    return all(word in names.words.padding or len(word) == 1 for word in said)  # one letter may be a smiley


def _sentence(text: str) -> str:
    found = _SENTENCE.match(text)
    assert found
    return found[0]
