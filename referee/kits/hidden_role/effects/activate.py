"""A player switches on a power that would otherwise always work (N10)."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class PowersActivated(Outcome, frozen=True):
    seat: int


def activate(night: Night, action: Action) -> None:
    night.hold(action, "activate", action.seat, PowersActivated(action.seat))


def proclaim(night: Night, action: Action) -> None:
    night.announce(action, e.Announced(action.ability.announces, seats=(action.seat,)))


EFFECTS = [
    Effect(
        "activate",
        activate,
        changes=("all",),
        defence=PowersActivated,
        explains={PowersActivated: "{{ name(event.seat) }} activates their power for the night."},
    ),
    Effect("proclaim", proclaim),
]
