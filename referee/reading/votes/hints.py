"""A quick test of whether text with no bold may be a try at voting. It passes whatever `unbolded` would ask about."""

import re

from referee.reading.names import Roster
from referee.reading.votes.words import VoteWords, words_of

LONG_POST = 400  # characters of its writer's own
LONGEST_LEAD = 7  # words, as in "I have no choice but to vote"

_QUESTION = re.compile(r"[^.!?<>]*+\?")
_SHORT_LINE = re.compile(r" \S{2,30}(?: \S{1,30})?(?:[<>]|\Z)")


def hints(text: str, words: VoteWords, roster: Roster, is_long: bool) -> bool:
    return in_lines(">" + text.lower().replace("\n", ">"), words, roster, is_long)


def in_lines(lowered: str, words: VoteWords, roster: Roster, is_long: bool) -> bool:
    """A ">" starts each line, as it does in HTML. In a long post, what is buried in a paragraph is argument."""
    stems = words.stem_set_apart if is_long else words.stem
    stem = stems.search(lowered)
    while stem:
        following = stem["next"] or ""
        is_name = following in roster.beginnings or following in words.beginnings or not following.isascii()
        before = lowered[stem.start() - 1]
        is_worth = is_name or before != " " or not following or lowered.endswith(words.owning, 0, stem.start())
        if is_worth and _may_cast(stem, is_name, words, roster):
            return True
        stem = stems.search(lowered, stem.end())
    verb = words.line_start.search(lowered)
    while verb:
        if verb["out"] is None or may_name(verb["next"], roster) or verb["next"] in words.after_a_mark:
            return True
        verb = words.line_start.search(lowered, verb.end())
    return "]" in lowered and "v]" in lowered


def may_name(following: str | None, roster: Roster) -> bool:
    """From the first letters of the next word. With none, a name may follow in another style."""
    return not following or following in roster.beginnings or not following.isascii()


def _may_cast(stem: re.Match[str], is_name: bool, words: VoteWords, roster: Roster) -> bool:
    """Most uses of the word "vote" lead to no name, or follow words that are not the writer's own."""
    text, (start, end) = stem.string, stem.span()
    if text.startswith((":", " :", "]"), end):
        return True
    lead = text[max(start - 60, 0) : start]
    if lead.endswith(("un", "un-")):
        said = lead.removesuffix("-")[:-2].split()
        return not (said and _is_talk(said[-1], words)) and not _QUESTION.match(text, end)
    if lead.endswith("] "):
        return True
    if not lead.endswith(" "):
        is_joined = lead[-1:].isalpha() or (lead.endswith("-") and lead[-2:-1].isalpha())
        if is_joined and not lead.endswith(("re", "re-")):
            return False
        return is_name or not stem["next"] or lead[-1:] != ">" or bool(_SHORT_LINE.match(text, end))
    if is_name and words.no_more.search(text, max(start - 15, 0), end + 50):
        return True
    said = lead.split()
    if said and said[-1] in words.earlier:
        del said[-1]
    if said and _is_talk(said[-1], words):
        return False
    if _QUESTION.match(text, end):
        return is_name and not words.mine.isdisjoint(said[-2:]) and bool(words.request.search(lead))
    if is_name or text.startswith((" <", " @", "<"), end) or words.undoing.intersection(said[-4:]):
        return _may_be_own(said, words)
    last = [word.rpartition(">")[2] for word in said[-5:]]
    if words.undoing.intersection(last):
        return True
    # "Ann gets my vote."
    return bool(last) and last[-1] in words.mine and not words.gets.isdisjoint(last[-2:])


def _is_talk(word: str, words: VoteWords) -> bool:
    return word.rpartition(">")[2] in words.talk or word.endswith(("n't", "'d", "'s"))


def _may_be_own(said: list[str], words: VoteWords) -> bool:
    """Whether the clause is all padding, or starts with padding and has a word such as "I". No word may be talk."""
    clause: list[str] = []
    for word in reversed(said):
        if not word[-1].isalnum():
            break
        if (bare := word.rpartition(">")[2]) not in words.requesting and not bare.startswith("@"):
            if bare in words.talk or bare.endswith("n't"):
                return False
            clause.append(bare)
        if ">" in word or (bare in words.reasons and bare in words.padding):
            break
    every = [word for word in words_of(" ".join(reversed(clause))) if word not in words.requesting]
    others = [word for word in every if word not in words.padding and word not in words.undoing]
    if not others:
        return True
    is_led = every[0] != others[0] and len(every) <= LONGEST_LEAD + 3  # the rest may be a request
    return is_led and not words.mine.isdisjoint(every) and words.talk.isdisjoint(others)
