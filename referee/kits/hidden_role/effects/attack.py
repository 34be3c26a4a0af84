"""Kills, and all that can stop one."""

from collections.abc import Sequence

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night
from referee.kits.hidden_role.effects.lock import door_holds
from referee.kits.hidden_role.roles import ARMOUR

_HITS = {"killed", "doctor"}


def attack(night: Night, action: Action) -> None:
    """An ordinary attack. It spends a use only if someone died or was saved (C7, C38)."""
    results = [_strike(night, action, seat) for seat in night.arrive(action)]
    if _HITS.intersection(results):
        night.spend(action)
    if "killed" not in results:
        kind = "already-dead" if results[0] == "removed" else "attack-failed"
        night.hint(e.Told(action.seat, kind, about=action.house), action.causes)
    night.notice_stranger(action)


def superkill(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        _strike(night, action, seat)
    night.spend(action)
    if night.burns(action):
        night.leave_note(action)
    night.notice_stranger(action)


def must_wait(night: Night, action: Action, waiting: Sequence[Action]) -> bool:
    """An ordinary attack on a host comes after the last attack on any of its orphans (C32)."""
    if not night.hosts:
        return False
    return any(
        other.ability.effect == "attack"
        and night.hosts.get(night.beds[other.house]) == night.beds[action.house]
        and night.hindrance(other) is None
        for other in waiting
    )


def _strike(night: Night, action: Action, seat: int) -> str:
    """What came of an attack on one player: "killed", or what stopped it."""
    protections = [] if "doctor" in action.ability.ignores else list(night.protections[seat])
    why, causes = _defence(night, action, seat) or (
        "doctor" if protections else "",
        [protection.position for protection in protections],
    )
    if not why and night.board.players[seat].uses.get(ARMOUR) and "immunity" not in action.ability.ignores:
        why, causes = "armour", [night.record(action, e.UseSpent(seat, ARMOUR))]
    if not why:
        return "killed" if night.remove(action, seat) else "gm"
    stopped = night.record(action, e.AttackStopped(seat, action.seat, why), *causes)
    for protection in protections if why != "removed" else ():
        night.hint(e.Told(protection.action.seat, "patient-saved" if why == "doctor" else "patient-fine"), [stopped])
    return _save(night, action, seat, stopped) if why == "doctor" else why


def _save(night: Night, action: Action, seat: int, stopped: int) -> str:
    """Of several protections, the one that costs least does the work."""
    protection = min(
        night.protections[seat], key=lambda each: (each.action.ability.takes_the_blow, each.action.ability.stops_one)
    )
    ability = protection.action.ability
    if ability.announces and seat not in night.saved:
        night.announce(protection.action, e.Announced(ability.announces))
    night.saved.setdefault(seat, stopped)
    night.hint(e.Told(seat, "saved"), [stopped])
    if ability.stops_one or ability.takes_the_blow:
        night.protections[seat].remove(protection)
    if not ability.takes_the_blow:
        return "doctor"
    action.causes.append(stopped)
    return _strike(night, action, protection.action.seat)


def _defence(night: Night, action: Action, seat: int) -> tuple[str, list[int]] | None:
    """What makes an attack fail before any doctor is needed."""
    role = night.board.role(seat)
    if seat in night.bodies:
        return "removed", [night.bodies[seat].fall]
    if held := door_holds(night, action, seat):
        return "lock", [held]
    if "night-immune" in role.traits and "immunity" not in action.ability.ignores:
        return "immunity", []
    return ("cause", []) if action.ability.cause in role.immune_to else None


EFFECTS = [Effect("attack", attack, must_wait=must_wait, arrow="harm"), Effect("superkill", superkill, arrow="harm")]
