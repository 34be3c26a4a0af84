"""Goes through the commands of one post, PM or act of the GM's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from referee.game.outcomes import CommandRefused, GmAlerted
from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import requests, rounds, running
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.commands.dice import character_meant
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.reader import Commands
from referee.kits.tabletop.system import system_of
from referee.log.record import EVERYONE, TO_GM, Audience
from referee.reading.commands import Said
from referee.reading.message import INBOX, THREAD, Message

MAX_COMMANDS: Final = 50
AS, SECRET = "as", "secret"


def on_message(turn: Turn[Board], seat: int | None, message: Message, given: Commands) -> None:
    from_gm, commands = seat is None and turn.state.settings.is_gm(message.author), given.said
    if seat is None and not from_gm:
        if commands or message.channel == INBOX:
            turn.emit(GmAlerted("stranger-wrote", message.author))
        return
    if seat is not None and not commands and message.channel == INBOX:
        turn.emit(GmAlerted("no-command", message.author))
    carry_out(play_of(turn, seat, message), given, message)


def play_of(turn: Turn[Board], seat: int | None, message: Message) -> Play:
    """A message with no id or time is only what the GM says that it is, and so are its dice."""
    private: Audience = TO_GM if seat is None else (seat,)
    to = EVERYONE if message.channel == THREAD else private
    dated = message.id and message.time
    cause = f"{message.id}/{turn.at:%Y-%m-%dT%H:%MZ}/{message.author}" if dated else f"entry/{turn.input}"
    # The GM's slip may name something hidden, so it is never answered in the thread.
    return Play(turn, message.author, seat, to, TO_GM if seat is None else to, cause, not dated)


def carry_out(play: Play, given: Commands, message: Message) -> None:
    turn, commands = play.turn, given.said
    if commands and (turn.state.ending or len(commands) > MAX_COMMANDS):
        reason = "game-is-over" if turn.state.ending else "too-many-commands"
        turn.emit(CommandRefused(play.author, f"/{commands[0].verb}", reason, {"most": MAX_COMMANDS}), play.back)
        return
    poster = play.seat if message.channel == THREAD and not turn.state.ending else None
    rounds.heard_from(turn, poster)
    done_for = []
    for place, (each, said) in enumerate(_in_order(play, commands)):
        rounds.heard_from(turn, poster)  # the turn may have passed to another of theirs
        done_for.append(character.name if (character := each.own()) else "")
        answer = given.refused.get(place) or given.helped.get(place)
        if not _do(each, said, play.to, answer) and _governs(play, said):
            _refuse_the_rest(play, commands[len(done_for) :])
            break
    if commands and turn.input:
        written = tuple(str(said)[: running.MAX_COMMAND * 2] for said in commands)
        characters = (*done_for, *[""] * (len(commands) - len(done_for)))
        turn.emit(e.CommandsHeard(turn.input, play.seat, message.id or "", written, characters))


def _in_order(play: Play, commands: Sequence[Said]) -> Iterator[tuple[Play, Said]]:
    """Each command as it is to be done. /as holds for the rest of the message, and a bare /secret for the next."""
    secret = False
    for place, said in enumerate(commands, 1):
        verb = running.proper_verb(system_of(play), said.verb)
        hidden, secret = secret or verb == SECRET, (secret and verb == AS) or (verb == SECRET and not said.text)
        each = replace(play, cause=f"{play.cause}/{place}", to=TO_GM if hidden else play.to)
        yield each, said
        if verb == AS:
            play = replace(play, acting=character_meant(each, Arguments.of(said.text)).name)


def _governs(play: Play, said: Said) -> bool:
    """If it failed, what follows would be done in the open, or for the wrong character."""
    return running.meant_verb(system_of(play), said.verb) in (AS, SECRET)


def _refuse_the_rest(play: Play, rest: Sequence[Said]) -> None:
    if rest:
        play.turn.emit(CommandRefused(play.author, f"/{rest[0].verb}", "rest-not-done", {}), play.back)


def _do(play: Play, said: Said, asked_before: Audience, answer: CommandRefused | e.HelpShown | None) -> bool:
    """`answer` is an earlier edition's, which stands."""
    before = len(play.turn.facts)
    if isinstance(answer, CommandRefused):
        play.turn.emit(answer, running.told_of_refusal(play, answer.reason))
        return False
    if answer:
        play.tell(answer)
    elif not running.attempt(play, said, requests.run_or_answer):
        return False
    if play.to != asked_before and not play.is_gm and len(play.turn.facts) > before:
        play.turn.emit(e.SecretKept(play.author), asked_before)
    requests.close_if_answered(play)
    system_of(play).go_on(play.unasked())
    return True
