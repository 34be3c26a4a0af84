"""Orders that must be given: a compulsive role's, and a team's kill where the game demands one (N11)."""

from itertools import permutations

from msgspec.structs import replace

from referee.game.ruleset import Turn
from referee.kits.hidden_role import objections
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.roles import PASS


def fill_in(turn: Turn[Board], customs: Customs) -> None:
    """The night's deadline has come, so whatever is missing is drawn by lot."""
    for team in turn.board.teams if turn.board.setup.house.must_kill else ():
        _make_the_kill(turn, customs, turn.board.team(team))
    for seat in turn.board.living:
        if names := [name for name in objections.compulsory(turn, customs, seat) if _is_free(turn.board, seat, name)]:
            _draw(turn, customs, [(seat, name) for name in names])


def _make_the_kill(turn: Turn[Board], customs: Customs, team: list[int]) -> None:
    """By a member who has no other order, if there is one."""
    board = turn.board
    kills = [(seat, name) for seat in team for name, each in board.abilities(seat).items() if each.shared]
    if not any((order.seat, order.ability) in kills for order in board.orders):
        ordinary = [(seat, name) for seat, name in kills if not board.setup.abilities[name].counts_as]
        _draw(turn, customs, [kill for kill in ordinary if _is_free(board, *kill)] or ordinary)


def _is_free(board: Board, seat: int, name: str) -> bool:
    given = (board.setup.abilities[x.ability] for x in board.orders if x.seat == seat and x.ability != PASS)
    return all(each.slot != board.setup.abilities[name].slot for each in given)


def _draw(turn: Turn[Board], customs: Customs, abilities: list[tuple[int, str]]) -> None:
    board = turn.board
    tries = (
        OrderGiven(seat, name, targets, step=turn.position)
        for seat, name in abilities
        for targets in permutations(board.living, board.setup.abilities[name].names)
    )
    if options := [order for order in tries if objections.to_standing(turn, customs, order) is None]:
        order = turn.choose(options, f"compulsion/{options[0].seat}/{options[0].ability}/{turn.state.counts['night']}")
        turn.emit(replace(order, by_lot=True), (order.seat,))
