"""A mouse's sheet (M2), and what can be read from it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from referee.kits.tabletop.api import Arguments, Character, Pools, Section
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.rulesets.mouse_guard.house_rules import RULEBOOK, HouseRules

NATURE, WILL, HEALTH, RESOURCES, CIRCLES = "nature", "will", "health", "resources", "circles"
FATE, PERSONA, CHECKS, TAX = "fate", "persona", "checks", "tax"
HUNGRY, ANGRY, TIRED, INJURED, SICK = "hungry", "angry", "tired", "injured", "sick"
GOAL, SIZE = "goal", "size"

MAX_SKILLS: Final = 24
TOP_RANK: Final = 6
TOP_LEVEL: Final = 3
SETTLED: Final = 7  # the rank of Nature at which a mouse settles down
MAX_RATING: Final = 20  # of any character, where the rules set no limit

ABILITIES, SKILLS, WISES, TRAITS = RULEBOOK.sections("abilities skills wises traits")
DRIVES, CONDITIONS, POINTS, BUILD = RULEBOOK.sections("drives conditions points build")
GEAR = replace(INVENTORY, word="gear")
POOLS = Pools(POINTS, refusals={CHECKS: "no-checks"})

# What the referee keeps count of.
PASSES, FAILURES, LEARNING, USED, RAISED = RULEBOOK.sections("passes failures learning used raised")
COUNTED: Final = (PASSES, FAILURES, LEARNING, USED, RAISED)

Lost = tuple[tuple[str, str], ...]
"""Who has been disarmed of what."""


def sections(rules: HouseRules) -> Sequence[Section]:
    skills = replace(SKILLS, names=rules.skills)
    return ABILITIES, skills, WISES, TRAITS, DRIVES, CONDITIONS, POINTS, GEAR, BUILD, *COUNTED, NOTES


def match(written: str, names: Iterable[str], *, exactly: bool = False) -> str:
    """The name that these words mean, or nothing. Its first word will do, as "owl" does for "owl-wise"."""
    words = Arguments.of(f'"{written}"')
    return words.take({name: name for name in names}, by_first_word=not exactly) or ""


def bare(written: str) -> str:
    """The sword of "her sword"."""
    return re.sub(r"^(?:my|his|her|its|their|the) ", "", written, flags=re.IGNORECASE)


def key_of(character: Character, section: Section, name: str) -> str:
    """The name as this sheet spells it, if it has it."""
    return match(name, character.entries(section), exactly=True)


def home_of(character: Character, name: str) -> tuple[Section, str] | None:
    """Where an ability, a skill or a wise stands on the sheet."""
    homes = ((section, key_of(character, section, name)) for section in (ABILITIES, SKILLS, WISES))
    return next(((section, key) for section, key in homes if key), None)


def rated(character: Character) -> list[str]:
    return [name for section in (ABILITIES, SKILLS, WISES) for name in character.entries(section)]


def current_nature(character: Character) -> int:
    return max(character.number(ABILITIES, NATURE) - character.number(POINTS, TAX), 0)


def rating(character: Character, ability: str) -> int:
    return current_nature(character) if ability == NATURE else character.number(ABILITIES, ability)


def is_wild(character: Character) -> bool:
    """An animal or a season has no Will or Health, and rolls its Nature for whatever it lacks."""
    return character.is_npc and not (character.has(ABILITIES, WILL) or character.has(ABILITIES, HEALTH))


def level(character: Character, trait: str) -> int:
    return min(character.number(TRAITS, trait) + character.number(RAISED, trait), TOP_LEVEL)


def is_used(character: Character, trait: str) -> bool:
    """A trait that has been raised since it was used has its new level's use still to come."""
    return character.number(USED, trait) == level(character, trait)


def is_lost(lost: Lost, character: Character, thing: str) -> bool:
    return any(who == character.name and match(what, [thing]) for who, what in lost)


def at_hand(character: Character, section: Section, lost: Lost) -> list[str]:
    return [name for name, count in character.entries(section).items() if count and not is_lost(lost, character, name)]
