"""A player shows themselves, and their vote counts for more."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night
from referee.log.record import EVERYONE


def reveal(night: Night, action: Action) -> None:
    night.spend(action)
    night.turn.emit(e.VoteWeighted(action.seat, action.ability.votes), EVERYONE, action.causes)
    night.rumour(action, e.Announced("revealed", seats=(action.seat,)))


EFFECTS = [Effect("reveal", reveal)]
