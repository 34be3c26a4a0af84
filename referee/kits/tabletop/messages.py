"""Goes through the commands of one post, PM or act of the GM's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from referee.game.outcomes import CommandRefused, CopiedToGm, GmAlerted, Outcome, SeatAdded
from referee.game.ruleset import Turn
from referee.kits.tabletop import discretion, joining, own_names, requests, rounds, running, story
from referee.kits.tabletop import events as e
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.commands.dice import character_meant
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.reader import MAX_COMMANDS, Commands
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.rewording import AS, SECRET
from referee.kits.tabletop.system import Command, system_of
from referee.kits.tabletop.ways import SLIPS
from referee.log.record import EVERYONE, TO_GM, Audience
from referee.reading.commands import NO_SUCH_COMMAND, Said
from referee.reading.message import INBOX, THREAD, Message
from referee.reading.names import account

_NO_SLIPS = ("is-down", "not-your-turn", "on-a-condition", "only-talked-of")


def on_message(turn: Turn[Board], seat: int | None, message: Message, given: Commands) -> None:
    from_gm, commands = seat is None and turn.state.settings.is_gm(message.author), given.said
    if seat is None and not from_gm:
        _from_stranger(turn, message, given)
        return
    if seat is not None and not commands and message.channel == INBOX:
        turn.emit(GmAlerted("no-command", message.author))
    if seat is not None and given.doubts and message.channel == INBOX:
        turn.emit(GmAlerted("command-in-doubt", message.author))
    if commands:
        carry_out(play_of(turn, seat, message), given, message)
    else:
        rounds.heard_from(turn, _poster(turn, seat, message))
        catch_up(turn)


def _poster(turn: Turn[Board], seat: int | None, message: Message) -> int | None:
    """Whose turn the message may take."""
    return seat if message.channel == THREAD and not turn.state.ending else None


def _from_stranger(turn: Turn[Board], message: Message, given: Commands) -> None:
    has_asked_to_join = any(isinstance(fact.event, GmAlerted) for fact in turn.facts)
    if (given.said or message.channel == INBOX) and not has_asked_to_join:
        turn.emit(GmAlerted("stranger-wrote", message.author))
    if given.waits_for_seat:
        joining.hold(play_of(turn, None, message), given)


def catch_up(turn: Turn[Board]) -> None:
    """For each who has just been let in, make the character that they had posted."""
    joined = {account(fact.event.name) for fact in turn.facts if isinstance(fact.event, SeatAdded)}
    for held in turn.board.held:
        if account(held.author) in joined and (seat := turn.state.seat_of(held.author)) is not None:
            is_needed = not turn.board.of_seat(seat)
            to: Audience = EVERYONE if held.in_public else (seat,)
            turn.emit(e.CreationTakenUp(held.author, is_needed), to)
            if is_needed:
                _do_held(
                    Play(turn, held.author, seat, to, to, held.cause, held.on_gms_word), joining.held_commands(held)
                )


def _do_held(play: Play, given: Commands) -> None:
    for place, (each, said) in enumerate(_in_order(_as_read(play, given), given)):
        if said.verb:
            _do(each, given, place, play.to)


def _as_read(play: Play, given: Commands) -> Play:
    back = play.privately if given.guards_form else play.back
    return replace(play, back=back, by_pm=given.guards_pm, ways=given.ways)


def play_of(turn: Turn[Board], seat: int | None, message: Message) -> Play:
    """A message with no id or time is only what the GM says that it is, and so are its dice."""
    private: Audience = TO_GM if seat is None else (seat,)
    to = EVERYONE if message.channel == THREAD else private
    dated = message.id and message.time
    cause = f"{message.id}/{turn.at:%Y-%m-%dT%H:%MZ}/{message.author}" if dated else f"entry/{turn.input}"
    # The GM's slip may name something hidden, so it is never answered in the thread.
    return Play(turn, message.author, seat, to, TO_GM if seat is None else to, cause, not dated)


def carry_out(play: Play, given: Commands, message: Message) -> None:
    play, turn, commands = _as_read(play, given), play.turn, given.said
    if commands and (turn.state.ending or len(commands) > MAX_COMMANDS):
        reason = "game-is-over" if turn.state.ending else "too-many-commands"
        back = play.privately if given.hidden else play.back
        turn.emit(CommandRefused(play.author, f"/{commands[0].verb}", reason, {"most": MAX_COMMANDS}), back)
        return
    poster = _poster(turn, play.seat, message)
    rounds.heard_from(turn, poster)
    if given.hidden and play.seat is not None:
        turn.emit(CopiedToGm(play.seat), TO_GM)
    done_for, slipped = [], dict[str, str]()
    for place, (each, said) in enumerate(_in_order(play, given)):
        rounds.heard_from(turn, poster)  # the turn may have passed to another of theirs
        done_for.append(character.name if (character := each.own()) else "")
        is_done = _do(each, given, place, play.privately if each.hidden else play.to, slipped.get(done_for[-1], ""))
        if not is_done and _can_be_put_right(each, said, turn.facts[-1].event):
            slipped[done_for[-1]] = running.meant_verb(system_of(play), said.verb)
        if not is_done and _governs(play, said):
            _refuse_the_rest(each.in_hiding() if place + 1 in given.hidden else each, commands[place + 1 :])
            break
    if commands and turn.input:
        written = tuple(text[: running.MAX_COMMAND * 2] for text in given.written())
        characters = (*done_for, *[""] * (len(commands) - len(done_for)))
        turn.emit(e.CommandsHeard(turn.input, play.seat, message.id or "", written, characters, given.hidden))
    catch_up(turn)


def _in_order(play: Play, given: Commands) -> Iterator[tuple[Play, Said]]:
    """Each command as it is to be done. /as holds for the rest of the message, and a bare /secret for the next."""
    secret = False
    for place, said in enumerate(given.said):
        verb = running.proper_verb(system_of(play), said.verb)
        is_secret, secret = secret or verb == SECRET, (secret and verb == AS) or (verb == SECRET and not said.text)
        each = replace(play.in_hiding() if place in given.hidden else play, cause=f"{play.cause}/{place + 1}")
        if is_secret:
            each = replace(each.discreetly() if given.guards_secrets else each, to=TO_GM)
        yield each, said
        if verb == AS:
            play = replace(play, acting=character_meant(each, Arguments.of(said.text)).name)


def _governs(play: Play, said: Said) -> bool:
    """If it failed, what follows would be done in the open, or for the wrong character."""
    return running.meant_verb(system_of(play), said.verb) in (AS, SECRET)


def _can_be_put_right(play: Play, said: Said, refused: Outcome) -> bool:
    """A player's action or roll that failed on its words. One that was hidden is not given away by keeping the turn."""
    if SLIPS not in play.ways or play.is_gm or play.discreet or play.to != EVERYONE:
        return False
    command = running.verbs(system_of(play)).get(running.meant_verb(system_of(play), said.verb))
    is_an_action = command is not None and (command.rolls or command.takes_turn)
    return is_an_action and isinstance(refused, CommandRefused) and refused.reason not in _NO_SLIPS


