"""What the everyday words around an order do. The words are data, in `words/orders.toml`."""

import re
from collections.abc import Mapping
from enum import IntFlag, auto
from functools import lru_cache

from referee.reading.vocabulary import USUAL, Vocabulary

TOKEN = re.compile(r"[^\W_]+n't\b|[^\W_]+|(?:(?<=\w)|^)'(?:s|ll|m|d|ve|re)\b|:\s*\n|\S|\n", re.IGNORECASE)


class Kind(IntFlag):
    UNKNOWN = auto()  # a word that is in no list is never skipped over
    MARK = auto()  # punctuation, an emoji or a number
    FILLER = auto()
    REQUEST = auto()
    CHOICE = auto()
    CHANGE = auto()
    RETRACTION = auto()
    REGRET = auto()
    CANCEL = auto()
    STOP = auto()
    PASS = auto()
    NOBODY = auto()
    NEGATION = auto()
    HEDGE = auto()
    CONDITION = auto()
    OTHER_NIGHT = auto()
    QUESTION = auto()
    JOINER = auto()
    CONTRAST = auto()
    REASON = auto()
    SMALL_TALK = auto()
    SELF = auto()
    IDIOM = auto()
    NOUN = auto()
    EARLIER = auto()


NO_KIND = Kind(0)
POINTING = Kind.CHOICE | Kind.CHANGE | Kind.REQUEST | Kind.NOUN  # these show a name to be a target
HARMLESS = POINTING | Kind.MARK | Kind.FILLER | Kind.SMALL_TALK | Kind.JOINER | Kind.SELF | Kind.EARLIER
RETHINKING = Kind.RETRACTION | Kind.REGRET
UNDOING = RETHINKING | Kind.CANCEL | Kind.PASS
DOUBTING = Kind.NEGATION | Kind.NOBODY | Kind.HEDGE | Kind.CONDITION | Kind.OTHER_NIGHT | Kind.QUESTION
OPENING = Kind.JOINER | Kind.CONTRAST | Kind.REASON

_LISTS = {
    "order_fillers": Kind.FILLER,
    "order_requests": Kind.REQUEST,
    "order_choices": Kind.CHOICE,
    "order_changes": Kind.CHANGE,
    "order_retractions": Kind.RETRACTION,
    "order_regrets": Kind.REGRET,
    "order_cancels": Kind.CANCEL,
    "order_stops": Kind.STOP,
    "order_passes": Kind.PASS,
    "order_nobody": Kind.NOBODY,
    "order_negations": Kind.NEGATION,
    "order_hedges": Kind.HEDGE,
    "order_conditions": Kind.CONDITION,
    "order_other_nights": Kind.OTHER_NIGHT,
    "order_questions": Kind.QUESTION,
    "order_joiners": Kind.JOINER,
    "order_contrasts": Kind.CONTRAST,
    "order_reasons": Kind.REASON,
    "order_small_talk": Kind.SMALL_TALK | Kind.FILLER,
    "order_earlier": Kind.EARLIER | Kind.FILLER,
    "order_self": Kind.SELF,
    "order_idioms": Kind.IDIOM,
    "order_nouns": Kind.NOUN,
}

SENTENCE_ENDS = frozenset(".!?;\n…。！？")  # noqa: RUF001
DASHES = frozenset("-–—")
CLAUSE_ENDS = SENTENCE_ENDS | DASHES | frozenset(",:()[]")


def tokens(text: str) -> tuple[str, ...]:
    return tuple(map(plain_token, TOKEN.findall(text.replace("’", "'"))))


def plain_token(typed: str) -> str:
    """As it is looked up: "Don't" and "dont" are one word."""
    return ":" if typed[0] == ":" else typed.casefold().replace("n't", "nt")


@lru_cache(maxsize=64)
def phrases(vocabulary: Vocabulary) -> Mapping[tuple[str, ...], Kind]:
    found: dict[tuple[str, ...], Kind] = {}
    for name, kind in _LISTS.items():
        for phrase in (tokens(each) for each in vocabulary[name] if "=" not in each):
            found[phrase] = found.get(phrase, NO_KIND) | kind
    return found


@lru_cache(maxsize=256)
def synonyms(vocabulary: Vocabulary, name: str, verb: str) -> tuple[str, ...]:
    """From a list whose entries are like "check = peek at"."""
    pairs = (entry.partition("=") for entry in vocabulary[name])
    return tuple(sorted(" ".join(tokens(other)) for first, _, other in pairs if first.strip() == verb and other))


@lru_cache(maxsize=256)
def spaced(vocabulary: Vocabulary, name: str) -> tuple[str, ...]:
    """Each entry with a space around every word, so that only whole words are found."""
    return tuple(f" {' '.join(tokens(entry))} " for entry in vocabulary[name])


def kind_of(phrase: str, vocabulary: Vocabulary = USUAL) -> Kind:
    return phrases(vocabulary).get(tokens(phrase), NO_KIND)
