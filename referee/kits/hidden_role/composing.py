"""Makes roles out of others: by modifiers, as in "2-shot odd-night cop", and from what a GM has defined."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError, nearest
from referee.kits.hidden_role.roles import Role, Setup

MAX_MODIFIERS = 8
_SHOTS = re.compile(r"([1-9]\d?)-shot")


def in_play(setup: Setup) -> Setup:
    """The definitions that a game runs on. A built-in role takes a GM's words, and nothing else."""
    own, roles = setup.own, dict(setup.roles)
    for name, role in own.roles.items():
        roles[name] = replace(roles[name], base=name, title=role.title, about=role.about) if name in roles else role
    abilities = setup.abilities | {name: each for name, each in own.abilities.items() if name not in setup.abilities}
    night, natural = own.night or setup.night, setup.natural and not own.strict_night
    setup = replace(setup, roles=roles, abilities=abilities, night=night, natural=natural)
    return with_roles(setup, [*(place.role for place in setup.cast), *(role for _, role in setup.usual_cast)])


def with_roles(setup: Setup, names: Iterable[str]) -> Setup:
    """With a definition of each of these, modifiers and all."""
    return replace(setup, roles=setup.roles | dict(find(setup, name) for name in names))


def slug(written: str) -> str:
    return "-".join(re.split(r"[\s_-]+", written.casefold().strip()))


def find(setup: Setup, written: str) -> tuple[str, Role]:
    """The role that a GM means, with any modifiers before its name, and what the log calls it."""
    rest = slug(written)
    modifiers: list[str] = []
    while rest not in setup.roles:
        shots = _SHOTS.match(rest)
        known = [*setup.modifiers, *([shots[0]] if shots and setup.modifiers else [])]
        modifier = next((each for each in known if rest.startswith(f"{each}-")), None)
        if modifier is None or len(modifiers) == MAX_MODIFIERS:
            raise RefereeError(f'"{rest if modifiers else written}" is not known. {nearest(rest, setup.roles)}')
        modifiers.append(modifier)
        rest = rest.removeprefix(f"{modifier}-")
    # "Mafia godfather" is only the usual way to say "godfather".
    modifiers = [each for each in modifiers if _patch(setup, each).get("side") != setup.roles[rest].side]
    return "-".join((*modifiers, rest)), _modified(setup, rest, modifiers) if modifiers else setup.roles[rest]


def _modified(setup: Setup, name: str, modifiers: list[str]) -> Role:
    role = setup.roles[name]
    changed: dict[str, str] = {}  # by field, the modifier that set it
    patches = [_patch(setup, modifier) for modifier in modifiers]
    for index, patch in enumerate(patches[:-1]):
        if "shots" in patch and patches[index + 1] == {"traits": ["night-immune"]}:  # "1-shot bulletproof"
            patches[index : index + 2] = [{"armour": patch["shots"]}, {}]
    for modifier, patch in zip(modifiers, patches, strict=True):
        for field, value in patch.items():
            if not isinstance(value, list) and changed.setdefault(field, modifier) != modifier:
                raise RefereeError(f'A role cannot be both "{changed[field]}" and "{modifier}".')
        if "side" in patch and (role.team or role.proclaimed or role.goal != setup.roles[setup.filler].goal):
            raise RefereeError(f'A {name} cannot be made "{modifier}": the role depends on its own side.')
        role = patched(role, patch)
    abilities = [setup.abilities[each] for each in role.abilities]
    for modifier, patch in zip(modifiers, patches, strict=True):
        probe = patched(Role("", "", ""), patch)
        if patch.keys() & {"shots", "nights", "ignores", "unseen"} and all(probe.fit(x) is x for x in abilities):
            raise RefereeError(f'"{modifier}" would change none of the abilities of a {name}.')
    return replace(
        role,
        base=role.base or name,
        shown_as=role.shown_as or name,
        modifiers=(*modifiers, *role.modifiers),
        prefix=tuple(modifiers),
    )


def _patch(setup: Setup, modifier: str) -> dict[str, Any]:
    return {"shots": int(shots[1])} if (shots := _SHOTS.fullmatch(modifier)) else setup.modifiers[modifier]


def patched(role: Role, patch: Mapping[str, Any]) -> Role:
    """A list adds to what the role has. Any other value takes its place."""
    return replace(
        role,
        **{
            field: tuple(dict.fromkeys((*getattr(role, field), *value))) if isinstance(value, list) else value
            for field, value in patch.items()
        },
    )
