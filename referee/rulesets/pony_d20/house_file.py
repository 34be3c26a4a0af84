"""Reads the game file's `[house_rules]`."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Final, TypeVar

from msgspec.structs import asdict

from referee.kits.tabletop.api import MAX_NAME, Table, nearest, proper_name, spelling
from referee.rulesets.pony_d20 import house as h
from referee.rulesets.pony_d20.sections import SIDES, is_free_for_a_skill
from referee.rulesets.pony_d20.weapons import read_die, read_weapon

T = TypeVar("T")

_MOST: Final = 1_000  # of any number but XP
_MOST_XP_STEP: Final = 100_000


def read_house_rules(table: Table) -> h.HouseRules:
    table.allow(h.HouseRules.__struct_fields__)
    numbers = asdict(table.fill(h.Numbers))
    for key in (key for key in table.values if type(numbers.get(key)) is int):
        _number(table, key, most=_MOST_XP_STEP if key == "xp_step" else _MOST)
    xp_table = _xp_table(table)
    last = _number(table, "max_level", 1, len(xp_table) + 1 if xp_table else h.MAX_LEVEL)
    numbers["max_level"] = last or (len(xp_table) + 1 if xp_table else numbers["max_level"])
    starting_hp = _starting_hp(table.table("starting_hp"))
    return h.HouseRules(
        **numbers,
        starting_hp=starting_hp,
        xp_table=xp_table,
        skills=_skills(table),
        classes=_each(table, "classes", partial(_class, starting_hp, numbers["max_level"])),
        species=_each(table, "species", _species),
        weapons=_each(table, "weapons", _weapon),
        feats=_each(table, "feats", _perk),
        talents=_each(table, "talents", _perk),
        maneuvers=_each(table, "maneuvers", _perk),
        spells=_each(table, "spells", _perk),
    )


def _number(table: Table, key: str, least: int = 0, most: int = _MOST) -> int | None:
    if (value := table.values.get(key)) is None:
        return None
    if type(value) is not int or not least <= value <= most:
        raise table.mistake(key, f"expected a whole number from {least:,} to {most:,}, not {value!r}.")
    return value


def _die(table: Table, key: str, written: object) -> int:
    if (sides := read_die(str(written))) is None:
        raise table.mistake(key, f"expected one of {', '.join(f'd{each}' for each in h.DICE)}.")
    return sides


def _xp_table(table: Table) -> tuple[int, ...]:
    totals = tuple(table.checked("xp_table", each, int) for each in table.get("xp_table", list, []))
    if len(totals) >= h.MAX_LEVEL or any(low >= high for low, high in pairwise((0, *totals))):
        raise table.mistake("xp_table", f"expected rising totals for levels 2, 3 and so on, to {h.MAX_LEVEL} at most.")
    if totals and "xp_step" in table.values:
        raise table.mistake("xp_table", "give either this or xp_step, not both.")
    return totals


def _starting_hp(table: Table) -> dict[str, int]:
    given = {f"d{_die(table, key, key)}": _number(table, key, 1) or 0 for key in table.values}
    return h.HouseRules().starting_hp | given


def _skills(house: Table) -> dict[str, str]:
    table, skills = house.table("skills"), dict(h.SKILLS)
    table.allow(("remove", "rename", "add"))

    def take_out(key: str, written: str) -> str:
        if (name := proper_name(written, skills)) is None:
            raise table.mistake(key, f'there is no skill "{written}". {nearest(written, skills)}')
        return skills.pop(name)

    def put_in(key: str, written: str, ability: str) -> None:
        name = " ".join(written.lower().split())
        if len(name) > MAX_NAME or not is_free_for_a_skill(name, skills):
            raise table.mistake(key, f'"{written}" is taken, or cannot be the name of a skill.')
        skills[name] = ability

    for written in table.texts("remove", []):
        take_out("remove", written)
    renamed, added = table.table("rename"), table.table("add")
    for written in list(renamed.values):
        put_in("rename", renamed.get(written, str), take_out("rename", written))
    for written in list(added.values):
        put_in("add", written, h.ABILITY_NAMES[added.choice(written, h.ABILITY_NAMES)])
    if len(skills) > h.MAX_SKILLS:
        raise table.mistake("add", f"a campaign has at most {h.MAX_SKILLS} skills.")
    return dict(sorted(skills.items()))


def _each(house: Table, key: str, read: Callable[[Table, str], T]) -> dict[str, T]:
    """A table of definitions by name. A list of names will do where there is no more to say."""
    is_list = isinstance(house.values.get(key), list)
    table = house.nested(key, {name: {} for name in house.texts(key)}) if is_list else house.table(key)
    found: dict[str, T] = {}
    for name in list(table.values):
        if not name[:1].isalpha() or len(name) > MAX_NAME or set(name) & set(",:="):
            cause = f"a name starts with a letter, has at most {MAX_NAME} characters, and holds no comma, colon or =."
            raise table.mistake(name[:MAX_NAME], cause)
        if spelling(name) in map(spelling, found):
            raise table.mistake(name, "this is given twice.")
        found[name] = read(table, name)
    return found


def _class(starting_hp: dict[str, int], levels: int, classes: Table, name: str) -> h.HeroClass:
    table = classes.table(name)
    table.allow(("hit_die", "starting_hp", "base_attack", "trained_skills", *h.DEFENSES))
    sides = _die(table, "hit_die", table.values.get("hit_die"))
    if (start := _number(table, "starting_hp", 1) or starting_hp.get(f"d{sides}")) is None:
        raise table.mistake("starting_hp", f"a class with a d{sides} needs this setting.")
    defenses = {each: bonus for each in h.DEFENSES if (bonus := _number(table, each))}
    return h.HeroClass(sides, start, _base_attack(table, levels), defenses, _number(table, "trained_skills"))


def _base_attack(table: Table, levels: int) -> tuple[int, ...]:
    """So much a level, such as 1 or "3/4"; or a list with the bonus at each level."""
    written = table.values.get("base_attack", 0)
    if isinstance(written, list):
        if len(written) >= levels and all(type(each) is int and 0 <= each <= _MOST for each in written):
            return tuple(written[:levels])
    elif rate := re.fullmatch(r"([0-9])(?: ?/ ?([1-9]))?", str(written).strip()):
        return tuple(level * int(rate[1]) // int(rate[2] or 1) for level in range(1, levels + 1))
    raise table.mistake("base_attack", f'expected so much a level, like 1 or "3/4", or a list of {levels} bonuses.')


def _species(species: Table, name: str) -> h.Species:
    table = species.table(name)
    table.allow((*h.ABILITY_NAMES, "languages", "points"))
    adjustments: dict[str, int] = {}
    for key in (key for key in table.values if key in h.ABILITY_NAMES):
        if h.ABILITY_NAMES[key] in adjustments:
            raise table.mistake(key, "this is given twice.")
        adjustments[h.ABILITY_NAMES[key]] = _number(table, key, -20, 20) or 0
    return h.Species(adjustments, _number(table, "languages"), _number(table, "points"))


def _weapon(weapons: Table, name: str) -> h.Weapon:
    if (weapon := read_weapon(weapons.get(name, str))) is None:
        raise weapons.mistake(name, 'expected dice, then melee, ranged or thrown, like "1d8+1 ranged attack +1".')
    return weapon


def _perk(perks: Table, name: str) -> h.Perk:
    table = perks.table(name)
    table.allow(h.Perk.__struct_fields__)
    tag = SIDES[table.choice("tag", SIDES)] if "tag" in table.values else None
    return h.Perk(tag, _number(table, "points", -_MOST) or 0)
