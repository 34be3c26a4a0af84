"""Effects that remove players, and the doctor who stands against them."""

from collections.abc import Sequence

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.night.scene import Action, Care, Night
from referee.kits.hidden_role.roles import ARMOUR

_HITS = {"killed", "doctor"}


def protect(night: Night, action: Action) -> None:
    doctor = action.seat
    for patient in night.arrive(action):
        guard(night, action, patient)
    orphan = action.reached[0]
    if night.hosts.get(orphan) == doctor:
        night.hint(e.Told(doctor, "met", seats=(orphan,)), [*action.causes, night.lodgings[orphan]])
        night.hint(e.Told(orphan, "met", seats=(doctor,)), [*action.causes, night.lodgings[orphan]])
    night.spend(action)
    _notice_stranger(night, action)


def rescue(night: Night, action: Action) -> None:
    """Protect the victim that was shown in the late window, or the one named if there were several."""
    for victim in filter(action.order.allows, night.board.players[action.seat].victims):
        guard(night, action, victim)
    night.spend(action)


def guard(night: Night, action: Action, patient: int) -> None:
    if patient != action.seat or action.ability.may_name_self:  # C19
        night.cares[patient].append(Care(action, night.record(action, e.PatientGuarded(patient, action.seat))))


def attack(night: Night, action: Action) -> None:
    """An ordinary attack. It spends a use only if someone died or was saved (C7, C38)."""
    results = [_strike(night, action, seat) for seat in night.arrive(action)]
    if _HITS.intersection(results):
        night.spend(action)
    if "killed" not in results:
        kind = "already-dead" if results[0] == "removed" else "attack-failed"
        night.hint(e.Told(action.seat, kind, about=action.house), action.causes)
    _notice_stranger(night, action)


def superkill(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        _strike(night, action, seat)
    night.spend(action)
    if night.burns(action):
        _leave_note(night, action)
    _notice_stranger(night, action)


def must_wait(night: Night, action: Action, waiting: Sequence[Action]) -> bool:
    """An ordinary attack on a host comes after the last attack on any of its orphans (C32)."""
    if action.ability.effect != "attack" or not night.hosts:
        return False
    return any(
        other.ability.effect == "attack"
        and night.hosts.get(night.beds[other.house]) == night.beds[action.house]
        and night.hindrance(other) is None
        for other in waiting
    )


def banish(night: Night, action: Action) -> None:
    quarry = night.board.role(action.seat).quarry
    for seat in night.arrive(action):
        gone = seat not in night.bodies and night.remove(action, seat, killed=False)
        if gone and night.board.players[seat].role == quarry:
            met = night.turn.emit(e.GoalMet(action.seat), (action.seat,), [night.bodies[seat].fall])
            night.tell(e.Told(action.seat, "goal-met"), [met])
    night.spend(action)


def douse(night: Night, action: Action) -> None:
    doused = [seat for seat in night.arrive(action) if seat not in night.bodies and not night.door_holds(action, seat)]
    for seat in doused:
        night.record(action, e.PlayerDoused(seat, action.seat, action.order.step))
    if doused:
        night.rumour(action, e.Announced("doused", detail=night.board.players[action.seat].fuel))
    _leave_note(night, action)


def ignite(night: Night, action: Action) -> None:
    doused = night.board.players[action.seat].doused
    lodged = (seat for seat in doused if night.host_of(seat) is not None)
    burning = {night.hosts[seat]: [doused[seat], night.lodgings[seat]] for seat in lodged}
    burning |= {seat: [step] for seat, step in doused.items()}
    action.causes.append(night.record(action, e.FireLit(action.seat)))
    for seat, causes in sorted(burning.items()):
        if night.board.players[seat].alive:
            night.remove(action, seat, *causes)
    _leave_note(night, action)


def defile(night: Night, action: Action) -> None:
    """It needs only that the defiler took its place, whatever has happened to it since (C30)."""
    bodies = [seat for seat in action.reached if seat in night.bodies and night.bodies[seat].killed]
    for seat in bodies:
        night.defiled.add(seat)
        night.record(action, e.BodyDefiled(seat, action.seat), night.bodies[seat].fall)
    if bodies:
        night.spend(action)


def _strike(night: Night, action: Action, seat: int) -> str:
    """What came of an attack on one player: "killed", or what stopped it."""
    cares = [] if "doctor" in action.ability.ignores else list(night.cares[seat])
    why, causes = _defence(night, action, seat) or ("doctor" if cares else "", [care.position for care in cares])
    if not why and night.board.players[seat].uses.get(ARMOUR) and "immunity" not in action.ability.ignores:
        why, causes = "armour", [night.record(action, e.UseSpent(seat, ARMOUR))]
    if not why:
        return "killed" if night.remove(action, seat) else "gm"
    stopped = night.record(action, e.AttackStopped(seat, action.seat, why), *causes)
    for care in cares if why != "removed" else ():
        night.hint(e.Told(care.action.seat, "patient-saved" if why == "doctor" else "patient-fine"), [stopped])
    return _save(night, action, seat, stopped) if why == "doctor" else why


def _save(night: Night, action: Action, seat: int, stopped: int) -> str:
    """Of several protections, the one that costs least does the work."""
    care = min(night.cares[seat], key=lambda each: (each.action.ability.takes_the_blow, each.action.ability.stops_one))
    ability = care.action.ability
    if ability.announces and seat not in night.saved:
        night.announce(care.action, e.Announced(ability.announces))
    night.saved.setdefault(seat, stopped)
    night.hint(e.Told(seat, "saved"), [stopped])
    if ability.stops_one or ability.takes_the_blow:
        night.cares[seat].remove(care)
    if not ability.takes_the_blow:
        return "doctor"
    action.causes.append(stopped)
    return _strike(night, action, care.action.seat)


def _defence(night: Night, action: Action, seat: int) -> tuple[str, list[int]] | None:
    """What makes an attack fail before any doctor is needed."""
    role = night.board.role(seat)
    if seat in night.bodies:
        return "removed", [night.bodies[seat].fall]
    if held := night.door_holds(action, seat):
        return "lock", [held]
    if "night-immune" in role.traits and "immunity" not in action.ability.ignores:
        return "immunity", []
    return ("cause", []) if action.ability.cause in role.immune_to else None


def _notice_stranger(night: Night, action: Action) -> None:
    if action.reached[0] != action.house:
        night.hint(e.Told(action.seat, "stranger", about=action.house), action.causes)


def _leave_note(night: Night, action: Action) -> None:
    if "note" in action.ability.takes and (note := night.board.players[action.seat].texts.get("note")):
        night.announce(action, e.NoteFound(note))
