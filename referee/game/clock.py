"""The rules of deadlines (V12, V13)."""

from datetime import timedelta
from typing import Any

from referee.errors import RefereeError
from referee.game import outcomes as o
from referee.game.acts import GmClosedPhase, GmMovedDeadline
from referee.game.inputs import PhaseAnnounced
from referee.game.ruleset import Turn
from referee.game.schedule import next_minute
from referee.game.state import CONFIRMATION
from referee.log.record import EVERYONE

# A report says when the phase will end, "about". If it goes out later than this, a second post corrects it.
SLACK = timedelta(minutes=15)


def start(turn: Turn[Any], announced: PhaseAnnounced) -> None:
    phase = turn.state.phase
    deadline = turn.state.settings.deadline(phase.kind, phase.count, announced.when)
    if deadline is None or phase.number != announced.phase or phase.ruled:
        return
    turn.emit(o.ClockStarted(announced.when, deadline), EVERYONE)
    if announced.promised and abs(deadline - announced.promised) > SLACK:
        turn.emit(o.DeadlineCorrected(deadline), EVERYONE)


def cut_short(turn: Turn[Any], act: GmClosedPhase) -> None:
    if turn.state.phase.kind == CONFIRMATION:
        turn.rules.begin(turn)
        return
    _require_running(turn, act.phase)
    turn.emit(o.PhaseCutShort(), EVERYONE)


def move(turn: Turn[Any], act: GmMovedDeadline) -> None:
    _require_running(turn, act.phase)
    if act.deadline <= turn.at:
        raise RefereeError("That time has passed. To end the phase, use `referee close --early`.")
    turn.emit(o.DeadlineMoved(act.deadline), EVERYONE)


def pause(turn: Turn[Any]) -> None:
    phase = turn.state.phase
    _require_running(turn, phase.number)
    if phase.deadline is None:
        raise RefereeError("The clock is paused already." if phase.left else "The clock has not started.")
    if phase.deadline <= turn.at:
        raise RefereeError("The deadline has passed. To give more time, use `referee extend`.")
    turn.emit(o.ClockPaused(phase.deadline - turn.at), EVERYONE)


def resume(turn: Turn[Any]) -> None:
    left = turn.state.phase.left
    if left is None:
        raise RefereeError("The clock is not paused.")
    turn.emit(o.ClockResumed(next_minute(turn.at + left)), EVERYONE)


def _require_running(turn: Turn[Any], number: int) -> None:
    phase = turn.state.phase
    if phase.number != number:
        raise RefereeError("It was meant for another phase.")
    if phase.kind not in turn.state.settings.phases:
        raise RefereeError("No phase with a deadline is open.")
    if phase.cut_short:
        raise RefereeError("This phase has already ended. Close it, or void what ended it.")
