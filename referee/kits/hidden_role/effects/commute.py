"""A player leaves town for the night, and every action aimed at them is blocked (N8)."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class PlayerCommuted(Outcome, frozen=True):
    seat: int


def commute(night: Night, action: Action) -> None:
    night.hold(action, "commute", action.seat, PlayerCommuted(action.seat))


EFFECTS = [
    Effect(
        "commute",
        commute,
        changes=("all",),
        defence=PlayerCommuted,
        explains={PlayerCommuted: "{{ name(event.seat) }} leaves town for the night."},
    )
]
