"""Whether the words that lead up to "vote" make it the writer's own, or only talk of voting."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from referee.reading.votes.words import VoteWords, words_of

OPENING_QUOTES = ('"', "“", "„", "«")

_SENTENCE_END = re.compile(r"[.!?]\W*?\s|\.\.|…")
_CLAUSE_END = re.compile(r"[,;(]|\s[-–—]|[–—]")
_QUOTE_MARK = re.compile('["“”„«»]')
_NOISE = re.compile(r"[\[<]/?\w{1,9}[\]>\[]|\b(?:[dD]|[dD]ay )\d\d?\b")  # a tag that shows as text, or the day's number
_MENTION = re.compile(r"^\W*@\w+")


class Voice(Enum):
    OWN = auto()  # "OK, I vote"
    OTHER = auto()  # "I have to vote", "Spiteful vote"
    TALK = auto()  # "Why would you vote"


class Lead(NamedTuple):
    voice: Voice
    clause: tuple[str, ...] = ()  # its last words
    sentence: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # those of its sentence that are not padding
    undoes: bool = False
    is_request: bool = False


UNKNOWN_WORD = Lead(Voice.OTHER, ("",))  # it stands where "vote" would


def is_in_quotes(leading: str) -> bool:
    return leading.endswith(OPENING_QUOTES) or len(_QUOTE_MARK.findall(leading)) % 2 == 1


@lru_cache(maxsize=4096)
def read_lead(text: str, words: VoteWords) -> Lead:
    sentence = words.aside.sub(", ", _SENTENCE_END.split(_NOISE.sub(" ", text))[-1])
    sentence, requests = words.request.subn(" ", sentence)
    if "@" in sentence and not words.mine.isdisjoint(words_of(sentence)):
        sentence = _MENTION.sub("", sentence)  # "@Zed move my vote" is the writer's own, and "@Ben vote" is not
    everything, clause = words_of(sentence), words_of(_CLAUSE_END.split(sentence)[-1])
    # "I don't trust you so I vote" begins again at "so".
    starts = [place for place, word in enumerate(clause) if word in words.reasons and word in words.padding]
    clause = clause[max(starts, default=0) :]
    undoes = not words.undoing.isdisjoint(clause[-4:])
    if undoes and clause[-1] in words.earlier:
        clause, everything = clause[:-1], everything[:-1]
    if is_in_quotes(text) or words.talk.intersection(clause) or words.hedges.intersection(everything):
        voice = Voice.TALK
    elif requests and (clause or not everything or words.request.search(_CLAUSE_END.split(text)[-1])):
        voice = Voice.OTHER
    else:
        voice = Voice.OWN if all(word in words.padding or word in words.undoing for word in clause) else Voice.OTHER
    others = (word for word in everything if word not in words.padding and word not in words.undoing)
    return Lead(voice, tuple(clause), tuple(everything), tuple(others), undoes, bool(requests))
