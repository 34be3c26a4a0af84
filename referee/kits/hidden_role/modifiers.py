"""What one modifier does to a role, and whether it can do anything at all (N10 to N12)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.kits.hidden_role.role_words import ONE_NIGHT, SHOTS, one
from referee.kits.hidden_role.roles import Ability, Role, Setup

Patch = Mapping[str, Any]
"""Fields of a role, and any of these conditions, which catalogue.toml explains."""
_CONDITIONS = ("sides", "roles", "effects", "every", "names", "order", "rations", "switches")


class Unfit(RefereeError):
    """A modifier that could change nothing, or that contradicts another."""

    def __init__(self, modifier: str, message: str) -> None:
        super().__init__(message)
        self.modifier = modifier


def patch_of(setup: Setup, name: str) -> Patch:
    if shots := SHOTS.fullmatch(name):
        return {"shots": int(shots[1])}
    if ONE_NIGHT.fullmatch(name):
        return {"order_modifiers": [name], "rations": True}
    if name not in setup.modifiers:
        raise RefereeError(f'"{name}" cannot stand there.')
    return setup.modifiers[name]


def is_of_orders(patch: Patch) -> bool:
    return bool(patch.keys() & {"shots", "nights", "order_modifiers"})


def rations(patch: Patch) -> bool:
    """Whether it is a limit of shots or of nights."""
    return bool(patch.keys() & {"shots", "nights", "rations"})


def own_abilities(setup: Setup, role: Role) -> list[Ability]:
    return [setup.abilities[name] for name in role.abilities if setup.abilities[name].is_own]


def patched(role: Role, patch: Patch) -> Role:
    """A list adds to what the role has. Any other value takes its place."""
    return replace(
        role,
        **{
            field: tuple(dict.fromkeys((*getattr(role, field), *value))) if isinstance(value, list) else value
            for field, value in patch.items()
            if field not in _CONDITIONS
        },
    )


def modified(role: Role, patches: Iterable[tuple[str, Patch]]) -> Role:
    changed: dict[str, str] = {}  # by field, the modifier that set it
    for name, patch in patches:
        for field in (key for key, value in patch.items() if key not in _CONDITIONS and not isinstance(value, list)):
            if changed.setdefault(field, name) != name:
                raise Unfit(name, f'A role cannot be both "{changed[field]}" and "{name}".')
        role = patched(role, patch)
    return role


def added(setup: Setup, role: Role, name: str) -> Role:
    """To a role that is otherwise complete, and to all of its own abilities."""
    patch = patch_of(setup, name)
    role = replace(patched(role, patch), modifiers=(*role.modifiers, name))
    if "switches" in patch:
        role = patched(activated(role, name, patch), {"abilities": ["proclaim" if role.proclaimed else patch["order"]]})
    check(setup, "role like this", role, [(name, patch)])
    return role


def activated(role: Role, name: str, patch: Patch) -> Role:
    """Its passive powers work only when it says so, and an innocent child is announced only then."""
    traits = [trait for trait in role.traits if trait in patch["switches"]]
    if not (traits or role.proclaimed):
        raise Unfit(name, f'"{name}" is for a role that is bulletproof, ascetic or paranoid, or an innocent child.')
    kept = tuple(trait for trait in role.traits if trait not in traits)
    return replace(role, traits=kept, activated=tuple(traits), proclaimed="")


def check(setup: Setup, title: str, role: Role, patches: Sequence[tuple[str, Patch]]) -> None:
    """Each of these has been applied to the role, and must have changed one of its abilities."""
    for name, patch in patches:
        if not _changes_something(setup, role, patch):
            raise Unfit(name, f'"{name}" would change none of the abilities of {one(title)}.')
    for ability in (role.fit(setup.abilities[each], each) for each in role.abilities if patches):
        if ability.by_day and "compulsive" in ability.modifiers:
            raise Unfit("compulsive", '"compulsive" is only for orders that are sent at night.')
        nights = [each for each in ability.modifiers if ONE_NIGHT.fullmatch(each)]
        is_torn = {"loyal", "disloyal"} <= set(ability.modifiers) or len(set(nights)) > 1
        if is_torn or not any(map(ability.acts_on, range(1, 100))):
            names = " ".join(name for name, _ in patches)
            raise Unfit(patches[-1][0], f'{one(title).capitalize()} that is "{names}" could never act.')


def _changes_something(setup: Setup, role: Role, patch: Patch) -> bool:
    if is_of_orders(patch):
        fitting = [_suits(patch, ability) for ability in own_abilities(setup, role)]
        return any(fitting) and (all(fitting) or not patch.get("every"))
    abilities = [role.fit(setup.abilities[name], name) for name in role.abilities]
    by_night = [each for each in abilities if not each.by_day]
    if "ignores" in patch:
        return any(each.effect == "attack" for each in by_night)
    return bool(by_night) or "unseen" not in patch


def _suits(patch: Patch, ability: Ability) -> bool:
    if ability.counts_as and not rations(patch):
        return False  # it is still the team's kill
    return ability.effect in patch.get("effects", [ability.effect]) and ability.names >= patch.get("names", 0)
