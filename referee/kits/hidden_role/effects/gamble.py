"""A desperado shoots by day, and dies instead unless the target is of a side that has a team's kill (N14)."""

from referee.kits.hidden_role.api import Action, Effect, Night


def gamble(night: Night, action: Action) -> None:
    target = night.arrive(action)[0]
    is_right = any(role.side == night.board.role(target).side for role in night.board.setup.killing_roles)
    night.remove(action, target if is_right else action.seat)


EFFECTS = [Effect("gamble", gamble, arrow="harm")]
