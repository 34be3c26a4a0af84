"""Makes other actions on a player fail. An abduction blocks that player too (N8)."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome
from referee.kits.hidden_role.effects.block import block


class PlayerRolestopped(Outcome, frozen=True):
    seat: int
    by: int


def rolestop(night: Night, action: Action) -> None:
    for seat in action.reached or night.arrive(action):
        night.hold(action, "rolestop", seat, PlayerRolestopped(seat, action.seat))


def abduct(night: Night, action: Action) -> None:
    block(night, action)
    rolestop(night, action)


EFFECTS = [
    Effect(
        "rolestop",
        rolestop,
        changes=("work", "kill"),
        arrow="guard",
        defence=PlayerRolestopped,
        explains={PlayerRolestopped: "{{ name(event.by) }} keeps all others from {{ name(event.seat) }}."},
    ),
    Effect("abduct", abduct, changes=("happen", "work", "kill"), arrow="meddle", defence=PlayerRolestopped),
]
