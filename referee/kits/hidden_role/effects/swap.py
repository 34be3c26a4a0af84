"""Two players change beds, so that what is meant for one reaches the other."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome
from referee.kits.hidden_role.effects.lock import door_holds


class BedsSwapped(Outcome, frozen=True):
    seats: tuple[int, int]
    by: int


def swap(night: Night, action: Action) -> None:
    one, other = action.order.targets
    night.visit(action, one)
    night.visit(action, other)
    night.spend(action)
    riders = night.beds[one], night.beds[other]
    if doors := [held for rider in riders if (held := door_holds(night, action, rider))]:
        night.hint(e.Told(action.seat, "ride-failed"), doors)
        return
    night.beds[other], night.beds[one] = riders
    if "personal" not in action.ability.modifiers:
        night.kill_beds[one], night.kill_beds[other] = night.kill_beds[other], night.kill_beds[one]
    ride = night.record(action, BedsSwapped(riders, action.seat))
    night.rides[one], night.rides[other] = [*night.rides[other], ride], [*night.rides[one], ride]
    for rider in riders:
        night.hint(e.Told(rider, "moved"), [ride])


EFFECTS = [
    Effect(
        "swap",
        swap,
        changes=("land",),
        arrow="meddle",
        explains={BedsSwapped: "{{ name(event.by) }} swaps {{ names(event.seats) }}."},
    )
]
