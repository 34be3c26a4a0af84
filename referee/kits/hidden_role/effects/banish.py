"""Sends a player away, whatever protects them."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night


def banish(night: Night, action: Action) -> None:
    quarry = night.board.role(action.seat).quarry
    for seat in night.arrive(action):
        gone = seat not in night.bodies and night.remove(action, seat, killed=False)
        if gone and night.board.players[seat].role == quarry:
            met = night.turn.emit(e.GoalMet(action.seat), (action.seat,), [night.bodies[seat].fall])
            night.tell(e.Told(action.seat, "goal-met"), [met])
    night.spend(action)


EFFECTS = [Effect("banish", banish, arrow="harm")]
