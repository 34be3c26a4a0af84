"""Things that players ask of the GM in the thread."""

import re
from typing import Any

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
_MATTERS = {
    "wants-replacing": r"\breplace me\b|\breplac(?:e|ing) out\b|\b(?:request(?:ing)?|need)(?: a| to be)? replace",
    "declares-absence": r"\bv/la\b",
    "calls-the-gm": _MOD,
}
_ANY = re.compile(r"@|/(?:vote ?)?count|replac|v/la", re.IGNORECASE)


def hear_calls(turn: Turn[Any], seat: int | None, message: Message) -> None:
    if not _ANY.search(message.text) or turn.state.settings.is_gm(message.author):
        return
    said = text_of(read_spans(message.text, message.markup), SILENT)
    if seat is not None and message.channel == THREAD and _COUNT.search(said):
        turn.emit(CountRequested(seat), EVERYONE)
        said = _COUNT.sub("", said)
    # An onlooker can call the GM, but has no seat to leave.
    matters = _MATTERS if seat is not None else {"calls-the-gm": _MOD}
    if matter := next((name for name, words in matters.items() if re.search(words, said, re.IGNORECASE)), None):
        turn.emit(GmAlerted(matter, message.author))
