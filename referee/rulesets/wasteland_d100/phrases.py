"""The phrases that many commands share: modifiers, costs and lengths of time. Each is found wherever it stands."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from referee.errors import nearest
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character, Section
from referee.rulesets.wasteland_d100.formulas import DAY, HOUR, MINUTE
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.state import Term

COUNT: Final = r"([0-9]{1,4})"
DECIMAL: Final = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
MAX_DAYS: Final = 90
_MODIFIER = r"([+-][0-9]{1,4}) ?(%?)"
_SECONDS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|weeks?": 7 * DAY,
}
_LENGTH = rf"(?:{DECIMAL} ?|(?:an?|one) )({'|'.join(_SECONDS)}|rounds?)"
_COUNTS = rf"{_MODIFIER}|{COUNT} ?(?:ap|mana|degrees?)|renew"  # at the end of a reason, these were meant to count


def modifiers(words: Arguments, source: str = "typed", name: str = "") -> list[Term]:
    found = (each for run in words.pop_phrases(f"(?:{_MODIFIER})+") for each in re.findall(_MODIFIER, run[0]))
    return [Term(source, 0, int(size), name) if sign else Term(source, int(size), 0, name) for size, sign in found]


def once(words: Arguments, pattern: str) -> re.Match[str] | None:
    found = words.pop_phrases(pattern)
    if len(found) > 1:
        raise Refusal("one-or-the-other", first=found[0][0], second=found[1][0])
    return found[0] if found else None


def keyword(words: Arguments, spellings: Mapping[str, str]) -> str:
    """The proper name of the one that is there, if any."""
    found = once(words, "|".join(map(re.escape, spellings)))
    return spellings[found[0].casefold()] if found and found[0].casefold() in spellings else ""


def counted(words: Arguments, unit: str) -> int | None:
    """Such as "3 ap", or else "ap 3"."""
    found = once(words, rf"{COUNT} ?(?:{unit})") or once(words, rf"(?:{unit}) {COUNT}")
    return int(found[1]) if found else None


def ap_and_reason(words: Arguments) -> tuple[int | None, str]:
    """The "for" of "for 3 AP" does not start a reason."""
    early, why = once(words, rf"for {COUNT} ?ap"), words.reason(_COUNTS)
    return int(early[1]) if early else counted(words, "ap|action points?"), why


def length_and_reason(play: Play, words: Arguments) -> tuple[int | None, str]:
    """In seconds. Nor does the "for" of "for 2 hours" start a reason."""
    trial = words.copy()
    trial.reason()
    is_given = bool(trial.pop_phrases(_LENGTH))
    found = [] if is_given else words.pop_phrases(f"for {_LENGTH}")
    why = words.reason(_COUNTS if is_given or found else f"{_COUNTS}|{_LENGTH}")
    found += words.pop_phrases(f"(?:and )?{_LENGTH}")
    if not found:
        return None, why
    seconds = int(sum(Fraction(each[1] or 1) * _unit(play, each[2]) for each in found))
    if not 0 < seconds <= MAX_DAYS * DAY:
        raise Refusal("bad-length", days=MAX_DAYS)
    return seconds, why


def entry(character: Character, section: Section, words: Arguments, what: str) -> str:
    """The name that comes next, which must be on the sheet."""
    if found := words.take({name: name for name in character.entries(section)}):
        return found
    if not words:
        raise Refusal("missing", what=what)
    written = words.word()
    hint = nearest(written, character.entries(section))
    raise Refusal("not-on-sheet", character=character.name, what=what, written=written, hint=hint)


def skip_all(words: Arguments, *fillers: str) -> None:
    while words.skip(",", *fillers):
        pass


def _unit(play: Play, written: str) -> int:
    known = (seconds for names, seconds in _SECONDS.items() if re.fullmatch(names, written, re.IGNORECASE))
    return next(known, house(play.board).round_seconds)
