"""Getting about."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import Final

from referee.kits.tabletop.api import Arguments, Command, Play, Refusal
from referee.rulesets.wasteland_d100 import action, amounts, conditions, units
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.secrecy import glimpse
from referee.rulesets.wasteland_d100.sheet import CONDITIONS, CROUCHING, IMMOBILE, MOVING, PRONE

WALK, CANTER, RUN, TUMBLE = "walk", "canter", "run", "tumble"
_AP: Final[dict[str, Callable[[Fraction], int]]] = {
    WALK: ceil,
    CANTER: lambda metres: 2 * ceil(metres / 4),
    RUN: lambda metres: max(ceil(metres / 3), 3),
    TUMBLE: lambda metres: 2,
}


def walk(play: Play, words: Arguments) -> None:
    _move(play, WALK, *_distance(words))


def canter(play: Play, words: Arguments) -> None:
    metres, reason = _distance(words)
    if metres < 3:
        raise Refusal("canter-too-short")
    _move(play, CANTER, metres, reason)


def run(play: Play, words: Arguments) -> None:
    _move(play, RUN, *_distance(words))


def tumble(play: Play, words: Arguments) -> None:
    """The combat roll."""
    if not play.character().has(CONDITIONS, CROUCHING):
        raise Refusal("not-crouching")
    _move(play, TUMBLE, Fraction(2), words.reason())


def crouch(play: Play, words: Arguments) -> None:
    who, reason = _change_posture(play, words, "crouch", play.character().has(CONDITIONS, CROUCHING))
    conditions.begin(play, who, CROUCHING, reason)


def stand(play: Play, words: Arguments) -> None:
    words.skip("up")
    is_down = any(play.character().has(CONDITIONS, name) for name in (CROUCHING, PRONE))
    who, reason = _change_posture(play, words, "stand", not is_down)
    conditions.end(play, who, CROUCHING, reason)


def convert(play: Play, words: Arguments) -> None:
    wanted, measure = words.after("to", "in", "into"), units.read(words)
    targets = [unit for unit in measure.scale if unit != measure.unit]
    if wanted is not None:
        targets = [wanted.need({name: unit for name, unit in units.NAMES.items() if unit in measure.scale}, "unit")]
        wanted.end()
    results = {unit: round(100 * measure.counted_in(unit)) for unit in targets}
    play.tell(e.UnitsConverted(round(100 * measure.amount), measure.unit, results))


def _distance(words: Arguments) -> tuple[Fraction, str]:
    """In metres, with the player's own words."""
    words.skip("for")
    reason = words.reason()
    measure = units.read(words, "m")
    if measure.unit not in units.LENGTHS:
        raise Refusal("needs-distance")
    return measure.counted_in("m"), reason


def _move(play: Play, gait: str, metres: Fraction, reason: str) -> None:
    character = play.character()
    who = character.name
    action.begin(play, who)
    if character.has(CONDITIONS, IMMOBILE):
        raise Refusal("immobile", character=who)
    if character.has(CONDITIONS, PRONE) and gait != WALK:
        raise Refusal("prone", character=who)
    play.tell(e.GroundCovered(who, gait, round(metres * 100), reason))
    action.pay(play, who, _AP[gait](metres))
    if gait in (CANTER, RUN):
        conditions.end(play, who, CROUCHING)
        if play.board.in_rounds(who) and house(play.board).movement_modifiers:
            conditions.begin(play, who, MOVING)


def _change_posture(play: Play, words: Arguments, posture: str, is_so: bool) -> tuple[str, str]:
    """The rulebook gives these no cost, so they have the one that is typed."""
    who, (ap, reason) = play.character().name, amounts.ap_and_reason(words)
    if is_so:
        raise Refusal("no-change")
    action.begin(play, who)
    glimpse(play, who, posture)
    action.pay(play, who, ap)
    conditions.end(play, who, PRONE)
    return who, reason


COMMANDS = (
    Command(WALK, walk),
    Command(CANTER, canter, aliases=("trot",)),
    Command(RUN, run, aliases=("gallop",)),
    Command(TUMBLE, tumble, aliases=("combatroll",)),
    Command("crouch", crouch),
    Command("stand", stand),
    Command("convert", convert, only_shows=True),
)
