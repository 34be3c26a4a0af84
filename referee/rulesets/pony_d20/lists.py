"""The GM's lists of classes, species, feats and the like. Where there is one, players choose from it."""

from collections.abc import Mapping

from referee.kits.tabletop.api import Character, Hint, Play, Refusal, Section, proper_name, spelling
from referee.kits.tabletop.sheet import INVENTORY, Value
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import DEFENSES, HeroClass, HouseRules, Perk, Weapon, look_up
from referee.rulesets.pony_d20.scene import rules_of
from referee.rulesets.pony_d20.weapons import read_weapon


def chosen(play: Play, written: str, listed: Mapping[str, object], what: str) -> str:
    """The GM may write what is on no list."""
    name = proper_name(written, listed)
    if name is None and listed and not play.is_gm:
        raise Refusal("not-listed", what=what, written=written, hint=Hint(written, listed))
    return name or written


def perks(rules: HouseRules, section: Section) -> dict[str, Perk]:
    own = {s.FEATS.key: rules.feats, s.TALENTS.key: rules.talents, s.SPELLS.key: rules.spells}
    return own.get(section.key, rules.maneuvers)


def chosen_perk(play: Play, section: Section, written: str) -> str:
    if section == s.FEATS and spelling(written).startswith("skill focus"):
        raise Refusal("focus-is-apart")
    if written in section.names:
        return written
    return chosen(play, written, perks(rules_of(play.board), section), section.word.split()[-1])


def class_of(rules: HouseRules, character: Character) -> HeroClass | None:
    return look_up(character.text(s.PROFILE, s.CLASS), rules.classes)


def class_entries(hero_class: HeroClass, level: int) -> list[tuple[Section, str, Value | None]]:
    """All that a listed class writes on a sheet."""
    return [
        (s.PROFILE, s.HIT_DIE, f"d{hero_class.hit_die}"),
        (s.CLASS_DATA, s.STARTING_HP, hero_class.starting_hp),
        (s.CLASS_DATA, s.BASE_ATTACK, base_attack(hero_class, level)),
        (s.CLASS_DATA, s.SKILL_ALLOWANCE, hero_class.trained_skills),
        *((s.CLASS_DATA, f"class {name}", hero_class.defenses.get(name)) for name in DEFENSES),
    ]


def base_attack(hero_class: HeroClass, level: int) -> int:
    """An NPC's level may lie outside the table."""
    return (0, *hero_class.base_attack)[min(level, len(hero_class.base_attack))]


def weapons_of(rules: HouseRules, character: Character) -> dict[str, Weapon]:
    """Those written on the sheet, and the items that the game file lists as weapons."""
    written = {name: read_weapon(str(text)) for name, text in character.entries(s.WEAPONS).items()}
    held = (name for name, count in character.entries(INVENTORY).items() if count and not proper_name(name, written))
    found = written | {name: look_up(name, rules.weapons) for name in held}
    return {name: weapon for name, weapon in found.items() if weapon}
