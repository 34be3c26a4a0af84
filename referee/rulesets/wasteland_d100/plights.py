"""Conditions, wounds and lost limbs on a sheet. Each may have a clock, and a penalty under its own name."""

from msgspec.structs import replace

from referee.kits.tabletop.play import Play
from referee.kits.tabletop.sheet import Section
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import pools
from referee.rulesets.wasteland_d100.scene import set_timers, timers_of, wind
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.sheet import (
    BONUSES,
    CONDITIONS,
    COUNTERS,
    LOST,
    MANA,
    PASSING,
    WOUNDS,
    is_unconscious,
)


def begin(play: Play, who: str, name: str, reason: str = "", section: Section = CONDITIONS) -> None:
    play.change(e.PlightBegan, who, section, name, True, reason)
    character = play.board.characters[who]
    if is_unconscious(character) and timers_of(play.board, who).reserve is None:
        wind(play, who, reserve=character.number(COUNTERS, MANA))


def end(play: Play, who: str, name: str, reason: str = "", section: Section = CONDITIONS) -> None:
    if play.board.characters[who].has(section, name):
        play.change(e.PlightEnded, who, section, name, None, reason)
        clear_up(play, who, name, section)


def clear_up(play: Play, who: str, name: str, section: Section) -> None:
    """It is off the sheet, so its penalty and its clock go too."""
    if section in (WOUNDS, LOST) or name in PASSING:
        play.change(e.PenaltySet, who, BONUSES, name, None)
        pools.spill(play, who)
    character, timers = play.board.characters[who], timers_of(play.board, who)
    kept = replace(
        timers,
        conditions={each: left for each, left in timers.conditions.items() if character.has(CONDITIONS, each)},
        wounds={each: left for each, left in timers.wounds.items() if character.has(WOUNDS, each)},
        reserve=timers.reserve if is_unconscious(character) else None,
    )
    set_timers(play, who, kept)


def set_clock(play: Play, who: str, name: str, seconds: int, section: Section = CONDITIONS) -> None:
    timers = timers_of(play.board, who)
    if section is WOUNDS:
        wind(play, who, wounds={**timers.wounds, name: seconds})
    else:
        wind(play, who, conditions={**timers.conditions, name: seconds})
    tell_readers(play, who, e.PlightTimed(who, name, seconds))


def run_down(play: Play, who: str, seconds: int) -> None:
    """Conditions and wounds come that much nearer to their end."""
    timers = timers_of(play.board, who)
    wind(play, who, conditions=_less(timers.conditions, seconds), wounds=_less(timers.wounds, seconds))
    end_those_due(play, who)


def count_a_round(play: Play, who: str, seconds: int) -> None:
    """A turn begins. A condition that lasts one round is felt for the whole of one turn."""
    end_those_due(play, who)
    wind(play, who, conditions=_less(timers_of(play.board, who).conditions, seconds))


def end_those_due(play: Play, who: str) -> None:
    timers = timers_of(play.board, who)
    for section, clocks in ((CONDITIONS, timers.conditions), (WOUNDS, timers.wounds)):
        for name in (name for name, left in clocks.items() if not left):
            end(play, who, name, section=section)


def _less(clocks: dict[str, int], seconds: int) -> dict[str, int]:
    return {name: max(left - seconds, 0) for name, left in clocks.items()}
