"""Matches one declared form, such as `switch/swap X and/with Y`, against a run of words.

In a form, `X` and `Y` stand for players, `STYLE` for one of the order's styles, and `/` parts synonyms.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from referee.reading.names import Roster, letters
from referee.reading.orders import lexicon
from referee.reading.spans import visible

_TOKEN = re.compile(r"[^\W_]+n't\b|[^\W_]+|(?<=\w)'(?:s|ll|m|d|ve)\b|:\s*\n|\S|\n", re.IGNORECASE)
_SLOTS = ("X", "Y")
_LONGEST_NAME = 16  # in tokens


class Wording(NamedTuple):
    name: str
    forms: tuple[str, ...]
    styles: Mapping[str, str] = {}
    own: bool = True  # another role's order is still recognised, to be refused for what it is
    extras: frozenset[str] = frozenset()  # words that may follow this order alone
    conditional: bool = False  # it may depend on who the night's victim is


class Speaker(NamedTuple):
    seat: int
    roster: Roster
    filler: frozenset[str] = frozenset()  # such as the GM's name and the speaker's role


class Spoken(NamedTuple):
    name: str
    targets: tuple[int, ...] = ()
    style: str = ""
    when: tuple[int, ...] = ()  # only if the victim is one of these
    unless: bool = False  # or only if it is none of them


class Misread(Exception):
    def __init__(self, reason: str, text: str = "", reached: int = 0) -> None:
        self.reason = reason
        self.text = text
        self.reached = reached


class Words:
    """A message cut into words and marks, which remembers how each was typed."""

    def __init__(self, text: str, speaker: Speaker) -> None:
        self._text = visible(text).replace("’", "'")
        self._tokens = list(_TOKEN.finditer(self._text))
        self.all = [":" if token[0][0] == ":" else token[0].casefold() for token in self._tokens]
        self.speaker = speaker

    def typed(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def is_filler(self, index: int) -> bool:
        word = self.all[index]
        marks_and_numbers = not letters(word) or bool(re.fullmatch(r"n?\d+", word))
        return marks_and_numbers or word in lexicon.FILLER or word in self.speaker.filler

    def name_at(self, start: int) -> tuple[int, int] | None:
        """The seat whose full name starts here, and where the name ends."""
        roster = self.speaker.roster
        spelt = None
        for end in range(min(len(self.all), start + _LONGEST_NAME), start, -1):
            typed = self.typed(start, end)
            if (seat := roster.exact(typed)) is not None:
                # "Dan Two" could be Dan_Two, or Dan and a stray word.
                if spelt and spelt[0] != seat:
                    raise Misread("unclear", reached=spelt[1])
                return seat, end
            whole = typed[0].isalnum() and typed[-1].isalnum() and "\n" not in typed
            if spelt is None and whole and (seat := roster.spelt(typed)) is not None:
                spelt = seat, end
        return spelt


def first_words(forms: Iterable[str]) -> frozenset[str]:
    return frozenset(word for form in forms for word in _synonyms(form.split()[0]))


def match(words: Words, start: int, wording: Wording, form: str) -> tuple[Spoken, int] | None:
    """The order that starts here and where it ends; None if its verb is not here."""
    verb, *parts = form.split()
    if words.all[start] not in _synonyms(verb):
        return None
    index, seats, style = start + 1, {}, ""
    for part in parts:
        if part in _SLOTS:
            seats[part], index = _player(words, index)
        elif part == "STYLE":
            style, index = _style(words, index, wording.styles)
        elif (found := _keyword(words, index, part)) is not None:
            index = found
        elif seats:
            raise Misread("missing-name", reached=index)
        else:
            return None  # the verb has several words, and only its first is here
    return Spoken(wording.name, tuple(seats[slot] for slot in sorted(seats)), style), index


@cache
def _synonyms(part: str) -> frozenset[str]:
    """Each synonym, also as in "locks" and "locking"."""
    return frozenset(
        inflected
        for word in part.split("/")
        for inflected in (word, f"{word}s", f"{word.removesuffix('e')}ing", f"{word}{word[-1]}ing")
    )


def _keyword(words: Words, start: int, part: str) -> int | None:
    for index in range(start, len(words.all)):
        if words.all[index] in _synonyms(part):
            return index + 1
        if not words.is_filler(index) or words.all[index] in lexicon.SENTENCE_ENDS - {"\n"}:
            break
    return None


def _player(words: Words, start: int) -> tuple[int, int]:
    for index in range(start, len(words.all)):
        if words.all[index] in lexicon.SELF:
            return words.name_at(index) or (words.speaker.seat, index + 1)
        if found := words.name_at(index):
            return found[0], _past_possessive(words, found[1])
        if not words.is_filler(index):
            return _near_name(words, index)
        if letters(words.all[index]) and words.all[index] not in lexicon.LINKS:
            break
    raise Misread("missing-name", reached=start)


def _near_name(words: Words, start: int) -> tuple[int, int]:
    end = start + 1
    stops = lexicon.CLAUSE_ENDS | lexicon.ASIDES | lexicon.REASONS
    while end < len(words.all) and words.all[end] not in stops and not words.is_filler(end):
        end += 1
    typed = words.typed(start, end)
    if (seat := words.speaker.roster.near(typed)) is None:
        raise Misread("unknown-name", typed[:60], reached=end)
    return seat, _past_possessive(words, end)


def _past_possessive(words: Words, end: int) -> int:
    """Ben's house is Ben's, but Ben's target is someone else."""
    if words.all[end : end + 1] != ["'s"]:
        return end
    if lexicon.CLAUSE_ENDS.issuperset(words.all[end + 1 : end + 2]):
        return end + 1
    if lexicon.HOMES.isdisjoint(words.all[end + 1 : end + 2]):
        raise Misread("unclear", reached=end + 1)
    return end + 2


def _style(words: Words, start: int, styles: Mapping[str, str]) -> tuple[str, int]:
    known = {letters(name): style for name, style in styles.items()}
    for index in range(start, len(words.all)):
        for end in range(index + 1, min(len(words.all), index + 6) + 1):
            if style := known.get(letters(words.typed(index, end))):
                return style, end
        if not words.is_filler(index):
            break
    raise Misread("unknown-style", ", ".join(styles), reached=start + 1)
