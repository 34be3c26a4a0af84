"""Finds the roles that a game plays with: the ruleset's, the GM's own, and those that `compounds` makes of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.errors import RefereeError, nearest
from referee.kits.hidden_role import compounds, role_words
from referee.kits.hidden_role.roles import Role, Setup, slug


def in_play(setup: Setup) -> Setup:
    """The definitions that a game runs on. A built-in role takes a GM's words, and nothing else."""
    own, roles = setup.own, dict(setup.roles)
    for name, role in own.roles.items():
        roles[name] = replace(roles[name], base=name, title=role.title, about=role.about) if name in roles else role
    abilities = setup.abilities | {name: each for name, each in own.abilities.items() if name not in setup.abilities}
    if setup.house.multitasking:
        abilities |= {name: replace(each, slot="team") for name, each in abilities.items() if each.shared}
    night, natural = own.night or setup.night, setup.natural and not own.strict_night
    setup = replace(setup, roles=roles, abilities=abilities, night=night, natural=natural)
    places = [place for cast in (setup.cast, *setup.casts) for place in cast]
    return with_roles(setup, [*(place.role for place in places), *(role for _, role in setup.usual_cast)])


def with_roles(setup: Setup, names: Iterable[str]) -> Setup:
    """With a definition of each of these, modifiers and all."""
    return replace(setup, roles=setup.roles | dict(find(setup, name) for name in dict.fromkeys(names)))


def find(setup: Setup, written: str) -> tuple[str, Role]:
    """The role that a GM means, and what the log calls it."""
    name = slug(written)
    if name in setup.roles and (setup.roles[name].words or not setup.roles[name].usual_side):
        return name, setup.roles[name]
    if not setup.modifiers:
        raise RefereeError(f'"{written}" is not known. {nearest(name, setup.roles)}')
    return compounds.compose(setup, role_words.read(setup, written))


def words_of(setup: Setup, name: str) -> "list[role_words.Word]":
    return role_words.read(setup, name) if setup.roles[name].words else [role_words.Word(name)]
