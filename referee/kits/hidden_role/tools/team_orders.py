"""What a team has sent for its one kill. Its members know each other and may talk at night, so each may see it."""

from typing import NamedTuple

from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.night.resolver import left_to_the_team
from referee.kits.hidden_role.roles import PASS

# These follow from the team's own orders. Any other reason for a kill to fail is a secret of the night.
_OWN_DOING = ("left-to-another", "split", "outranked")


class TeamOrder(NamedTuple):
    order: OrderGiven
    set_aside: str  # why it would not be carried out, or nothing if it would


def team_orders(board: Board, customs: Customs, seat: int) -> list[TeamOrder]:
    """In the order that they came. Only a living member sees them, and only those of allies that it was told of."""
    player = board.players[seat]
    members = [each for each in board.team(player.team) if each == seat or each in player.allies]
    if not player.alive or len(members) < 2:
        return []
    idle, found = customs.idle(board), []
    for order in board.orders:
        if order.seat in members and order.ability != PASS and (shared := board.setup.abilities[order.ability].shared):
            why = idle.get(order.seat) or left_to_the_team(board, order, shared)
            is_agreed = shared == "unanimous" and why != "split"  # then it does not matter who sent it last
            found.append(TeamOrder(order, why if why in _OWN_DOING and not is_agreed else ""))
    return found
