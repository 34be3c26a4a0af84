"""Joins the parts of a role into one, with all their orders, guns and readings (N4)."""

from functools import reduce

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.kits.hidden_role import modifiers, sides
from referee.kits.hidden_role.modifiers import Patch
from referee.kits.hidden_role.role_parts import Part, tools_of
from referee.kits.hidden_role.roles import Role, Setup


def assembled(setup: Setup, parts: list[Part], patches: list[tuple[str, Patch]]) -> Role:
    roles = {f"{part.word.name} {part.word.of}".strip(): _limited(setup, part) for part in parts}
    title = sides.leading(setup, roles)
    lead, others = roles[title], [sides.without_side(setup, role) for name, role in roles.items() if name != title]
    if any("side" in patch for _, patch in patches):
        lead = sides.without_side(setup, lead)
    patches = [(name, sides.joining(patch, lead) if "side" in patch else patch) for name, patch in patches]
    role = modifiers.modified(reduce(_merged, others, lead), patches)
    for name, patch in (each for each in patches if "switches" in each[1]):
        role = modifiers.activated(role, name, patch)
    modifiers.check(setup, title, role, patches)
    _check_orders(setup, role)
    return replace(role, reads=sides.reading(setup, list(roles.values()), role.reads), usual_side="")


def _limited(setup: Setup, part: Part) -> Role:
    """With the modifiers of its orders. Those of a backup wait for the role that it becomes."""
    if part.word.of:
        return part.role
    if tools := tools_of(setup, part.word, part.patches):
        bare = replace(part.role, abilities=(), traits=(), tools=tuple(each.word.name for each in tools))
        role = reduce(_merged, (each.role for each in tools), bare)
    else:
        role = modifiers.modified(part.role, part.patches)
    modifiers.check(setup, part.word.name, role, part.patches)
    return role


def _merged(role: Role, other: Role) -> Role:
    """With the other's orders, each under its own limits, and whatever else sets it apart from a plain townie."""
    blank = Role("", "", "")
    taken = ("team", "circle", "proclaimed", "votes", "to_lynch", "armour", "unseen") if not role.knows else ("circle",)
    added = {name: getattr(other, name) for name in taken if getattr(role, name) == getattr(blank, name)}
    added |= {name: list(getattr(other, name)) for name in ("abilities", "traits", "enables", "ignores", "bonds")}
    limits = role.limits | {name: other.limits_on(name) for name in other.abilities}
    return modifiers.patched(role, added | {"limits": limits, "backs_up": role.backs_up | other.backs_up})


def _check_orders(setup: Setup, role: Role) -> None:
    verbs: dict[str, str] = {}
    for name in role.abilities:
        ability = setup.abilities[name]
        if ability.counts_as and ability.counts_as not in role.abilities:
            raise RefereeError(
                f'"{ability.syntax.split()[0]}" is a way to make a team\'s kill, and this role has none.'
            )
        if verbs.setdefault(ability.syntax.split()[0], name) != name:
            raise RefereeError(f'Two of these roles have the order "{ability.syntax}", so it could mean either.')
