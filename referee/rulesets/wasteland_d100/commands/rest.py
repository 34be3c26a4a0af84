"""Rest, sleep, and the passing of game time."""

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Arguments, Character, Command, Play, Refusal
from referee.rulesets.wasteland_d100 import amounts, passing_time, resting
from referee.rulesets.wasteland_d100.formulas import SLEEP_SHARES
from referee.rulesets.wasteland_d100.secrecy import glimpse
from referee.rulesets.wasteland_d100.sheet import ASLEEP, CONDITIONS, RESTING

_HOURS = r"(?:in )?([0-9]{1,4})(?:[ -]?(?:h|hrs?|hours?))?(?: blocks?)?"


def rest(play: Play, words: Arguments) -> None:
    characters = [each for each in _who(play, words) if not each.has(CONDITIONS, RESTING)]
    seconds, reason = amounts.length_and_reason(play, words)
    if seconds is not None:
        raise Refusal("time-is-the-gms")
    for each in _some(characters):
        glimpse(play, each.name, "rest")
        resting.rest(play, each.name, reason)


def sleep(play: Play, words: Arguments) -> None:
    """In blocks of 4 hours, unless 3 is chosen."""
    characters = [each for each in _who(play, words) if not each.has(CONDITIONS, ASLEEP)]
    early, reason = phrases.once(words, rf"for {phrases.COUNT} ?(?:h|hrs?|hours?)"), words.reason()
    block = early or phrases.once(words, _HOURS)
    if (hours := int(block[1]) if block else max(SLEEP_SHARES)) not in SLEEP_SHARES:
        raise Refusal("bad-block")
    for each in _some(characters):
        glimpse(play, each.name, "sleep")
        resting.sleep(play, each.name, hours, reason)


def wake(play: Play, words: Arguments) -> None:
    words.skip("up")
    characters = [each for each in _who(play, words) if each.has(CONDITIONS, ASLEEP) or each.has(CONDITIONS, RESTING)]
    reason = words.reason()
    for each in _some(characters):
        glimpse(play, each.name, "wake")
        resting.wake(play, each.name, reason)
        resting.stop_resting(play, each.name, reason)


def time(play: Play, words: Arguments) -> None:
    seconds, reason = amounts.length_and_reason(play, words)
    if seconds is None:
        raise Refusal("missing", what="length")
    words.flag("pass", "passes", "later")
    passing_time.pass_time(play, seconds, reason)


def _who(play: Play, words: Arguments) -> list[Character]:
    return play.several(words) if play.is_gm and not play.acting else [play.subject(words)]


def _some(characters: list[Character]) -> list[Character]:
    if not characters:
        raise Refusal("no-change")
    return characters


COMMANDS = (Command("rest", rest), Command("sleep", sleep), Command("wake", wake), Command("time", time, gm_only=True))
