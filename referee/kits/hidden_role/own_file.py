"""Reads a GM's own roles, abilities and order of the night from a game file."""

import re
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from referee.errors import nearest
from referee.kits.hidden_role import catalogue, composing, modifiers, role_parts
from referee.kits.hidden_role.order_reader import TEXTS
from referee.kits.hidden_role.role_words import ONE_NIGHT
from referee.kits.hidden_role.roles import ARMOUR, PASS, TRAITS, Ability, Nights, Own, Role, Setup, slug
from referee.reading.orders import first_words
from referee.reading.orders.lexicon import Kind, kind_of
from referee.reading.tables import Table
from referee.reading.vocabulary import read_words

KEYS = ("role", "ability", "night_order", "strict_night")
MAX_OWN = 100
_LONGEST = {"title": 60, "about": 2_000}
_DEFENCES = ("block", "lock", "immunity", "doctor")
_TAKEN_VERBS = first_words(
    (*TEXTS, "pass/skip/idle/abstain/cancel/withdraw/retract/vote/unvote/lynch/nominate/confirm")
)
# An order could not be told from these. A verb that is some other everyday word, such as "swap" or "pick", can be.
_TAKEN_KINDS = Kind.NEGATION | Kind.NOBODY | Kind.CONDITION | Kind.QUESTION | Kind.SELF | Kind.JOINER


def with_own(file: Table, setup: Setup, effects: Collection[str]) -> Setup:
    """What its roles use of the kit's catalogue is stored with the GM's own abilities, if the ruleset lacks it."""
    role_tables, ability_tables = _tables(file, "role"), _tables(file, "ability")
    setup = catalogue.without_names(setup, role_tables, ability_tables)
    if taken := [name for name in ability_tables if name in (*setup.abilities, PASS, ARMOUR)]:
        raise file.mistake(f"ability.{taken[0]}", "that name is built in. Give yours another.")
    offered = catalogue.abilities_for(setup) if role_tables or ability_tables else {}
    models = replace(setup, abilities=setup.abilities | offered)
    abilities = {name: _ability(table, models, effects) for name, table in ability_tables.items()}
    roles = {
        name: _role(x, name, replace(models, abilities=models.abilities | abilities)) for name, x in role_tables.items()
    }
    held = {name for role in roles.values() for name in role.abilities}
    abilities = {name: each for name, each in offered.items() if name in held} | abilities
    known = replace(setup, abilities=setup.abilities | abilities)
    own = Own(roles, abilities, _night(file, known), file.get("strict_night", bool, False))
    _check_synonyms(file.table("words"), known)
    _check_new_roles(file, abilities, {*setup.roles, *roles})
    if own.strict_night:
        _check_protections(file, known, own.night or setup.night)
    return replace(setup, own=own)


def _check_new_roles(file: Table, abilities: Mapping[str, Ability], roles: Collection[str]) -> None:
    for name, ability in abilities.items():
        if ability.becomes and ability.becomes not in roles:
            hint = 'In an ability with like = "recruit", name the role that its recruits take: becomes = "ROLE".'
            raise file.mistake(f"ability.{name}", f'"{ability.becomes}" is not a role. {hint}')


def _check_synonyms(words: Table, setup: Setup) -> None:
    """An entry that fitted no ability would be passed over, and its players left unread."""
    verbs = sorted({ability.syntax.split()[0] for ability in setup.abilities.values()})
    added = read_words(words)
    nouns = [entry for entry in added.get("order_nouns", ()) if "=" in entry]
    for key, entries in (("order_verbs", added.get("order_verbs", ())), ("order_nouns", nouns)):
        for entry in entries:
            verb, _, other = (part.strip() for part in entry.casefold().partition("="))
            if not re.fullmatch(r"[^\W_][^=/]*", other):
                raise words.mistake(key, f'write "{entry}" as the verb on the card, = and yours: "check = peek".')
            if verb not in verbs:
                raise words.mistake(key, f'no role card has the verb "{verb}". {nearest(verb, verbs)}')
            if kind_of(other) & (_TAKEN_KINDS | Kind.PASS | Kind.CANCEL):
                raise words.mistake(key, f'"{other}" already means something in a message. Choose another word.')


