"""Matches one declared form, such as `switch/swap X and/with Y`, against a run of words.

In a form, `X` and `Y` stand for players, `STYLE` for one of the order's styles, and `/` parts synonyms.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from referee.reading.names import letters
from referee.reading.orders import lexicon
from referee.reading.orders.model import Misread, Spoken, Wording
from referee.reading.orders.targets import Target, target_after
from referee.reading.orders.words import Words

SLOTS = ("X", "Y")


class Match(NamedTuple):
    order: Spoken
    end: int
    loose: bool = False  # one of its names is


def first_words(forms: Iterable[str]) -> frozenset[str]:
    return frozenset(word for form in forms for word in inflected(form.split()[0]))


@lru_cache(maxsize=4096)
def inflected(part: str) -> frozenset[str]:
    """Each synonym, also as in "locks" and "locking"."""
    return frozenset(
        each
        for word in part.split("/")
        for each in (word, f"{word}s", f"{word.removesuffix('e')}ing", f"{word}{word[-1]}ing")
    )


def match(words: Words, verb: int, wording: Wording, form: str) -> Match | None:
    """The order that follows the form's first word. None if its verb has more words, and they are not there."""
    index, style = verb + 1, ""
    named: dict[str, Target] = {}
    for part in form.split()[1:]:
        if part in SLOTS:
            named[part] = target_after(words, index, wording, first=not named)
            index = named[part].end
        elif part == "STYLE":
            style, index = _style(words, index, wording.styles)
        elif (found := _keyword(words, index, part, of_verb=not named)) is not None:
            index = found
        elif named:
            raise Misread("missing-name", reached=index)
        else:
            return None
    order = Spoken(wording.name, tuple(named[slot].seat for slot in sorted(named)), style)
    return Match(order, index, any(each.loose for each in named.values()))


def _keyword(words: Words, start: int, part: str, *, of_verb: bool) -> int | None:
    """The words of one verb stay together, so that "Role: cop" is not "role cop"."""
    stops = lexicon.SENTENCE_ENDS | {":"} if of_verb else lexicon.SENTENCE_ENDS - {"\n"}
    for index in range(start, len(words)):
        if words.all[index] in inflected(part):
            return index + 1
        if not words.is_filler(index) or words.all[index] in stops:
            break
    return None


def _style(words: Words, start: int, styles: Mapping[str, str]) -> tuple[str, int]:
    known = {letters(name): style for name, style in styles.items()}
    for index in range(start, len(words)):
        for end in range(index + 1, min(len(words), index + 6) + 1):
            if style := known.get(letters(words.typed(index, end))):
                return style, end
        if not words.is_filler(index):
            break
    raise Misread("unknown-style", ", ".join(styles), reached=start + 1)
