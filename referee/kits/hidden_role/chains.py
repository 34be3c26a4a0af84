"""One removal leads to another: a lover follows, or the removed player takes a parting shot."""

from collections.abc import Collection

from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import removal
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.roles import PARTING
from referee.log.record import EVERYONE


def run(turn: Turn[Board], customs: Customs, waiting: Collection[int] = ()) -> None:
    """Follow up this step's removals, and take the standing shots of those `waiting` from an earlier one."""
    while not customs.is_cut_short(turn.board):
        falls = {
            fact.event.seat: position
            for position, fact in enumerate(turn.facts, turn.position)
            if isinstance(fact.event, e.PlayerFell)
        }
        if not (_lover_follows(turn, falls) or _shot_is_taken(turn, {*falls, *waiting})):
            return


def forfeit(turn: Turn[Board]) -> None:
    """The parting window has closed, and silence shoots no one."""
    for seat in turn.board.owed:
        if _shot_of(turn.board, seat) is None:
            turn.emit(e.PartingOwed(seat, False), EVERYONE)


def _lover_follows(turn: Turn[Board], falls: dict[int, int]) -> bool:
    board = turn.board
    for seat, fall in falls.items():
        for lover in board.lovers_of(seat):
            if board.players[lover].alive and e.NightOverruled(lover, "spare") not in board.overrulings:
                removal.remove(turn, lover, "heartbreak", None, [fall])
                return True
    return False


def _shot_is_taken(turn: Turn[Board], shooters: set[int]) -> bool:
    for seat in turn.board.owed:
        if seat in shooters and (order := _shot_of(turn.board, seat)):
            turn.emit(e.PartingOwed(seat, False), EVERYONE, [order.step])
            removal.remove(turn, order.targets[0], turn.board.setup.abilities[order.ability].cause, seat, [order.step])
            return True
    return False


def _shot_of(board: Board, seat: int) -> e.OrderGiven | None:
    shots = (order for order in board.orders if order.seat == seat and board.window_of(order) == PARTING)
    return next((order for order in shots if board.players[order.targets[0]].alive), None)