def _check_protections(file: Table, setup: Setup, steps: tuple[str, ...]) -> None:
    """In a strict night, a protection that comes after every kill would be taken and do nothing."""
    stoppable = (x for x in setup.abilities.values() if x.effect == "attack" and "doctor" not in x.ignores)
    last_kill = max((steps.index(each.step) for each in stoppable), default=len(steps))
    for name, ability in setup.abilities.items():
        if ability.effect in ("protect", "rescue") and steps.index(ability.step) > last_kill:
            cause = f'"{name}" could never work. In night_order, put "{ability.step}" before "{steps[last_kill]}".'
            raise file.mistake("strict_night", cause)


def _tables(file: Table, key: str) -> dict[str, Table]:
    outer, tables = file.table(key), {}
    if len(outer.values) > MAX_OWN:
        raise file.mistake(key, f"a game has at most {MAX_OWN} of these.")
    for written, values in outer.values.items():
        if not re.fullmatch(r"[^\W_][\w-]{0,39}", name := slug(written)) or name == "random":
            raise outer.mistake(written, 'a name is 1 to 40 letters, digits or hyphens, and is not "random".')
        if name in tables:
            raise outer.mistake(written, "this is defined twice.")
        tables[name] = outer.nested(written, values)
    return tables


def _ability(table: Table, setup: Setup, effects: Collection[str]) -> Ability:
    table.allow(("like", "verbs", "about", "uses", "nights", "step", "unseen", "ignores", "may_name_self", "becomes"))
    like = setup.abilities[table.choice("like", [name for name, x in setup.abilities.items() if x.effect in effects])]
    ability = replace(
        like,
        forms=_forms(table, like),
        shared="",  # it is its holder's own, on top of any team's
        counts_as="",
        becomes=like.becomes and slug(table.get("becomes", str, like.becomes)),
        about=_text(table, "about"),
        uses=_limit(table, "uses", like.uses),
        nights=_nights(table, like.nights),
        step=like.step and table.choice("step", setup.night, like.step),
        unseen=table.get("unseen", bool, like.unseen),
        ignores=_choices(table, "ignores", _DEFENCES, like.ignores),
        may_name_self=table.get("may_name_self", bool, like.may_name_self),
    )
    for key in (key for key in ("step", "becomes") if table.has(key) and not getattr(like, key)):
        raise table.mistake(key, "this would change nothing in an ability of that kind.")
    if not _finishes(ability, setup.night):
        raise table.mistake("step", f'it cannot come after "{ability.then}", where this ability is finished.')
    return ability


def _forms(table: Table, like: Ability) -> tuple[str, ...]:
    verbs = [verb.casefold().strip() for verb in table.texts("verbs", [])]
    for verb in verbs:
        if not re.fullmatch(r"[^\W\d_]{2,30}", verb):
            raise table.mistake("verbs", f'"{verb}" must be one word, of 2 to 30 letters.')
        if verb in _TAKEN_VERBS or kind_of(verb) & _TAKEN_KINDS:
            raise table.mistake("verbs", f'"{verb}" already means something in a message. Choose another word.')
    return (" ".join(["/".join(verbs), *like.forms[0].split()[1:]]),) if verbs else like.forms


def _role(table: Table, name: str, setup: Setup) -> Role:
    words = ("title", "about")
    if name in setup.roles:
        if other := [key for key in table.values if key.casefold() not in words]:
            raise table.mistake(
                other[0], f'a built-in role takes only a title and about. Use a new name, with like = "{name}".'
            )
        return replace(setup.roles[name], title=_text(table, "title", ""), about=_text(table, "about", "") or None)
    table.allow(
        (*words, "like", "abilities", "traits", "reads", "shots", "nights", "modifiers", "backup_of", "enables")
    )
    model, like = table.parsed("like", table.get("like", str, setup.filler), partial(composing.find, setup))
    traits = sorted({*TRAITS, *(trait for role in setup.roles.values() for trait in role.traits)})
    changes: dict[str, Any] = {
        "abilities": _choices(table, "abilities", setup.abilities, like.abilities),
        "traits": _choices(table, "traits", traits, like.traits),
        "reads": table.choice("reads", sorted({role.reads for role in setup.roles.values()}), like.reads),
        "shots": _limit(table, "shots", like.shots),
        "nights": _nights(table, like.nights),
    }
    role = _tied(table, _modified(table, replace(like, **changes), setup), setup)
    if table.has("shots") or table.has("nights"):
        role = replace(role, limits={})
    # The model's own description would mislead, once anything in it has been changed.
    about = _text(table, "about", "") or (None if role == like else "")
    title = _text(table, "title", name.replace("-", " ").title())
    role = replace(role, base=like.base or model, prefix=(), words=(), shown_as="", title=title, about=about)
    role = replace(role, vanilla=like.vanilla and not table.values.keys() - {*words, "like"}, tools=(), extra=False)
    _check_verbs(table, role, setup)
    return _equipped(role, setup)


