"""The ways in which what a voter typed may stand for a name (V5). Each takes the typed letters and one name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from string import ascii_lowercase
from typing import NamedTuple

from referee.reading.names.spelling import letters, splits

# These stand for no one, even where they are part of a name.
NOT_NAMES = {"a", "the", "not", "no", "me", "i", "you", "he", "him", "she", "her", "it", "us", "them", "this", "mod"}
# These may be a short form, as "one" is for Onestar, but not among other words.
SMALL_WORDS = NOT_NAMES | set(
    re.findall(
        r"\w+",
        """an of and or to in on at is its for from with by as be am are was do so my your his we they that who what
        all any one some more now mr mrs ms dr vote yes out""",
    )
)
_VAGUE = {"town", "scum", "mafia", "guy", "player", "slot", "real", "lynch", "game"}
_LOOKALIKES = str.maketrans("01345", "oieas")
_DIGITS = "0123456789"
_NUMBERS = dict(zip(_DIGITS, re.findall(r"\w+", "zero one two three four five six seven eight nine"), strict=True))
_LETTER_NAMES = "ay bee cee dee ee eff gee aitch eye jay kay el em en oh pee cue ar ess tee you vee dub ex why zee"
_SAID = dict(zip(ascii_lowercase, _LETTER_NAMES.split(), strict=True))
_UPRIGHT = str.maketrans("1|l", "iii")
_PARTIAL = 0.05  # a try at a part of a name is a little less sure than one at all of it
_INSIDE = 0.8  # the nearness of "hnybgr" or "badgerface" to honeybadger
_DOUBLED = re.compile(r"(.)\1+")
_ADDED = re.compile(r"^the|(?:ie|y|s|sy|ster|er|o|\d+)$")


class Name(NamedTuple):
    whole: str
    splits: frozenset[tuple[str, ...]]  # into words, with its article and without
    stems: frozenset[str]  # without its article, or its digits
    tails: frozenset[str]  # from the start of each later word
    parts: frozenset[str]  # any of its words, or several in a row
    initials: frozenset[str]
    shorts: frozenset[str]  # "red", "redf", "fox" and "rf" for RedFox: equally good, so a tie between them is unclear
    capitals: str  # the initials that no short form leaves out
    beginnings: frozenset[str]  # of its words and initials, up to three letters long


Way = Callable[[str, Name], bool]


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
        frozenset(ways | bare),
        frozenset(stems - {""}),
        frozenset("".join(words[start:]) for words in ways for start in range(1, len(words))),
        frozenset(parts),
        frozenset(initials),
        frozenset(initials | heads | starts | {part for part in parts if len(part) > 2}),
        _initials(max(sorted(weighty), key=len)),
        frozenset(each[:3] for each in parts | initials | stems),
    )


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word if word.isdigit() else word[0] for word in words)


def piece(typed: str, name: Name) -> bool:
    """ "badger" for honeybadger, "badg" for HoneyBadger, or just "ho"."""
    if len(typed) < 3:
        return name.whole.startswith(typed)
    return typed in name.whole and (
        len(typed) > 3
        or any(tail.startswith(typed) for tail in name.tails)
        or any(each.endswith(typed) for each in name.stems)
    )


def mentions(word: str, name: Name) -> bool:
    """One word of a sentence may stand for the name. A word of the game does only if there is no more to the name."""
    return word in name.stems or (
        word not in _VAGUE and (word in name.parts or (len(word) > 3 and name.whole.startswith(word)))
    )


def clipped(typed: str, name: Name) -> bool:
    """ "hobad" or "hbadger" for HoneyBadger: the start of its first word, and then of later ones."""
    return any(len(words) > 1 and typed[0] == words[0][0] and _clips(typed, words) for words in name.splits)


def _clips(typed: str, words: tuple[str, ...]) -> bool:
    reached = {0}
    for place, word in enumerate(words):
        further = {at + n for at in reached for n in range(1, len(word) + 1) if typed.startswith(word[:n], at)}
        reached = further | reached if place else further
    return len(typed) in reached


def abbreviation(typed: str, name: Name) -> bool:
    """ "hb" for honeybadger, whose words do not show: a few of its letters in order, with every initial that does."""
    if len(typed) > 3 and any(typed[0] == each[0] and sorted(typed) == sorted(each) for each in name.initials):
        return True  # its initials, with a slip
    few = typed.rstrip(_DIGITS)
    return (
        2 <= len(few) <= 4
        and len(name.whole) >= 3 * len(few) - 1
        and (len(name.capitals) > 1 or not re.search("[aeiou].*[aeiou]", few[1:]))
        and any(typed[0] == each[0] and _in_order(typed, each) for each in name.stems)
        and _in_order(name.capitals, typed)
    )


def contraction(typed: str, name: Name) -> bool:
    """ "hnybadger" or "bad" for honeybadgers: half its letters or more in order, or any three in a row."""
    return (len(typed) == 3 and typed in name.whole) or any(
        len(typed) >= max(5, len(each) / 2) and typed[0] == each[0] and _in_order(typed, each) for each in name.stems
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
        jumbled = wrong > 1 and len(typed) == len(meant) > 4 and sorted(typed) == sorted(meant)
        return (1 if jumbled else wrong) / length

    return [min([share(meant) + handicap for meant, handicap in _aims(typed, name)], default=1) for name in names]


def _aims(typed: str, name: Name) -> Iterator[tuple[str, float]]:
    for form, handicap in _spellings(name):
        yield form, handicap
        if not handicap and len(typed) > 3 and form.startswith(typed[: 2 if len(typed) < 6 else 1]):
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
        or (len(typed) > 2 and any(_DOUBLED.sub(r"\1", each) == _DOUBLED.sub(r"\1", typed) for each in name.stems))
        or any(len(each) >= 3 and (each in name.shorts or piece(each, name)) for each in roots)
        or any(len(each) >= 6 and typed.endswith(each) for each in name.tails)
        or any(len(each) >= 5 and typed.startswith(each[:6]) for each in name.stems)
    )


def wordplay(typed: str, name: Name) -> bool:
    """ "retto" for Otter, "2f" for TwoFeet, "bobo" for Bo_Peep, or "teebs" and "teebee" for TinBadger."""
    half = typed[: len(typed) // 2]
    in_words = "".join(_NUMBERS.get(char, char) for char in typed)
    return (
        (len(typed) > 3 and typed[::-1] in name.whole)
        or (len(half) > 1 and typed == 2 * half and half in name.shorts)
        or (in_words != typed and not typed.isdigit() and len(in_words) > 3 and name.whole.startswith(in_words))
        or typed.translate(_UPRIGHT) == name.whole.translate(_UPRIGHT)
        or any(_sounds_out(typed, each) for each in name.initials if each.isascii() and each.isalpha())
    )


def _sounds_out(typed: str, initials: str) -> bool:
    said = [_SAID[letter] for letter in initials]
    return typed.removesuffix("s") in ("".join(said), "".join(said[:-1]) + initials[-1])


def skeleton(typed: str, name: Name) -> bool:
    """ "ktb" for kittybye: three or four consonants of a name in order, from its first."""
    few = 3 <= len(typed) <= 4 and not re.search("[aeiou]", typed[1:])
    return few and any(typed[0] == each[0] and _in_order(typed, each) for each in name.stems)


def nearness(typed: str, name: Name) -> float:
    """About 0 to 1, and most for a shared start. It is too loose to count a vote by, but good enough to ask about."""
    from rapidfuzz.distance import JaroWinkler, Prefix

    forms = (each for each in name.stems | name.parts | name.initials if len(each) > 1 and each not in SMALL_WORDS)
    # Two initials can be found in almost any phrase that starts with the first.
    forms = (each for each in forms if len(typed) <= 4 * len(each))
    scores = (JaroWinkler.similarity(typed, each) + 0.04 * min(Prefix.similarity(typed, each), 4) for each in forms)
    is_inside = (typed[0] == name.whole[:1] and _in_order(typed, name.whole)) or (
        len(typed) > 3 and typed[:4] in name.whole
    )
    return max([*scores, _INSIDE * is_inside])
