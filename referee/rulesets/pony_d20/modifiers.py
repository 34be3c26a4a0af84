"""The numbers that follow from a sheet, each as the terms that add up to it. What a sheet leaves out counts as 0."""

from collections.abc import Iterable

from referee.kits.tabletop.api import Board, Character
from referee.rulesets.pony_d20 import formulas
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.events import Term
from referee.rulesets.pony_d20.house import DEFENSES, DEX, STR, HouseRules, Reach
from referee.rulesets.pony_d20.scene import rules_of, skills_of


def total(terms: Iterable[Term]) -> int:
    return sum(each.amount for each in terms)


def level_of(character: Character) -> int:
    return character.number(s.PROGRESS, s.LEVEL)


def modifier_of(character: Character, ability: str) -> int:
    return formulas.modifier(character.number(s.ABILITIES, ability, 10))


def ability(character: Character, name: str) -> Term:
    return Term(name, modifier_of(character, name))


def skill(board: Board, character: Character, name: str) -> list[Term]:
    rules = rules_of(board)
    worked_out = [
        Term("level", formulas.share(level_of(character), rules.skill_level_divisor)),
        ability(character, skills_of(board)[name]),
        Term("trained", rules.trained_bonus * character.has(s.TRAINED, name)),
        Term("focus", rules.focus_bonus * character.has(s.FOCUS, name)),
    ]
    return _unless_given(character, name, worked_out)


def defense(rules: HouseRules, character: Character, name: str, *, surprised: bool = False) -> int:
    level = formulas.share(level_of(character), rules.defense_level_divisor)
    armor = character.number(s.EQUIPMENT, s.ARMOR) if name == "reflex" else 0
    worked_out = (
        rules.defense_base
        + (armor if armor > 0 and rules.armor_replaces_level else level + armor)
        + modifier_of(character, DEFENSES[name])
        + character.number(s.CLASS_DATA, f"class {name}")
        + character.number(s.EQUIPMENT, name)
    )
    is_caught = (
        name == "reflex" and rules.surprise_loses_dex and (surprised or character.has(s.CONDITIONS, s.SURPRISED))
    )
    lost = max(modifier_of(character, DEX), 0) if is_caught else 0
    return character.number(s.TOTALS, name, worked_out) + character.number(s.BONUSES, name) - lost


def says_nothing_of(character: Character, defense: str) -> bool:
    """Whether the defense would rest on no entry of the sheet."""
    entries = (
        *((section, defense) for section in (s.TOTALS, s.EQUIPMENT, s.BONUSES)),
        *((s.PROGRESS, s.LEVEL), (s.ABILITIES, DEFENSES[defense]), (s.EQUIPMENT, s.ARMOR)),
    )
    return not any(character.has(*each) for each in entries)


def attack(character: Character, reach: Reach) -> list[Term]:
    base = Term("base-attack", character.number(s.CLASS_DATA, s.BASE_ATTACK))
    return _unless_given(character, s.ATTACK, [base, ability(character, STR if reach == "melee" else DEX)])


def damage(rules: HouseRules, character: Character, reach: Reach) -> list[Term]:
    return [
        Term("level", formulas.share(level_of(character), rules.damage_level_divisor)),
        *([] if reach == "ranged" else [ability(character, STR)]),
        Term("bonus", character.number(s.BONUSES, s.DAMAGE)),
    ]


def _unless_given(character: Character, name: str, worked_out: list[Term]) -> list[Term]:
    """A total that the GM has written takes the place of the formula."""
    terms = [Term("sheet", character.number(s.TOTALS, name))] if character.has(s.TOTALS, name) else worked_out
    return [*terms, Term("bonus", character.number(s.BONUSES, name))]
