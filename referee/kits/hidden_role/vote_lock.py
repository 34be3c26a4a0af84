"""Locks the votes on a day when one mistake can lose the game, which players call LYLO or MYLO (V14)."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.game.outcomes import PhaseOpened
from referee.game.ruleset import Turn
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import VotesLocked
from referee.kits.hidden_role.roles import DAY
from referee.log.record import EVERYONE


def lock_if_due(turn: Turn[Board], customs: Customs) -> None:
    """Everyone is told as the vote opens. A silent lock would tell only those who tried to change their vote."""
    if not (turn.board.setup.house.lock_votes_at_lylo and turn.state.phase.kind == DAY):
        return
    if any(isinstance(fact.event, PhaseOpened) for fact in turn.facts) and _one_mistake_loses(turn.board, customs):
        turn.emit(VotesLocked(), EVERYONE)


def _one_mistake_loses(board: Board, customs: Customs) -> bool:
    """Whether voting out one of the town ends the game against it, at once or with one kill that night."""
    for seat, after in _without_one_of_the_town(replace(board, quiet_phases=0)):
        futures = [after]
        if customs.ending(after, None) is None and _can_be_attacked(after):
            futures = [each for _, each in _without_one_of_the_town(after)]
        if any((ending := customs.ending(each, None)) and seat not in ending.winners for each in futures):
            return True
    return False


def _without_one_of_the_town(board: Board) -> Iterator[tuple[int, Board]]:
    """Players of one role and weight are alike in this, so one of each is tried."""
    town = (seat for seat in board.living if _is_town(board, seat))
    for seat in {(board.players[each].role, board.players[each].votes): each for each in town}.values():
        yield seat, board.with_player(seat, alive=False)


def _can_be_attacked(board: Board) -> bool:
    others = (seat for seat in board.living if not _is_town(board, seat))
    return any(x.kills and board.has_use(seat, name) for seat in others for name, x in board.abilities(seat).items())


def _is_town(board: Board, seat: int) -> bool:
    return board.role(seat).side == board.setup.roles[board.setup.filler].side
