"""A player locks their door for the night (C11, C12)."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class DoorLocked(Outcome, frozen=True):
    seat: int


class DoorHeld(Outcome, frozen=True):
    seat: int
    against: int


def lock(night: Night, action: Action) -> None:
    night.locks[action.seat] = night.record(action, DoorLocked(action.seat))
    night.spend(action)


def door_holds(night: Night, action: Action, seat: int) -> int | None:
    """If a locked door keeps this action from the seat, the event that says so (C11, C12)."""
    owner = night.hosts.get(seat, seat)
    if owner not in night.locks or "lock" in action.ability.ignores:
        return None
    held = night.record(action, DoorHeld(owner, action.seat), night.locks[owner])
    lock = night.action_of(owner, "lock")
    if lock and lock.ability.uses is not None and owner not in night.locks_returned:
        night.locks_returned.add(owner)
        night.turn.emit(e.UseReturned(owner, lock.order.ability), because=[held])
        night.hint(e.Told(owner, "lock-returned"), [held])
    return held


EFFECTS = [
    Effect(
        "lock",
        lock,
        defence=DoorLocked,
        explains={
            DoorLocked: "{{ name(event.seat) }} locks the door.",
            DoorHeld: "{{ name(event.seat) }}'s door keeps {{ name(event.against) }} out.",
        },
    )
]
