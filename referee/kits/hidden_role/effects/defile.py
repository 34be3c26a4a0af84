"""Hides the role of a player who is killed tonight."""

from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class BodyDefiled(Outcome, frozen=True):
    seat: int
    by: int


def defile(night: Night, action: Action) -> None:
    """It needs only that the defiler took its place, whatever has happened to it since (C30)."""
    bodies = [seat for seat in action.reached if seat in night.bodies and night.bodies[seat].killed]
    for seat in bodies:
        night.defiled.add(seat)
        night.record(action, BodyDefiled(seat, action.seat), night.bodies[seat].fall)
    if bodies:
        night.spend(action)


EFFECTS = [
    Effect(
        "defile",
        Night.arrive,
        defile,
        explains={BodyDefiled: "{{ name(event.by) }} defiles {{ name(event.seat) }}'s body."},
    )
]
