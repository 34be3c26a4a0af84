"""decide(state, input, meaning) -> outcomes. Pure: the time and the secret come in with the turn."""

from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.game import acts, clock, interpret, seating, signups
from referee.game import outcomes as o
from referee.game.inputs import FormSubmitted, Input, MessageReceived, PhaseAnnounced, SilenceChecked
from referee.game.meaning import TALK, Meaning
from referee.game.ruleset import Turn
from referee.game.schedule import next_minute
from referee.game.state import CONFIRMATION, SIGNUPS
from referee.game.waiting_lists import listed_as
from referee.log.record import EVERYONE
from referee.reading.message import THREAD, Message


def decide(turn: Turn[Any], position: int, given: Input, meaning: Meaning) -> None:
    """Decide the input at `position` by its meaning. Its words are not looked at again."""
    message = given.message if isinstance(given, MessageReceived | FormSubmitted) else None
    seat = turn.state.seat_of(message.author) if message else None
    public = message is not None and message.channel == THREAD
    turn.emit(o.InputDecided(position, seat, public, None if meaning == TALK else meaning), because=[position])
    if message:
        _on_message(turn, seat, message, meaning)
        if meaning.wants_count and seat is not None:
            turn.emit(o.CountRequested(seat), EVERYONE)
        if meaning.call:
            turn.emit(o.GmAlerted(meaning.call, message.author))
    elif isinstance(given, PhaseAnnounced):
        clock.start(turn, given)
    elif isinstance(given, SilenceChecked):
        turn.rules.prod_inactive(turn)
    elif isinstance(given, acts.GmAct):
        _try(turn, given, meaning)
    if meaning.in_doubt:
        turn.emit(o.GmAlerted("meaning-in-doubt"))


def close(turn: Turn[Any], *, unattended: bool = False) -> None:
    """With no GM at hand, a phase whose result hangs on an answer waits for it, but only once."""
    turn.emit(o.DeadlinePassed())
    if unattended and not turn.state.phase.overtime and (grace := turn.rules.grace(turn.state)):
        turn.emit(o.OvertimeBegan(next_minute(turn.at + grace)), EVERYONE)
        turn.emit(o.GmAlerted("overtime"))
        return
    turn.emit(o.PhaseClosed(turn.state.phase.kind, turn.state.phase.count), EVERYONE)
    turn.rules.close(turn)


def _on_message(turn: Turn[Any], seat: int | None, message: Message, meaning: Meaning) -> None:
    if meaning.channel:
        message = replace(message, channel=meaning.channel)
    if turn.state.phase.kind == SIGNUPS:
        signups.take_signup(turn, message, meaning)
        return
    if seat is None and meaning.signup:
        signups.take_latecomer(turn, message, meaning)
        if not meaning.waits_for_seat:
            return
    if seat is not None and meaning.confirms and turn.state.phase.kind == CONFIRMATION:
        signups.confirm(turn, seat)
        if meaning.confirms == "only":
            return
    turn.rules.on_message(turn, seat, message, meaning.play)


def _try(turn: Turn[Any], act: acts.GmAct, meaning: Meaning) -> None:
    try:
        with turn.whole_or_not_at_all():
            if None in meaning.seats:
                raise RefereeError("It names a player whose joining has been undone.")
            _on_gm_act(turn, act.with_seats(meaning.seats) if meaning.seats else act, meaning)
    except RefereeError as error:
        turn.emit(o.ActLapsed(str(error)))


def _on_gm_act(turn: Turn[Any], act: acts.GmAct, meaning: Meaning) -> None:
    if turn.state.ending:
        raise RefereeError("The game is over.")
    if strays := [seat for seat in act.seats if not 0 <= seat < len(turn.state.seats)]:
        raise RefereeError(f"There is no seat {strays[0]}.")
    match act:
        case acts.GmSignedUp(name, joins) if turn.state.phase.kind == SIGNUPS or (
            not joins and listed_as(turn.state, name)
        ):
            signups.sign_up(turn, name, joins)
        case acts.GmChangedSettings(settings):
            signups.change_settings(turn, settings)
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
            _on_seat_act(turn, act, meaning)


def _on_seat_act(turn: Turn[Any], act: acts.GmAct, meaning: Meaning) -> None:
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
        case acts.GmEnteredMessage() if words := interpret.written(turn.state, act):
            _on_message(turn, *words, meaning)
        case _:
            turn.rules.on_gm_act(turn, act, meaning)
