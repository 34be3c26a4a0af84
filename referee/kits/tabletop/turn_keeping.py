"""What every system does with an action out of turn, after /done or at 0 hit points.

A player's attack is refused. One that the GM gives or asks for is done, and marked. So is any other roll of a
player's, since only the GM can tell whether it is an action or a reaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.kits.tabletop import events as e
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import COUNTERS, HP, Character
from referee.kits.tabletop.system import Command, system_of
from referee.kits.tabletop.ways import TURNS
from referee.log.record import EVERYONE, TO_GM


@contextmanager
def kept(play: Play, command: Command) -> Iterator[None]:
    """Around a command. It goes by how things stood before, since the command may itself end a turn."""
    character = play.own() if TURNS in play.ways and (command.takes_turn or command.rolls) else None
    slips = _slips(play.board, character) if character else []
    if character and slips and not command.takes_turn and not _is_remarkable(play, command, character):
        slips = []
    if character and slips and command.takes_turn and not (play.is_gm or play.asked):
        if slips[0] == "down":
            raise Refusal("is-down", character=character.name)
        raise Refusal("not-your-turn", character=character.name, is_done=slips[0] == "done")
    yield
    if character:
        for slip in slips:
            would_tell = slip == "down" and not character.is_open_to(play.to)
            play.turn.emit(e.ActionMarked(character.name, slip), TO_GM if would_tell else play.to)


def _slips(board: Board, character: Character) -> list[e.Slip]:
    found: list[e.Slip] = []
    if character.has(COUNTERS, HP) and character.number(COUNTERS, HP) <= 0:
        found.append("down")
    if board.round and board.in_rounds(character.name) and not board.is_turn_of(character.name):
        found.append("done" if character.name in board.round.done else "early")
    return found


def _is_remarkable(play: Play, command: Command, character: Character) -> bool:
    """Not a roll that someone called for, nor one by PM, which counts for nothing."""
    if play.is_gm or play.asked or command.reacts or not (play.to in (EVERYONE, TO_GM) or play.hidden):
        return False
    return character.name not in system_of(play).awaited(play.turn.state)
