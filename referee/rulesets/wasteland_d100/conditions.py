"""Conditions, wounds and lost limbs on a sheet. Each may have a clock, and a penalty under its own name."""

from msgspec.structs import replace

from referee.kits.tabletop.api import Play, Section
from referee.kits.tabletop.timers import after, run_out, still_on
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import pools, sheet
from referee.rulesets.wasteland_d100.scene import set_timers, timers_of, wind
from referee.rulesets.wasteland_d100.secrecy import tell_readers


def begin(play: Play, who: str, name: str, reason: str = "", section: Section = sheet.CONDITIONS) -> None:
    play.change(e.PlightBegan, who, section, name, True, reason)
    character = play.board.characters[who]
    if sheet.is_unconscious(character) and timers_of(play.board, who).reserve is None:
        wind(play, who, reserve=character.number(sheet.COUNTERS, sheet.MANA))


def end(play: Play, who: str, name: str, reason: str = "", section: Section = sheet.CONDITIONS) -> None:
    if play.board.characters[who].has(section, name):
        play.change(e.PlightEnded, who, section, name, None, reason)
        clear_up(play, who, name, section)


def clear_up(play: Play, who: str, name: str, section: Section) -> None:
    """It is off the sheet, so its penalty and its clock go too."""
    if section in (sheet.WOUNDS, sheet.LOST) or name in sheet.PASSING:
        play.change(e.PenaltySet, who, sheet.BONUSES, name, None)
        pools.spill(play, who)
    character, timers = play.board.characters[who], timers_of(play.board, who)
    kept = replace(
        timers,
        conditions=still_on(timers.conditions, character, sheet.CONDITIONS),
        wounds=still_on(timers.wounds, character, sheet.WOUNDS),
        reserve=timers.reserve if sheet.is_unconscious(character) else None,
    )
    set_timers(play, who, kept)


def set_clock(play: Play, who: str, name: str, seconds: int, section: Section = sheet.CONDITIONS) -> None:
    timers = timers_of(play.board, who)
    if section is sheet.WOUNDS:
        wind(play, who, wounds={**timers.wounds, name: seconds})
    else:
        wind(play, who, conditions={**timers.conditions, name: seconds})
    tell_readers(play, who, e.PlightTimed(who, name, seconds))


def run_down(play: Play, who: str, seconds: int) -> None:
    """Conditions and wounds come that much nearer to their end."""
    timers = timers_of(play.board, who)
    wind(play, who, conditions=after(timers.conditions, seconds), wounds=after(timers.wounds, seconds))
    end_those_due(play, who)


def count_a_round(play: Play, who: str, seconds: int) -> None:
    """A turn begins. A condition that lasts one round is felt for the whole of one turn."""
    end_those_due(play, who)
    wind(play, who, conditions=after(timers_of(play.board, who).conditions, seconds))


def end_those_due(play: Play, who: str) -> None:
    timers = timers_of(play.board, who)
    for section, clocks in ((sheet.CONDITIONS, timers.conditions), (sheet.WOUNDS, timers.wounds)):
        for name in run_out(clocks):
            end(play, who, name, section=section)