def _refuse_the_rest(play: Play, rest: Sequence[Said]) -> None:
    if rest:
        play.turn.emit(CommandRefused(play.author, f"/{rest[0].verb}", "rest-not-done", {}), play.back)


def _do(play: Play, given: Commands, place: int, asked_before: Audience, slipped: str = "") -> bool:
    """`slipped` is the verb of an action that this message has already had refused, for the same character."""
    answer = given.refused.get(place) or given.helped.get(place)  # an earlier edition's, which stands
    before = len(play.turn.facts)
    if isinstance(answer, CommandRefused):
        play.turn.emit(answer, running.told_of_refusal(play, answer.reason))
        return False
    if answer:
        play.tell(answer)
    elif not running.attempt(play, given.said[place], partial(_run_as_read, given, place, slipped)):
        return False
    if play.to != asked_before and not play.is_gm and len(play.turn.facts) > before:
        play.turn.emit(e.SecretKept(play.author), asked_before)
    requests.close_if_answered(play)
    system_of(play).go_on(play.unasked())
    return True


def _run_as_read(given: Commands, place: int, slipped: str, play: Play, said: Said) -> None:
    if doubt := given.doubts.get(place):
        if doubt.reason == NO_SUCH_COMMAND and (meant := own_names.command_for(play, said)):
            raise Refusal("not-a-command", meant=str(meant))
        raise Refusal(doubt.reason, **doubt.values)
    if slipped and running.proper_verb(system_of(play), said.verb) == "done" and _has_the_turn(play):
        raise Refusal("turn-kept", verb=slipped)
    if place in given.shorter and story.is_in_the_way(play, said, given.shorter[place]):
        said = said._replace(text=given.shorter[place])
    _run(play, said)
    if said != given.said[place]:
        play.tell(e.CommandShortened(str(said)))
    if place in given.left_out:
        play.turn.emit(e.LinesLeftOut(given.left_out[place]), running.told_of_refusal(play, ""))
    if place in given.remarks:
        play.tell(e.DiceRemarked(given.remarks[place]))


def _has_the_turn(play: Play) -> bool:
    return (character := play.own()) is not None and play.board.is_turn_of(character.name)


def _run(play: Play, said: Said) -> None:
    board, done, command = play.board, len(play.turn.facts), _command_meant(play, said)
    is_watched = not (command and command.private)  # a script names things that everyone is later told
    if play.by_pm and not play.discreet and is_watched and not (command and command.announces):
        play = discretion.without_own_words(play, said)
    requests.run_or_answer(play, said)
    if play.discreet and is_watched:
        discretion.require_untold(said.text, board, play.turn.facts[done:], with_dice=play.hidden)


def _command_meant(play: Play, said: Said) -> Command | None:
    """Itself, or the one that a /secret holds."""
    system = system_of(play)
    verb = said.text.partition(" ")[0].lower() if running.proper_verb(system, said.verb) == SECRET else said.verb
    return running.verbs(system).get(verb)
