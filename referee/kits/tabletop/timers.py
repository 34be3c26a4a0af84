"""Conditions that last for a time, in the game's own seconds. A system keeps their clocks in its scene."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.phrases import DECIMAL
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character, Section

MINUTE, HOUR, DAY = 60, 3600, 86400
MAX_DAYS: Final = 90
_SECONDS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|weeks?": 7 * DAY,
}
_LENGTH = rf"(?:{DECIMAL} ?|(?:an?|one) )({'|'.join(_SECONDS)}|rounds?)"

Clocks = Mapping[str, int]
"""The seconds that each condition has left."""


def after(clocks: Clocks, seconds: int) -> dict[str, int]:
    return {name: max(left - seconds, 0) for name, left in clocks.items()}


def run_out(clocks: Clocks) -> list[str]:
    return [name for name, left in clocks.items() if not left]


def still_on(clocks: Clocks, character: Character, section: Section) -> dict[str, int]:
    """Without those of conditions that have left the sheet."""
    return {name: left for name, left in clocks.items() if character.has(section, name)}


def length_and_reason(words: Arguments, round_seconds: int, counts: str) -> tuple[int | None, str]:
    """In seconds. The "for" of "for 2 hours" starts no reason. `counts` is as for `Arguments.reason`."""
    trial = words.copy()
    trial.reason()
    is_given = bool(trial.pop_phrases(_LENGTH))
    found = [] if is_given else words.pop_phrases(f"for {_LENGTH}")
    why = words.reason(counts if is_given or found else f"{counts}|{_LENGTH}")
    found += words.pop_phrases(f"(?:and )?{_LENGTH}")
    if not found:
        return None, why
    seconds = int(sum(Fraction(each[1] or 1) * (_unit(each[2]) or round_seconds) for each in found))
    if not 0 < seconds <= MAX_DAYS * DAY:
        raise Refusal("bad-length", days=MAX_DAYS)
    return seconds, why


def _unit(written: str) -> int | None:
    return next((seconds for names, seconds in _SECONDS.items() if re.fullmatch(names, written, re.IGNORECASE)), None)
