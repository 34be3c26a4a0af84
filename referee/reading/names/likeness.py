"""The ways in which what a voter typed may stand for a name (V5). Each takes the typed letters and one name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from referee.reading.names.spelling import letters, splits

# These stand for no one, even where they are part of a name.
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the of and or not no to in on at is it its for from with by as be am are was do so my me i you your he
        him his she her we us they them this that who what all any one some more now mr mrs ms mod vote yes out up""",
    )
)
_LOOKALIKES = str.maketrans("01345", "oieas")
_PARTIAL = 0.05  # a try at a part of a name is a little less sure than one at all of it
_DIGITS = "0123456789"
_DOUBLED = re.compile(r"(.)\1+")
_ADDED = re.compile(r"^the|(?:ie|y|s|sy|ster|er|o|\d+)$")


class Name(NamedTuple):
    whole: str
    stems: frozenset[str]  # without its article, or its digits
    tails: frozenset[str]  # from the start of each later word
    parts: frozenset[str]  # any of its words, or several in a row
    initials: frozenset[str]
    shorts: frozenset[str]  # "red", "redf", "fox" and "rf" for RedFox: equally good, so a tie between them is unclear
    capitals: str  # the initials that no short form leaves out


@lru_cache(maxsize=4096)
def study(name: str) -> Name:
    whole, ways = letters(name), {words[:12] for words in splits(name)}
    bare = {words[1:] if len(words) > 1 and words[0] in SMALL_WORDS else words for words in ways}
    spoken = {tuple(word for word in words if not word.isdigit()) for words in ways | bare}
    weighty = {tuple(word for word in words if word not in SMALL_WORDS) for words in spoken}
    stems = {whole, whole.rstrip(_DIGITS), *map("".join, bare | spoken)}
    stems |= {stem.translate(_LOOKALIKES) for stem in stems if not stem[-1:].isdigit()}
    parts = {part for words in ways for start in range(len(words)) for part in accumulate(words[start:])}
    initials = {_initials(words) for words in ways | bare | spoken | weighty if len(words) > 1}
    heads = {head for words in ways | bare for head in accumulate(words)}
    starts = {stem[:length] for stem in stems for length in range(3, len(stem) + 1)}
    return Name(
        whole,
        frozenset(stems - {""}),
        frozenset("".join(words[start:]) for words in ways for start in range(1, len(words))),
        frozenset(parts),
        frozenset(initials),
        frozenset(initials | heads | starts | {part for part in parts if len(part) > 2}),
        _initials(max(sorted(weighty), key=len)),
    )


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word if word.isdigit() else word[0] for word in words)


def piece(typed: str, name: Name) -> bool:
    """ "badger" for honeybadger, "badg" for HoneyBadger, or just "ho"."""
    if len(typed) < 3:
        return name.whole.startswith(typed)
    if typed[0] == name.whole[:1] and typed[1:] in name.tails and len(typed) > 4:
        return True  # "hbadger"
    return typed in name.whole and (
        len(typed) > 3
        or any(tail.startswith(typed) for tail in name.tails)
        or any(each.endswith(typed) for each in name.stems)
    )


def abbreviation(typed: str, name: Name) -> bool:
    """ "hb" for honeybadger, whose words do not show: a few of its letters in order, with every initial that does."""
    if len(typed) > 3 and any(typed[0] == each[0] and sorted(typed) == sorted(each) for each in name.initials):
        return True  # its initials, with a slip
    return (
        2 <= len(typed) <= 4
        and len(name.whole) >= 3 * len(typed) - 1
        and (len(name.capitals) > 1 or not re.search("[aeiou].*[aeiou]", typed[1:]))
        and any(typed[0] == each[0] and _in_order(typed, each) for each in name.stems)
        and _in_order(name.capitals, typed)
    )


def _in_order(few: str, many: str) -> bool:
    rest = iter(many)
    return all(char in rest for char in few)


def slips(typed: str, names: Iterable[Name]) -> list[float]:
    """For each name, the share of the letters that are wrong, if this is a try at it, its start or one of its words."""
    from rapidfuzz.distance import OSA

    typed = _DOUBLED.sub(r"\1", typed.rstrip(_DIGITS))

    def share(meant: str) -> float:
        length = max(len(typed), len(meant))
        # One letter turns many a short word into another, but a slip is seldom in the first letter.
        if len(typed) < 3 or (length < 7 and typed[0] != meant[0]) or (length < 4 and typed != meant):
            return 1
        wrong: int = OSA.distance(typed, meant)
        jumbled = wrong > 1 and len(typed) == len(meant) > 5 and sorted(typed) == sorted(meant)
        return (1 if jumbled else wrong) / length

    return [min([share(meant) + handicap for meant, handicap in _aims(typed, name)], default=1) for name in names]


def _aims(typed: str, name: Name) -> Iterator[tuple[str, float]]:
    for form, handicap in _spellings(name):
        yield form, handicap
        if not handicap and len(typed) > 3 and typed[:2] == form[:2]:
            yield form[: len(typed)], _PARTIAL
            yield form[: len(typed) + (len(typed) > 4)], _PARTIAL


@lru_cache(maxsize=4096)
def _spellings(name: Name) -> tuple[tuple[str, float], ...]:
    parts = (part for part in name.parts - name.stems - SMALL_WORDS if len(part) > 2)
    forms = (*((each, 0.0) for each in name.stems), *((each, _PARTIAL) for each in parts))
    return tuple((_DOUBLED.sub(r"\1", form), handicap) for form, handicap in forms)


def nickname(typed: str, name: Name) -> bool:
    """ "foxy" for Fox_Hunter, "theotter" or "otterific" for Otter: the name or a short form, with something added."""
    root = _ADDED.sub("", typed)
    roots = {root, _DOUBLED.sub(r"\1", root)} - SMALL_WORDS - {typed}
    return (
        root in name.stems
        or any(len(each) >= 3 and each in name.shorts for each in roots)
        or any(len(each) >= 5 and typed.startswith(each[:6]) for each in name.stems)
    )


Way = Callable[[str, Name], bool]