def _modified(table: Table, role: Role, setup: Setup) -> Role:
    """With any of the catalogue's modifiers, which every ruleset can use here."""
    setup = replace(setup, modifiers=catalogue.modifiers())
    for name in map(slug, table.texts("modifiers", [])):
        if not ONE_NIGHT.fullmatch(name):
            name = table.chosen("modifiers", name, setup.modifiers)
        role = table.parsed("modifiers", name, partial(modifiers.added, setup, role))
    return role


def _tied(table: Table, role: Role, setup: Setup) -> Role:
    """To another role, as its backup or its enabler (N13)."""
    if table.has("backup_of"):
        other = table.choice("backup_of", setup.roles)
        role = replace(role, backs_up={other: table.parsed("backup_of", other, partial(composing.find, setup))[0]})
    if table.has("enables"):
        other = table.choice("enables", [*setup.roles, *setup.modifiers, "daytalk"])
        if other != "daytalk":
            table.parsed("enables", other, partial(role_parts.check_enabled, setup))
        role = replace(role, enables=(other,))
    return role


def _check_verbs(table: Table, role: Role, setup: Setup) -> None:
    verbs: dict[str, str] = {}
    for name in role.abilities:
        for verb in setup.abilities[name].forms[0].split()[0].split("/")[: 1 if role.limits else None]:
            if verbs.setdefault(verb, name) != name:
                raise table.mistake("abilities", f'"{verb}" could mean {verbs[verb]} or {name}. Give one other verbs.')


def _equipped(role: Role, setup: Setup) -> Role:
    """With the bond or the fuel that its abilities need."""
    abilities = [setup.abilities[name] for name in role.abilities]
    douses = any(ability.effect == "douse" for ability in abilities)
    fuels = [fuel for other in setup.roles.values() for fuel in other.fuels if douses]
    return modifiers.patched(role, {"bonds": [each.bond for each in abilities if each.bond], "fuels": fuels})


def _night(file: Table, setup: Setup) -> tuple[str, ...]:
    steps = _choices(file, "night_order", setup.night, ())
    if steps and (missing := [step for step in setup.night if step not in steps]):
        raise file.mistake("night_order", f"list every step. These are missing: {', '.join(missing)}.")
    for ability in setup.abilities.values():
        if steps and not _finishes(ability, steps):
            raise file.mistake("night_order", f'"{ability.step}" must come before "{ability.then}", which finishes it.')
    return steps


def _finishes(ability: Ability, steps: tuple[str, ...]) -> bool:
    return not ability.then or steps.index(ability.step) <= steps.index(ability.then)


def _choices(table: Table, key: str, options: Collection[str], default: tuple[str, ...]) -> tuple[str, ...]:
    chosen = [table.chosen(key, each, options) for each in table.texts(key, list(default))]
    if twice := [each for index, each in enumerate(chosen) if each in chosen[:index]]:
        raise table.mistake(key, f'"{twice[0]}" is listed twice.')
    return tuple(chosen)


def _text(table: Table, key: str, default: str | None = None) -> str:
    text = table.get(key, str, default).strip()
    if len(text) > _LONGEST[key] or not (text or default is not None):
        raise table.mistake(key, f"expected 1 to {_LONGEST[key]} characters.")
    return " ".join(text.split()) if key == "title" else text


def _limit(table: Table, key: str, default: int | None) -> int | None:
    """0 is no limit."""
    return table.get(key, int, default or 0) or None


def _nights(table: Table, default: Nights) -> Any:
    return table.choice("nights", get_args(Nights), default)
