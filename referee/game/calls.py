"""Things that players ask of the GM in the thread."""

import re
from typing import Any

from referee.game.meaning import TALK, Meaning
from referee.game.outcomes import CountRequested, GmAlerted
from referee.game.ruleset import Turn
from referee.log.record import EVERYONE
from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.spans import SILENT, text_of

_MOD = r"(?<!\w)@ ?(?:mod(?:erator)?s?|gm|referee)\b"
_COUNT = re.compile(
    r"(?<!\S)/(?:vote ?)?count\b|"
    rf"{_MOD}\W+(?:(?:please|can|could|may|we|i|get|have|an?)\W+)*(?:vote ?count|count|vc)\b",
    re.IGNORECASE,
)
MATTERS = {
    "wants-replacing": r"\breplace me\b|\breplac(?:e|ing) out\b|\b(?:request(?:ing)?|need)(?: a| to be)? replace",
    "declares-absence": r"\bv/la\b",
    "calls-the-gm": _MOD,
}
_ANY = re.compile(r"@|/(?:vote ?)?count|replac|v/la", re.IGNORECASE)


def read(message: Message, *, is_player: bool) -> Meaning:
    if not _ANY.search(message.text):
        return TALK
    said = text_of(read_spans(message.text, message.markup), SILENT)
    if wants_count := is_player and message.channel == THREAD and bool(_COUNT.search(said)):
        said = _COUNT.sub("", said)
    # An onlooker can call the GM, but has no seat to leave.
    matters = MATTERS if is_player else {"calls-the-gm": _MOD}
    call = next((name for name, words in matters.items() if re.search(words, said, re.IGNORECASE)), "")
    return Meaning(wants_count=wants_count, call=call)


def answer(turn: Turn[Any], seat: int | None, author: str, meaning: Meaning) -> None:
    if meaning.wants_count and seat is not None:
        turn.emit(CountRequested(seat), EVERYONE)
    if meaning.call:
        turn.emit(GmAlerted(meaning.call, author))
