"""What a printed sheet shows beside its entries."""

from referee.kits.tabletop.api import Board, Character, Sheet, Value
from referee.rulesets.wasteland_d100 import formulas, percentile, pools
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.scene import timers_of


def gets_no_hints(character: Character) -> bool:
    wisdom = character.number(s.ATTRIBUTES, "wis", formulas.FEEBLE_BELOW)
    return wisdom < formulas.FEEBLE_BELOW or s.virtue_of(character) == s.DERP


def sections(board: Board, character: Character) -> Sheet:
    rules, timers = house(board), timers_of(board, character.name)
    attributes = {
        name: character.number(s.ATTRIBUTES, name) for name in s.ATTRIBUTES.names if character.has(s.ATTRIBUTES, name)
    }
    lucky_to, fails_from = percentile.bands(rules, character)
    faces = {"lucky": lucky_to, "fails": fails_from % 101} if "luck" in attributes else {}
    magic = {"echoes": timers.echoes, "lock": timers.lock, "mixture": timers.mixture}
    return {
        s.COUNTERS.key: _counters(board, character),
        "modifiers": {f"{name} mod": formulas.modifier(value) for name, value in attributes.items()},
        "faces": {name: face for name, face in faces.items() if face},
        "feeble": {name: True for name, value in attributes.items() if value < formulas.FEEBLE_BELOW and rules.hints},
        "hints": {"none": True} if rules.hints and gets_no_hints(character) else {},
        "helpless": {name: True for name in s.spent_attributes(character) if rules.helplessness},
        "running": {name: knack.left for name, knack in timers.knacks.items()},
        "passing": {**timers.conditions, **timers.wounds},
        "magic": {name: left for name, left in magic.items() if left},
    }


def _counters(board: Board, character: Character) -> dict[str, Value]:
    limits = {f"max {pool}": pools.most(board, character, pool) for pool in s.POOLS}
    entries = character.entries(s.COUNTERS) | {name: most for name, most in limits.items() if most is not None}
    return {name: entries[name] for name in (*s.COUNTERS.names, *entries) if name in entries}
