"""Sorts the words of a role into its parts: each role on the seat, with the modifiers that belong to it (N4)."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from referee.errors import RefereeError
from referee.kits.hidden_role import modifiers, sides
from referee.kits.hidden_role.modifiers import Patch, Unfit, patch_of
from referee.kits.hidden_role.role_words import BACKUP, ENABLER, Word, is_role, one
from referee.kits.hidden_role.roles import Role, Setup

_ARMOUR = {"traits": ["night-immune"]}


class Part(msgspec.Struct):
    """One of a seat's roles, or an order that a modifier gives it, with the modifiers of its orders."""

    word: Word
    role: Role
    patches: list[tuple[str, Patch]] = []


def roles_among(setup: Setup, words: Sequence[Word]) -> list[Word]:
    """A word such as "neighbour" is a role when it stands alone, and a modifier beside any other."""
    roles = [word for word in words if is_role(setup, word)]
    return [word for word in roles if word.of or word.name not in setup.modifiers] or roles[-1:]


def model_of(setup: Setup, word: Word) -> Role:
    """What a word gives its holder. A backup has only the side and the gun of its role, until it takes over (N13)."""
    filler = replace(setup.roles[setup.filler], vanilla=False, base="", title="", about=None)
    if word.name == ENABLER and word.of:
        check_enabled(setup, word.of)
        return replace(filler, enables=(word.of,), shown_as=f"{word.of}-{ENABLER}")
    if not word.of:
        return setup.roles[word.name]
    role = setup.roles[word.of]
    if role.side != setup.town and role.side not in setup.modifiers:
        raise RefereeError(f"{one(word.of).capitalize()} wins alone, so it has no backup.")
    models = [each.role for each in tools_of(setup, word, [])] or [sides.without_side(setup, role)]
    has_gun = any("gun" in each.traits for each in models)
    side = role.usual_side or ("" if role.side == setup.town else role.side)
    return replace(filler, traits=("gun",) * has_gun, usual_side=side, shown_as=f"{BACKUP}-{word.of}")


def check_enabled(setup: Setup, name: str) -> None:
    role = setup.roles.get(name)
    if role is None and not sides.is_side(patch_of(setup, name)):
        return
    if (
        role is None
        or role.vanilla
        or name == setup.filler
        or (role.side != setup.town and role.side not in setup.modifiers)
    ):
        raise RefereeError(f'"{name}" has no enabler. Write the role or the modifier just before "enabler".')


def owner_of(setup: Setup, words: Sequence[Word], at: int) -> int | None:
    """A modifier of orders goes to the next role that has any, or else to the last such role (N4, N12)."""
    roles, patch = roles_among(setup, words), patch_of(setup, words[at].name)
    others = {index: patch_of(setup, word.name) for index, word in enumerate(words) if word not in roles}
    switches = [index for index, other in others.items() if "switches" in other]
    if others.get(at + 1) == _ARMOUR and (switches or "shots" in patch):
        return next(iter(switches), at + 1)
    owners = sorted([*switches, *(index for index, word in enumerate(words) if word in roles and _acts(setup, word))])
    if not owners and modifiers.rations(patch) and _has_team_kill(setup, words):
        owners = [index for index, other in others.items() if "order" in other]
    if not owners and "shots" in patch:
        owners = [index for index, other in others.items() if other == _ARMOUR]
    return next((index for index in owners if index > at), owners[-1] if owners else None)


def _acts(setup: Setup, word: Word) -> bool:
    role = setup.roles.get(word.of if word.name == BACKUP and word.of else word.name)
    return role is not None and bool(modifiers.own_abilities(setup, role))


def _has_team_kill(setup: Setup, words: Sequence[Word]) -> bool:
    roles = [model_of(setup, word) for word in roles_among(setup, words)]
    has_joined = any("side" in setup.modifiers.get(word.name, {}) for word in words)
    return not any(role.knows for role in roles) and (has_joined or any(role in setup.killing_roles for role in roles))


def parts_of(setup: Setup, words: Sequence[Word]) -> tuple[list[Part], list[tuple[str, Patch]]]:
    """The seat's parts, and the modifiers that are of the player as a whole."""
    roles = roles_among(setup, words)
    parts = {index: Part(word, model_of(setup, word)) for index, word in enumerate(words) if word in roles}
    patches = {index: patch_of(setup, word.name) for index, word in enumerate(words) if index not in parts}
    for index, patch in patches.items():
        if "switches" in patch:
            is_child = any(part.role.proclaimed for part in parts.values())
            parts[index] = order_part(setup, words[index], "proclaim" if is_child else patch["order"])
        elif (
            "shots" in patch and (owner := owner_of(setup, words, index)) is not None and patches.get(owner) == _ARMOUR
        ):
            patches[index], patches[owner] = {"armour": patch["shots"]}, {}  # "1-shot bulletproof"
    for index in [index for index, patch in patches.items() if modifiers.is_of_orders(patch)]:
        name, patch = words[index].name, patches.pop(index)
        if (owner := owner_of(setup, words, index)) is None:
            raise _unowned(name, roles[-1].name, patches.values(), parts.values())
        if owner not in parts:  # "1-shot strongman"
            parts[owner] = order_part(setup, words[owner], patches.pop(owner)["order"])
        parts[owner].patches.append((name, patch))
    return [parts[index] for index in sorted(parts)], [(words[index].name, patch) for index, patch in patches.items()]


def _unowned(name: str, role: str, patches: Iterable[Patch], parts: Iterable[Part]) -> Unfit:
    traits = {
        *(x for patch in patches for x in patch.get("traits", ())),
        *(x for part in parts for x in part.role.traits),
    }
    hint = ' To limit a power that needs no order, add "activated".' * bool(
        traits & {"night-immune", "ascetic", "paranoid"}
    )
    return Unfit(name, f'"{name}" would change none of the abilities of {one(role)}.{hint}')


def order_part(setup: Setup, word: Word, ability: str) -> Part:
    return Part(word, replace(setup.roles[setup.filler], abilities=(ability,)))


def tools_of(setup: Setup, jack: Word, patches: list[tuple[str, Patch]]) -> list[Part]:
    """Each role in a jack's brackets has one use, unless a number says otherwise (N5)."""
    found: dict[Word, Part] = {}
    waiting: list[tuple[str, Patch]] = []
    for word in jack.listed:
        if word.name not in setup.roles and modifiers.is_of_orders(patch := patch_of(setup, word.name)):
            waiting.append((word.name, patch))
            continue
        role = modifiers.modified(modifiers.modified(replace(_tool(setup, word), shots=1), patches), waiting)
        modifiers.check(setup, word.name, role, waiting)
        if word in found:  # "Cop, Cop" is two uses
            role = replace(role, shots=(role.shots or 0) + (found[word].role.shots or 0))
        found[word], waiting = Part(word, role), []
    if waiting:
        raise Unfit(waiting[0][0], f'In the brackets, "{waiting[0][0]}" must go before the role that it is for.')
    return list(found.values())


def _tool(setup: Setup, word: Word) -> Role:
    patch, role = setup.modifiers.get(word.name, {}), setup.roles.get(word.name)
    if "order" in patch and "switches" not in patch:
        return order_part(setup, word, patch["order"]).role
    if role is None or role.side != setup.town or role.tools or not modifiers.own_abilities(setup, role):
        raise RefereeError(f'"{word.name}" has no order that a jack of all trades could have a use of.')
    return role
