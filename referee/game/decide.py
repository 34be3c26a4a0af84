"""decide(state, input) -> outcomes. Pure: the time and the secret come in with the turn."""

from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.game import acts, calls, clock, seating, signups
from referee.game import outcomes as o
from referee.game.inputs import FormSubmitted, Input, MessageReceived, PhaseAnnounced, SilenceChecked
from referee.game.ruleset import Turn
from referee.game.state import SIGNUPS
from referee.log.record import EVERYONE
from referee.reading.message import INBOX, THREAD, Message


def decide(turn: Turn[Any], position: int, given: Input, ruling: str | None = None) -> None:
    """Decide the input at `position`. `ruling` is what the GM has said that a message means."""
    if isinstance(given, MessageReceived):
        message = given.message if ruling is None else replace(given.message, text=ruling, markup="bare")
        seat = turn.state.seat_of(message.author)
        turn.emit(o.InputDecided(position, seat, message.channel == THREAD), because=[position])
        _hear(turn, seat, message)
        if message.channel != INBOX:
            calls.hear_calls(turn, seat, message)
        return
    if ruling is not None:
        given = replace(given, text=ruling)
    if isinstance(given, FormSubmitted):
        seat = turn.state.seat_of(given.author)
        turn.emit(o.InputDecided(position, seat), because=[position])
        _hear(turn, seat, replace(given.message, channel=turn.rules.channel_for(turn.state, given.text)))
        return
    turn.emit(o.InputDecided(position), because=[position])
    match given:
        case PhaseAnnounced():
            clock.start(turn, given)
        case SilenceChecked():
            turn.rules.call_roll(turn)
        case acts.GmAct():
            _try(turn, given)


def close(turn: Turn[Any]) -> None:
    turn.emit(o.DeadlinePassed())
    turn.emit(o.PhaseClosed(turn.state.phase.kind, turn.state.phase.count), EVERYONE)
    turn.rules.close(turn)


def _hear(turn: Turn[Any], seat: int | None, message: Message) -> None:
    if turn.state.phase.kind == SIGNUPS:
        signups.hear_signup(turn, message)
    elif seat is None and signups.asks_to_join(turn, message):
        turn.emit(o.GmAlerted("sign-ups-closed", message.author))
    elif seat is None or not signups.hear_confirmation(turn, seat, message):
        turn.rules.hear(turn, seat, message)


def _try(turn: Turn[Any], act: acts.GmAct) -> None:
    try:
        with turn.whole_or_not_at_all():
            _obey(turn, act)
    except RefereeError as error:
        turn.emit(o.ActLapsed(str(error)))


def _obey(turn: Turn[Any], act: acts.GmAct) -> None:
    if turn.state.ending:
        raise RefereeError("The game is over.")
    if strays := [seat for seat in act.seats if not 0 <= seat < len(turn.state.seats)]:
        raise RefereeError(f"There is no seat {strays[0]}.")
    match act:
        case acts.GmSignedUp(name, joins) if turn.state.phase.kind == SIGNUPS:
            signups.sign_up(turn, name, joins)
        case acts.GmStartedGame():
            signups.start(turn)
        case acts.GmSetNote(text):
            turn.emit(o.NoteSet(text), EVERYONE)
        case acts.GmNamedGms(names):
            seating.name_gms(turn, names)
        case _ if turn.state.phase.kind == SIGNUPS:
            raise RefereeError("The game has not started. Use `referee start`.")
        case acts.GmClosedPhase():
            clock.cut_short(turn, act)
        case acts.GmMovedDeadline():
            clock.move(turn, act)
        case acts.GmPausedClock():
            clock.pause(turn)
        case acts.GmResumedClock():
            clock.resume(turn)
        case acts.GmDeclaredEnding(winners):
            turn.end_game(o.GameEnded("declared", tuple(sorted(set(winners)))))
        case _:
            _obey_on_seat(turn, act)


def _obey_on_seat(turn: Turn[Any], act: acts.GmAct) -> None:
    match act:
        case acts.GmReplacedPlayer(seat, name):
            seating.hand_over(turn, seat, name)
        case acts.GmRenamedPlayer(seat, name):
            seating.rename(turn, seat, name)
        case acts.GmSetAlias(seat, alias):
            seating.add_alias(turn, seat, alias)
        case acts.GmNotedAbsence(seat, until):
            turn.emit(o.AbsenceNoted(seat, until), EVERYONE)
        case acts.GmSoughtReplacement(seat, sought):
            turn.emit(o.ReplacementSought(seat, sought), EVERYONE)
        case acts.GmEnteredMessage(seat, text):
            channel = turn.rules.channel_for(turn.state, text)
            _hear(turn, seat, Message(channel, turn.state.seats[seat].name, text, "bare"))
        case _:
            turn.rules.obey(turn, act)
