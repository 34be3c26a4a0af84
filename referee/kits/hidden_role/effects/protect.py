"""A doctor stands against tonight's attacks, on a named player or on the night's victim."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome
from referee.kits.hidden_role.customs import Objection
from referee.kits.hidden_role.night.state import Protection


class PatientGuarded(Outcome, frozen=True):
    seat: int
    by: int


def protect(night: Night, action: Action) -> None:
    doctor = action.seat
    for patient in night.arrive(action):
        guard(night, action, patient)
    orphan = action.reached[0]
    if night.hosts.get(orphan) == doctor:
        night.hint(e.Told(doctor, "met", seats=(orphan,)), [*action.causes, night.lodgings[orphan]])
        night.hint(e.Told(orphan, "met", seats=(doctor,)), [*action.causes, night.lodgings[orphan]])
    night.spend(action)
    night.notice_stranger(action)


def rescue(night: Night, action: Action) -> None:
    """Protect the victim that was shown in the late window, or the one named if there were several."""
    for victim in filter(action.order.allows, night.board.players[action.seat].victims):
        guard(night, action, victim)
    night.spend(action)


def guard(night: Night, action: Action, patient: int) -> None:
    if patient != action.seat or action.ability.may_name_self:  # C19
        night.protections[patient].append(
            Protection(action, night.record(action, PatientGuarded(patient, action.seat)))
        )


def _no_one_to_rescue(order: e.OrderGiven, victims: set[int]) -> Objection | None:
    if not victims:
        return Objection("no-victim")
    return Objection("which-victim") if sum(map(order.allows, victims)) > 1 else None


EFFECTS = [
    Effect(
        "protect",
        protect,
        changes=("kill",),
        arrow="guard",
        defence=PatientGuarded,
        explains={PatientGuarded: "{{ name(event.by) }} protects {{ name(event.seat) }}."},
    ),
    Effect("rescue", rescue, changes=("kill",), arrow="guard", late_objection=_no_one_to_rescue),
]
