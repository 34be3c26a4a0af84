"""The phrases that many commands share: modifiers, costs in AP and lengths of time."""

from referee.kits.tabletop import phrases, timers
from referee.kits.tabletop.api import Arguments, Play
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.state import Term

# At the end of a reason, these were meant to count.
_COUNTS = rf"{phrases.MODIFIER}|{phrases.COUNT} ?(?:ap|mana|degrees?)|renew"


def terms(words: Arguments, source: str = "typed", name: str = "") -> list[Term]:
    return [Term(source, flat, percent, name) for flat, percent in phrases.modifiers(words)]


def ap_and_reason(words: Arguments) -> tuple[int | None, str]:
    """The "for" of "for 3 AP" does not start a reason."""
    early, why = phrases.once(words, rf"for {phrases.COUNT} ?ap"), words.reason(_COUNTS)
    return int(early[1]) if early else phrases.counted(words, "ap|action points?"), why


def length_and_reason(play: Play, words: Arguments) -> tuple[int | None, str]:
    return timers.length_and_reason(words, house(play.board).round_seconds, _COUNTS)
