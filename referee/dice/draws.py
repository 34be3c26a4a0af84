"""Every draw is a keyed hash of what caused it, so asking again gives the same answer."""

import hmac
import json
from functools import lru_cache
from hashlib import sha256
from itertools import count

_RANGE = 2**256
_COMPACT = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)


def commitment(secret: str) -> str:
    """What is posted before play, so that the secret cannot be changed later."""
    return sha256(secret.encode()).hexdigest()


def keyed(secret: str, *parts: str | int) -> str:
    """HMAC-SHA256 of the parts, written as a compact JSON list so that no two lists run together."""
    return hmac.digest(secret.encode(), _COMPACT.encode(parts).encode(), "sha256").hex()


def draw(secret: str, salt: str, cause: str, sides: int) -> int:
    """A number from 0 to `sides - 1`. The salt is the players' part: a digest of their sign-up posts."""
    fair = _RANGE - _RANGE % sides  # numbers past this would favour the low results
    numbers = (int(keyed(secret, "draw", salt, cause, attempt), 16) for attempt in count())
    return next(number % sides for number in numbers if number < fair)


def face(secret: str, salt: str, cause: str, place: int, sides: int) -> int:
    """One die of a roll. It depends on its place among the dice, and not on the expression that called for it."""
    return draw(secret, salt, f"{cause}/{place}", sides) + 1


@lru_cache(maxsize=16)
def chapter_secret(secret: str, chapter: int) -> str:
    """It can be published when its chapter ends, and tells nothing of the game's secret or of later chapters."""
    return keyed(secret, "chapter", chapter)


def fingerprint(secret: str, head: str) -> str:
    """Pins the log so far, and tells nothing about it to anyone without the secret."""
    digits = keyed(secret, "fingerprint", head)
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))
