"""Things that players ask of the GM in the thread."""

import re
from typing import NamedTuple

from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.spans import SILENT, text_of

_MOD = r"(?<!\w)@ ?(?:mod(?:erator)?s?|gm|referee)\b"
_COUNT = re.compile(
    r"(?<!\S)/(?:vote ?)?count\b|"
    rf"{_MOD}\W+(?:(?:please|can|could|may|we|i|get|have|an?)\W+)*(?:vote ?count|count|vc)\b",
    re.IGNORECASE,
)
CALLS = {
    "wants-replacing": r"\breplace me\b|\breplac(?:e|ing) out\b|\b(?:request(?:ing)?|need)(?: a| to be)? replace",
    "declares-absence": r"\bv/la\b",
    "calls-the-gm": _MOD,
}
_SIGNS = ("@", "/count", "/votecount", "/vote count", "replac", "v/la")  # every call has one


class Calls(NamedTuple):
    wants_count: bool = False
    call: str = ""


def read_calls(message: Message, *, is_player: bool) -> Calls:
    lowered = message.text.lower()
    if not any(sign in lowered for sign in _SIGNS):
        return Calls()
    said = text_of(read_spans(message.text, message.markup), SILENT)
    if wants_count := is_player and message.channel == THREAD and bool(_COUNT.search(said)):
        said = _COUNT.sub("", said)
    # An onlooker can call the GM, but has no seat to leave.
    return Calls(wants_count, call_in(said) if is_player else "calls-the-gm" if re.search(_MOD, said, re.I) else "")


def call_in(said: str) -> str:
    """What a player's words ask of the GM, if anything."""
    return next((name for name, words in CALLS.items() if re.search(words, said, re.IGNORECASE)), "")
