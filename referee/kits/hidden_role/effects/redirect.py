"""Aims a player's action at someone else, if it names one player (N8)."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class ActionRedirected(Outcome, frozen=True):
    seat: int
    to: int
    by: int


def redirect(night: Night, action: Action) -> None:
    seat, to = night.arrive(action)[0], action.order.targets[1]
    for other in night.actions:
        is_waiting = other.seat == seat and other not in night.done and other.ability.targets != "revealed"
        if is_waiting and len(other.order.targets) == 1 and not night.escapes(other, action.seat):
            other.redirected = to
            other.causes.append(night.record(action, ActionRedirected(seat, to, action.seat)))


EFFECTS = [
    Effect(
        "redirect",
        redirect,
        changes=("aim",),
        arrow="meddle",
        explains={
            ActionRedirected: "{{ name(event.by) }} turns {{ name(event.seat) }}'s action on {{ name(event.to) }}."
        },
    )
]
