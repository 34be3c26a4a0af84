"""Makes one role out of several words, as in "2-shot odd-night cop"."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.kits.hidden_role import role_words, sides
from referee.kits.hidden_role.modifiers import Patch, Unfit, patch_of
from referee.kits.hidden_role.role_assembly import assembled
from referee.kits.hidden_role.role_parts import model_of, parts_of, roles_among
from referee.kits.hidden_role.role_words import BACKUP, Word
from referee.kits.hidden_role.roles import Held, Role, Setup

_VANILLA = "vanilla"  # as a role cop reads a role with no power


def compose(setup: Setup, written: Sequence[Word]) -> tuple[str, Role]:
    words = _with_side(setup, _with_role(setup, written))
    spelt = tuple(role_words.spelt(setup, words))
    if len(spelt) == 1:
        return spelt[0], setup.roles[spelt[0]]
    roles, (parts, patches) = roles_among(setup, words), parts_of(setup, words)
    role, held = assembled(setup, parts, patches), [part for part in parts if part.word in roles]
    named = _modifiers_among(setup, words)
    readings = sorted(each.role.shown_as or each.word.name for each in held)
    return "-".join(spelt), replace(
        role,
        backs_up=role.backs_up | {x.of: _successor(setup, words, x) for x in roles if x.name == BACKUP and x.of},
        vanilla=all(each.role.vanilla for each in held) and all(map(sides.is_side, named.values())),
        shown_as=" ".join(each for each in readings if each != _VANILLA) or _VANILLA,
        base=held[-1].role.base or held[-1].word.name,
        modifiers=(*(word.name for word in words if word not in roles), *role.modifiers),
        prefix=spelt[:-1],
        words=spelt,
        held=tuple(Held(each.word.name, each.word.of, each.role.base, each.role.about) for each in held),
    )


def _modifiers_among(setup: Setup, words: Sequence[Word]) -> Mapping[str, Patch]:
    roles = roles_among(setup, words)
    return {word.name: patch_of(setup, word.name) for word in words if word not in roles}


def _with_role(setup: Setup, words: Sequence[Word]) -> list[Word]:
    """With no role, a seat is a townie or a goon. A lone strongman or ninja is a goon (N2)."""
    if roles_among(setup, words):
        return list(words)
    patches = _modifiers_among(setup, words).values()
    telling = [patch for patch in patches if sides.is_side(patch)] or patches
    is_on_a_team = any(patch.keys() & {"side", "ignores", "unseen"} for patch in telling)
    goons = (name for name, role in setup.roles.items() if is_on_a_team and role.vanilla and role.team)
    return [*words, Word(next(goons, setup.filler))]


def _with_side(setup: Setup, words: list[Word]) -> list[Word]:
    """With its side if that is only implied, and with no word that goes without saying, as in "Mafia Godfather"."""
    roles, patches = roles_among(setup, words), _modifiers_among(setup, words)
    models = {" ".join(role_words.spelt(setup, [word._replace(listed=())])): model_of(setup, word) for word in roles}
    if len(models) < len(roles):
        raise RefereeError(f'"{max(roles, key=roles.count).name}" is there twice.')
    given = [name for name, patch in patches.items() if sides.is_side(patch)]
    if len(given) > 1:
        raise RefereeError(f'A role cannot be both "{given[0]}" and "{given[1]}".')
    side = models[sides.leading(setup, models)].side
    usual = [role.usual_side for role in models.values() if role.usual_side and side == setup.town][:1]
    for name in given or usual:
        sides.check(setup, name, models)
    for name, patch in patches.items():
        if "roles" in patch and {word.of or word.name for word in roles}.isdisjoint(patch["roles"]):
            raise Unfit(name, f'"{name}" is only for one of these: {", ".join(patch["roles"])}.')
    needless = {name for name, x in patches.items() if "roles" in x or (not usual and (name == side or "sides" in x))}
    return [*map(Word, [] if given else usual), *(word for word in words if word in roles or word.name not in needless)]


def _successor(setup: Setup, words: Sequence[Word], backup: Word) -> str:
    """It is composed now, so that a backup which could never take over is refused with the cast."""
    return compose(setup, [word._replace(name=word.of, of="") if word == backup else word for word in words])[0]
