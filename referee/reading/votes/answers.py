"""What a voter says, on being asked what an unclear vote meant."""

import re
from typing import Literal

from referee.reading.markup import read_spans
from referee.reading.message import Markup
from referee.reading.spans import FAINT, QUOTED, SILENT, text_of, visible
from referee.reading.votes.ballot import NO_LYNCH, UNVOTE, Guess
from referee.reading.votes.targets import Names
from referee.reading.votes.words import any_of, words_of

Answer = Guess | Literal["yes", "no"]

MAX_ANSWER = 300  # characters. A longer message is about something else.

_CLAUSE_END = re.compile(r"[,.!;\n]\s|\s-\s")


def private_answer(text: str, markup: Markup, names: Names) -> Answer | None:
    """It may go on with an apology or a reason, so long as that names no one else and takes nothing back."""
    said = visible(text_of(read_spans(text, markup), SILENT)).strip()
    if len(said) > MAX_ANSWER:
        return None
    ends = [len(said), *reversed([end.start() for end in _CLAUSE_END.finditer(said)][:4])]
    for end in ends:
        answer, rest = _answer(said[:end], names), said[end:]
        if answer is not None:
            takes_back = names.words.second_thought.search(rest) or names.words.hedges.intersection(words_of(rest))
            return None if takes_back or set(names.mentioned(rest)) - {answer, names.voter} else answer
    return None


def public_answer(text: str, markup: Markup, names: Names) -> Answer | None:
    """In the thread, "Sorry, Ann" may be said to Ann. So a name must stand alone, or follow words like "I meant"."""
    spans = read_spans(text, markup) if len(text) < 2 * MAX_ANSWER else []
    said, lists = visible(text_of(spans, SILENT | FAINT)).strip(), names.words.lists
    answer = None if any(span.style & QUOTED for span in spans) else _answer(said, names)
    is_marked = any_of(lists["vote_corrections"] - lists["vote_no"]).search(said)
    return answer if answer == "yes" or (answer != "no" and (is_marked or names.alone(said) == answer)) else None


def _answer(said: str, names: Names) -> Answer | None:
    words, lists = names.words, names.words.lists
    if "?" in said or not words_of(said):
        return None
    if (seat := names.spelt(said)) is not None:
        return seat
    if words.no_lynch.search(said) or words.no_one.fullmatch(said):
        return None if names.mentioned(said) else NO_LYNCH
    yes, no = any_of(lists["vote_yes"]), any_of(lists["vote_no"])
    around = any_of(lists["vote_courtesies"] | lists["vote_corrections"] | lists["vote_yes"] | lists["vote_no"])
    rest = " ".join(word for word in words_of(around.sub(" ", said)) if word not in words.padding)
    if not rest:
        is_yes, is_no = bool(yes.search(said)), bool(no.search(said))
        return None if is_yes == is_no else "yes" if is_yes else "no"
    if (verb := words.verb.fullmatch(rest)) and verb["unvote"]:
        return UNVOTE
    return names.alone(rest)
