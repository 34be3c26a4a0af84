"""The ways in which what a voter typed may stand for a name (V5). Each takes the typed letters and one name."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from referee.reading.names.spelling import letters, words

# These stand for no one, even where they are part of a name.
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the of and or not no to in on at is it its for from with by as be am are was do so my me i you your he
        him his she her we us they them this that who what all any one some more now mr mrs ms dr mod town scum mafia
        vote player guy slot real please yes out up off""",
    )
)
_LOOKALIKES = str.maketrans("01345", "oieas")
_DIGITS = "0123456789"
_DOUBLED = re.compile(r"(.)\1+")


class Name(NamedTuple):
    whole: str
    stems: frozenset[str]  # without its article, or the number on its end
    tails: tuple[str, ...]  # from the start of each later word
    heads: frozenset[str]  # its first words
    parts: frozenset[str]  # any of its words, or several in a row
    initials: frozenset[str]
    capitals: str  # the initials that no short form leaves out


@lru_cache(maxsize=4096)
def study(name: str) -> Name:
    whole, split = letters(name), words(name)[:12]
    bare = split[1:] if len(split) > 1 and split[0] in SMALL_WORDS else split
    stems = {form for each in (whole, "".join(bare)) for form in (each, each.rstrip(_DIGITS))}
    stems |= {stem.translate(_LOOKALIKES) for stem in stems if not stem.isdigit() and not stem[-1:].isdigit()}
    spoken = [word for word in split if not word.isdigit()]
    weighty = [word for word in spoken if word not in SMALL_WORDS]
    initials = {"".join(word if word.isdigit() else word[0] for word in each) for each in (split, bare, spoken, weighty)}
    return Name(
        whole,
        frozenset(stems - {""}),
        tuple("".join(split[start:]) for start in range(1, len(split))),
        frozenset({*accumulate(split), *accumulate(bare)}),
        frozenset(part for start in range(len(split)) for part in accumulate(split[start:])),
        frozenset(each for each in initials if len(each) > 1),
        "".join(word[0] for word in weighty),
    )


def stem(typed: str, name: Name) -> bool:
    """ "fox" for TheFox99."""
    return typed in name.stems


def short(typed: str, name: Name) -> bool:
    """ "red", "redf", "fox" or "rf" for RedFox. These are equally good, so a tie between them is unclear."""
    return (
        typed in name.initials
        or typed in name.heads
        or (len(typed) >= 3 and (typed in name.parts or any(each.startswith(typed) for each in name.stems)))
    )


def piece(typed: str, name: Name) -> bool:
    """ "badger" for honeybadger, "badg" for HoneyBadger, or just "ho"."""
    if len(typed) < 3:
        return len(typed) == 2 and name.whole.startswith(typed)
    return typed in name.whole and (
        len(typed) > 3
        or any(tail.startswith(typed) for tail in name.tails)
        or any(each.endswith(typed) for each in name.stems)
    )


def abbreviation(typed: str, name: Name) -> bool:
    """ "hb" for honeybadger, whose words do not show: a few of its letters in order, with every initial that does."""
    return (
        2 <= len(typed) <= 4
        and len(name.whole) >= 3 * len(typed) - 1
        and not re.search("[aeiou].*[aeiou]", typed[1:])
        and any(typed[0] == each[0] and _in_order(typed, each) for each in name.stems)
        and _in_order(name.capitals, typed)
    )


def _in_order(few: str, many: str) -> bool:
    rest = iter(many)
    return all(char in rest for char in few)


def slips(typed: str, name: Name) -> float:
    """The share of the letters that are wrong, if this is a try at the name, at its start or at one of its words."""
    from rapidfuzz.distance import OSA

    typed = _DOUBLED.sub(r"\1", typed.rstrip(_DIGITS))
    if len(typed) < 3:
        return 1
    best = 1.0
    starts = {name.whole[: len(typed) + extra] for extra in (0, 1)} if len(typed) >= 5 else set()
    for form in name.stems | name.parts | starts:
        meant = _DOUBLED.sub(r"\1", form)
        length = max(len(typed), len(meant))
        wrong = OSA.distance(typed, meant)
        # One letter turns many a short word into another, but seldom the first letter by a slip.
        if form in SMALL_WORDS or (wrong and length < 4) or (length < 7 and typed[0] != meant[0]):
            continue
        best = min(best, wrong / length + (0 if form in name.stems else 0.05))
    return best


def nickname(typed: str, name: Name) -> bool:
    """ "foxy" for Fox_Hunter, "badgers" for HoneyBadger, "theotter" for Otter: a short form with a little added."""
    root = re.sub(r"^the|(?:ie|y|s|sy|ster|er|o|\d+)$", "", typed)
    roots = {root, _DOUBLED.sub(r"\1", root)} - SMALL_WORDS
    return root != typed and any(len(each) >= 3 and short(each, name) for each in roots)


Way = Callable[[str, Name], bool]
