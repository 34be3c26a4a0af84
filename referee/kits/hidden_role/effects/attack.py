"""Kills, and all that can stop one."""

from collections.abc import Sequence

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night
from referee.kits.hidden_role.effects.lock import door_holds
from referee.kits.hidden_role.night.state import Protection
from referee.kits.hidden_role.roles import ARMOUR

_HITS = {"killed", "doctor"}


def attack(night: Night, action: Action) -> None:
    """An ordinary attack. It spends a use only if someone died or was saved (C7, C38)."""
    results = [launch(night, action, seat) for seat in night.arrive(action)]
    if _HITS.intersection(results):
        night.spend(action)
    if "killed" not in results:
        kind = "already-dead" if results[0] == "removed" else "attack-failed"
        night.hint(e.Told(action.seat, kind, about=action.house), action.causes)
    night.notice_stranger(action)


def superkill(night: Night, action: Action) -> None:
    for seat in night.arrive(action):
        launch(night, action, seat)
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


def launch(night: Night, action: Action, seat: int) -> str:
    """What came of an attack on one player: "killed", or what stopped it. A shield on its maker takes it (N8)."""
    shields = [] if action.is_unstoppable else night.held("shield", action.seat, action)
    for shield in shields[:1]:
        night.holds["shield", action.seat].remove(shield)
        action.causes.append(shield.position)
        seat = shield.action.seat
    result = _strike(night, action, seat)
    action.failed = result in ("hidden", "rolestop")
    return result


def _can_be_saved(night: Night, action: Action, seat: int) -> bool:
    return not (action.is_unstoppable or night.has_trait(seat, "macho"))


def _protections(night: Night, action: Action, seat: int) -> list[Protection]:
    protections = night.protections[seat] if _can_be_saved(night, action, seat) else ()
    return [each for each in protections if not night.escapes(action, each.action.seat)]


def _strike(night: Night, action: Action, seat: int) -> str:
    protections = _protections(night, action, seat)
    why, causes = _defence(night, action, seat) or (
        "doctor" if protections else "",
        [protection.position for protection in protections],
    )
    if not why and night.board.players[seat].uses.get(ARMOUR) and "immunity" not in action.ability.ignores:
        why, causes = "armour", [night.record(action, e.UseSpent(seat, ARMOUR))]
    if not why and night.remove(action, seat):
        night.slain.add(seat)
        return "killed"
    if not why:
        return "gm"
    stopped = night.record(action, e.AttackStopped(seat, action.seat, why), *causes)
    for protection in protections if why != "removed" else ():
        night.hint(e.Told(protection.action.seat, "patient-saved" if why == "doctor" else "patient-fine"), [stopped])
    return _save(night, action, seat, stopped) if why == "doctor" else why


def _save(night: Night, action: Action, seat: int, stopped: int) -> str:
    """Of several protections, the one that costs least does the work."""
    protection = min(
        _protections(night, action, seat),
        key=lambda each: (each.action.ability.takes_the_blow, each.action.ability.stops_one),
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
    if cover := night.held("hide", seat, action):
        return "hidden", [each.position for each in cover]
    if (stops := night.held("rolestop", seat, action)) and _can_be_saved(night, action, seat):
        return "rolestop", [each.position for each in stops]
    if night.has_trait(seat, "night-immune") and "immunity" not in action.ability.ignores:
        return "immunity", []
    return ("cause", []) if action.ability.cause in role.immune_to else None


EFFECTS = [Effect("attack", attack, must_wait=must_wait, arrow="harm"), Effect("superkill", superkill, arrow="harm")]
