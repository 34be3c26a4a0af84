"""A player is seen as another."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class DisguiseWorn(Outcome, frozen=True):
    seat: int
    like: int


def disguise(night: Night, action: Action) -> None:
    house, like = action.order.targets
    night.record(action, DisguiseWorn(action.seat, like))
    night.visit(action, house, seen_as=like)
    night.spend(action)


EFFECTS = [
    Effect("disguise", disguise, explains={DisguiseWorn: "{{ name(event.seat) }} dresses as {{ name(event.like) }}."})
]
