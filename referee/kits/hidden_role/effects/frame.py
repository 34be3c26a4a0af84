"""Makes a player read as guilty for one night (N9)."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class PlayerFramed(Outcome, frozen=True):
    seat: int
    by: int


def frame(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        night.hold(action, "frame", seat, PlayerFramed(seat, action.seat))


EFFECTS = [
    Effect(
        "frame", frame, arrow="meddle", explains={PlayerFramed: "{{ name(event.by) }} frames {{ name(event.seat) }}."}
    )
]
