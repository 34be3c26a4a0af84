"""A governor keeps the day's choice from being removed (N14)."""

from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Board, Effect
from referee.log.record import EVERYONE


def pardon(turn: Turn[Board], order: e.OrderGiven, condemned: int) -> bool:
    if condemned in order.targets:
        turn.emit(e.Announced("pardoned", seats=(condemned,)), EVERYONE, [order.step])
    return condemned in order.targets


EFFECTS = [Effect("pardon", at_verdict=pardon)]
