"""Takes the attack that another player makes, whomever it was meant for (N8)."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class AttackShielded(Outcome, frozen=True):
    seat: int
    by: int


def shield(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        night.hold(action, "shield", seat, AttackShielded(seat, action.seat))


EFFECTS = [
    Effect(
        "shield",
        shield,
        changes=("kill",),
        arrow="guard",
        explains={AttackShielded: "{{ name(event.by) }} stands in the way of any attack by {{ name(event.seat) }}."},
    )
]
