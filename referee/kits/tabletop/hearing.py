"""Goes through the commands of one post, PM or act of the GM's."""

import re
from dataclasses import replace
from typing import Final

from referee.game.outcomes import CommandRefused, GmAlerted
from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import requests, rounds, running
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.system import System
from referee.log.record import EVERYONE, TO_GM, Audience
from referee.reading.commands import Said, read_commands, spoken_text
from referee.reading.message import INBOX, THREAD, Message

MAX_COMMANDS: Final = 50
AS, SECRET = "as", "secret"
# A GM posts the referee's letters under their own name. What those show of commands must not be done.
_UP_TO_FOOTER = re.compile(r".*\bref [0-9a-f]{10}\b", re.DOTALL)


def commands_in(system: System, message: Message, *, from_gm: bool = False) -> list[Said]:
    if "/" not in message.text and "[" not in message.text:
        return []
    text = spoken_text(message)
    if from_gm and (letter := _UP_TO_FOOTER.match(text)):
        text = text[letter.end() :]
    known = running.verbs(system)
    return read_commands(text, known, [verb for verb, command in known.items() if command.wraps])


def hear(turn: Turn[Board], system: System, seat: int | None, message: Message) -> None:
    from_gm = seat is None and turn.state.settings.is_gm(message.author)
    commands = commands_in(system, message, from_gm=from_gm)
    if seat is None and not from_gm:
        if commands or message.channel == INBOX:
            turn.emit(GmAlerted("stranger-wrote", message.author))
        return
    if seat is not None and not commands and message.channel == INBOX:
        turn.emit(GmAlerted("no-command", message.author))
    carry_out(play_of(turn, system, seat, message), commands, message)


def play_of(turn: Turn[Board], system: System, seat: int | None, message: Message) -> Play:
    """A message with no id or time is only what the GM says that it is, and so are its dice."""
    private: Audience = TO_GM if seat is None else (seat,)
    to = EVERYONE if message.channel == THREAD else private
    dated = message.id and message.time
    cause = f"{message.id}/{turn.at:%Y-%m-%dT%H:%MZ}/{message.author}" if dated else f"entry/{turn.input}"
    # The GM's slip may name something hidden, so it is never answered in the thread.
    return Play(turn, system, message.author, seat, to, TO_GM if seat is None else to, cause, not dated)


def carry_out(play: Play, commands: list[Said], message: Message) -> None:
    turn = play.turn
    if commands and (turn.state.ending or len(commands) > MAX_COMMANDS):
        reason = "game-is-over" if turn.state.ending else "too-many-commands"
        turn.emit(CommandRefused(play.author, f"/{commands[0].verb}", reason, {"most": MAX_COMMANDS}), play.back)
        return
    if play.seat is not None and not turn.state.ending and message.channel == THREAD:
        rounds.heard_from(turn, play.seat)
    if commands and turn.input:
        written = tuple(str(said)[: running.MAX_COMMAND * 2] for said in commands)
        turn.emit(e.CommandsHeard(turn.input, play.author, message.id or "", written))
    _in_order(play, commands)


def _in_order(play: Play, commands: list[Said]) -> None:
    """/as holds for the rest of the message. /secret holds for the next command, or for the dice after it."""
    secret = False
    for place, said in enumerate(commands, 1):
        each = replace(play, cause=f"{play.cause}/{place}", to=TO_GM if secret else play.to)
        verb = command.verb if (command := running.verbs(play.system).get(said.verb)) else said.verb
        if verb == AS:
            if not running.attempt(each, said, _character_named):
                return  # or the rest would be done for the wrong character
            play = replace(play, acting=_character_named(each, said))
        elif verb == SECRET and not said.text and place < len(commands):
            secret = True
        elif verb == SECRET:
            secret = False
            _do(replace(each, to=TO_GM), Said("roll", said.text), play.to)
        else:
            secret = False
            _do(each, said, play.to)


def _character_named(play: Play, said: Said) -> str:
    """It may be an unseen one, since /secret may follow."""
    words = Arguments.of(said.text)
    found = replace(play, to=TO_GM).controlled(words.need(play.known(), "character"))
    words.skip(":")
    words.end()
    return found.name


def _do(play: Play, said: Said, asked_before: Audience) -> None:
    if not running.attempt(play, said, requests.run_or_answer):
        return
    if play.to != asked_before and not (play.is_gm and play.on_gms_word):
        play.turn.emit(e.SecretKept(play.author), asked_before)
    requests.close_if_answered(play)
    play.system.go_on(play.in_public())
