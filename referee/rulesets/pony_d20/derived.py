"""The parts of a printed sheet that are worked out each time, and so can never fall behind."""

from referee.kits.tabletop.api import Board, Character, Sheet, Value
from referee.rulesets.pony_d20 import formulas, lists, modifiers, studies
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import DEFENSES, INT, SIX, Weapon
from referee.rulesets.pony_d20.modifiers import total
from referee.rulesets.pony_d20.scene import rules_of, skills_of


def derived(board: Board, character: Character) -> Sheet:
    rules = rules_of(board)
    defenses: dict[str, Value] = {name: modifiers.defense(rules, character, name) for name in DEFENSES}
    defenses["surprised reflex"] = modifiers.defense(rules, character, "reflex", surprised=True)
    return {
        "modifiers": {f"{name[:3]} mod": modifiers.modifier_of(character, name) for name in SIX},
        "defenses": defenses,
        "skills": {name: total(modifiers.skill(board, character, name)) for name in skills_of(board)},
        "attacks": {reach: total(modifiers.attack(character, reach)) for reach in ("melee", "ranged")},
        "arms": {name: _arm(board, character, each) for name, each in lists.weapons_of(rules, character).items()},
        "choices": {
            each.kind: left for each in s.STUDIES if not character.is_npc and (left := studies.free(character, each))
        },
        "outlook": _outlook(board, character),
    }


def _arm(board: Board, character: Character, weapon: Weapon) -> str:
    to_hit = total(modifiers.attack(character, weapon.reach)) + weapon.attack
    extra = total(modifiers.damage(rules_of(board), character, weapon.reach))
    return f"{to_hit:+} {weapon.reach}, {weapon.dice}{f'{extra:+}' if extra else ''}"


def _outlook(board: Board, character: Character) -> dict[str, Value]:
    rules, level = rules_of(board), modifiers.level_of(character)
    found: dict[str, Value] = {}
    if character.number(s.ABILITIES, INT, formulas.SENTIENT) < formulas.SENTIENT:
        found["beast"] = True
    if not character.is_npc and level < rules.max_level:
        found["next level"] = formulas.xp_for(rules, level + 1)
    return found
