"""The ways to write one name."""

import re
import unicodedata
from functools import lru_cache

from referee.errors import RefereeError

MAX_NAME = 60

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_APOSTROPHE = re.compile(r"['’](?=[a-z])")
_LOWER = r"[^\W\dA-Z_]"
_WORDS = (
    re.compile(rf"[A-Z]+(?!{_LOWER})|[A-Z]?{_LOWER}+|\d+"),  # TVStar is TV, Star
    # TVstar is too, and ReDFoX is ReD, FoX
    re.compile(rf"[A-Z]{{2,}}|[A-Z]?{_LOWER}+(?:[A-Z](?!{_LOWER}))?|[A-Z]|\d+"),
    re.compile(r"[^\W_]+"),  # "McDuff Jr" is McDuff, Jr
)


@lru_cache(maxsize=4096)
def account(name: str) -> str:
    """A name as a forum tells accounts apart: case and spacing do not matter, and all else does."""
    visible = name if name.isascii() else "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())


@lru_cache(maxsize=4096)
def letters(name: str) -> str:
    """A name as a hurried player types it: no accents, spaces or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", name).casefold())


def one_slip(typed: str, name: str) -> bool:
    """At most one letter is wrong, missing, added or out of turn, in a name long enough to bear it."""
    if len(name) < 5 or abs(len(name) - len(typed)) > 1:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, name, score_cutoff=1) <= 1


def splits(name: str) -> set[tuple[str, ...]]:
    """Each way to part it into words by its spaces, capitals and digits: "TheRedFox99" is the, red, fox, 99."""
    plain = _APOSTROPHE.sub("", unicodedata.normalize("NFKD", name))
    plain = plain if plain.isascii() else "".join(char for char in plain if not unicodedata.combining(char))
    return {tuple(word.casefold() for word in pattern.findall(plain)) for pattern in _WORDS}


def valid_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not account(tidy) or len(tidy) > MAX_NAME:
        raise RefereeError(f"A name needs 1 to {MAX_NAME} characters, not {tidy[: MAX_NAME + 5]!r}.")
    return tidy
