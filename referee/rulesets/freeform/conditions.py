"""Conditions on a sheet. One that lasts some rounds ends with that many of its character's turns."""

from collections.abc import Mapping

from referee.kits.tabletop import timers
from referee.kits.tabletop.api import Board, Outcome, Play, SheetChange, change_for
from referee.kits.tabletop.events import TurnEnded
from referee.rulesets.freeform.description import CONDITIONS, described

Timers = Mapping[str, timers.Clocks]
"""By character, the turns that each of its conditions has left. It is the scene of a system from a file."""


class ConditionTimed(Outcome, frozen=True):
    character: str
    name: str
    rounds: int


def mark(play: Play, who: str, name: str, rounds: int | None = None, reason: str = "") -> None:
    """With no length of its own, it has the one that the file gives it."""
    system = described(play.board)
    play.change(change_for("marked"), who, system.condition_ticks, name, True, reason)
    if rounds := rounds or system.conditions[name].rounds:
        play.turn.emit(ConditionTimed(who, name, rounds), play.board.characters[who].readers)


def clear(play: Play, who: str, name: str, reason: str = "") -> None:
    play.change(change_for("marked"), who, described(play.board).condition_ticks, name, None, reason)


def lift_those_run_out(play: Play) -> None:
    for who, clocks in (play.board.scene or {}).items():
        for name in timers.run_out(clocks):
            play.change(change_for("wore-off"), who, described(play.board).condition_ticks, name, None)


def evolve(board: Board, event: Outcome) -> Timers | None:
    running: Timers = board.scene or {}
    match event:
        case ConditionTimed(who, name, rounds):  # a turn that is under way does not count
            return {**running, who: {**running.get(who, {}), name: rounds + board.is_turn_of(who)}}
        case TurnEnded(who) if who in running:
            return {**running, who: timers.after(running[who], 1)}
        case SheetChange(who, section) if section == CONDITIONS and who in running:
            ticks = described(board).condition_ticks
            return {**running, who: timers.still_on(running[who], board.characters[who], ticks)}
    return running or None
