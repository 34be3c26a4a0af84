"""Settles the side of a role that is made of several words (N2, N4)."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.kits.hidden_role.role_words import one
from referee.kits.hidden_role.roles import Role, Setup


def is_side(patch: Mapping[str, Any]) -> bool:
    """One with `side` puts a role on a team. One with `sides`, such as "town", only says which side it must have."""
    return "side" in patch or "sides" in patch


def leading(setup: Setup, roles: Mapping[str, Role]) -> str:
    """The role that the others are added to: a traitor, or else any that is not town, or else the first."""
    name = min(roles, key=lambda each: (not roles[each].knows, roles[each].side == setup.town, roles[each].vanilla))
    for other, role in roles.items():
        if other != name and (role.goal, role.side) != (roles[name].goal, roles[name].side):
            _require_free(setup, other, role, name)
    return name


def without_side(setup: Setup, role: Role) -> Role:
    """Without the kill and the gun that its side gives it."""
    patch = setup.modifiers.get(role.side, {}) if role.team else {}
    abilities = tuple(name for name in role.abilities if name not in patch.get("abilities", ()))
    return replace(role, abilities=abilities, traits=tuple(x for x in role.traits if x not in patch.get("traits", ())))


def check(setup: Setup, word: str, roles: Mapping[str, Role]) -> None:
    """That a side word fits the roles."""
    patch, name = setup.modifiers[word], leading(setup, roles)
    if "sides" in patch and roles[name].side not in patch["sides"]:
        raise RefereeError(f'{one(name).capitalize()} cannot be made "{word}": the role depends on its own side.')
    for name, role in roles.items() if "side" in patch else ():
        if "side" not in setup.modifiers.get(role.side, {}):
            _require_free(setup, name, role, word)


def joining(patch: Mapping[str, Any], role: Role) -> Mapping[str, Any]:
    """What a team's side word makes of a role. A traitor knows the team, and stays outside it."""
    if not role.knows:
        return patch
    return {key: patch[key] for key in ("side", "goal", "reads")} | {"knows": patch["team"]}


def reading(setup: Setup, roles: Sequence[Role], usual: str) -> str:
    """A miller and a godfather read otherwise than their sides do, whatever side they end up on."""
    of_town = setup.roles[setup.filler].reads
    odd = (role.reads for role in roles if role.reads != setup.modifiers.get(role.side, {}).get("reads", of_town))
    return next(odd, usual)


def _require_free(setup: Setup, name: str, role: Role, other: str) -> None:
    if role.team or role.proclaimed or "town-only" in role.traits or role.goal != setup.roles[setup.filler].goal:
        raise RefereeError(f'{one(name).capitalize()} cannot be made "{other}": the role depends on its own side.')
