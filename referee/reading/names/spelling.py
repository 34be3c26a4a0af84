"""The ways to write one name."""

import re
import unicodedata
from functools import lru_cache

from referee.errors import RefereeError

MAX_NAME = 60

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")


def account(name: str) -> str:
    """A name as a forum tells accounts apart: case and spacing do not matter, and all else does."""
    visible = name if name.isascii() else "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible).casefold().split())


def letters(name: str) -> str:
    """A name as a hurried player types it: no accents, spaces or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", name).casefold())


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """Its parts as spaces, capitals and digits show them: "TheRedFox99" is the, red, fox, 99."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return tuple(word.casefold() for word in _WORD.findall(plain))


def valid_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not account(tidy) or len(tidy) > MAX_NAME:
        raise RefereeError(f"A name needs 1 to {MAX_NAME} characters, not {tidy[: MAX_NAME + 5]!r}.")
    return tidy
