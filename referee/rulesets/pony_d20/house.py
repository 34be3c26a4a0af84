"""What a GM settles in the game file. Every default that comes from Star Wars Saga Edition stands here."""

from collections.abc import Mapping
from typing import Final, Literal, TypeVar

import msgspec

from referee.kits.tabletop.api import Rulebook, proper_name

T = TypeVar("T")
RULEBOOK = Rulebook(__file__)

Side = Literal["harmonic", "discordic"]
Reach = Literal["melee", "ranged", "thrown"]

STR, DEX, CON, INT, WIS, CHA = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
SIX: Final = (STR, DEX, CON, INT, WIS, CHA)
ABILITY_NAMES: Final = {name: ability for ability in SIX for name in (ability, ability[:3])}
DEFENSES: Final = {"reflex": DEX, "fortitude": CON, "will": WIS}
DICE: Final = (4, 6, 8, 10, 12, 20)
MAX_LEVEL: Final = 100  # that a house rule may allow
MAX_SKILLS: Final = 60

SKILLS: Final = RULEBOOK.table("skills", dict[str, str])


class Numbers(msgspec.Struct, frozen=True):
    """The house rules that are one value each. A divisor of 0 leaves the level out."""

    point_budget: int = 25
    trained_bonus: int = 5
    focus_bonus: int = 5
    skill_level_divisor: int = 2
    defense_base: int = 10
    defense_level_divisor: int = 1
    armor_replaces_level: bool = True
    surprise_loses_dex: bool = True
    attacks_against: Literal["reflex", "fortitude", "will"] = "reflex"
    damage_level_divisor: int = 2
    xp_step: int = 500
    max_level: int = 20
    starting_points: int = 5
    crystal_points: int = 3


class HeroClass(msgspec.Struct, frozen=True):
    hit_die: int
    starting_hp: int
    base_attack: tuple[int, ...]  # at each level, from the first
    defenses: dict[str, int]
    trained_skills: int | None


class Species(msgspec.Struct, frozen=True):
    adjustments: dict[str, int]
    languages: int | None
    points: int | None  # at level 1


class Perk(msgspec.Struct, frozen=True):
    """A feat, talent, maneuver or spell."""

    tag: Side | None = None
    points: int = 0  # added to those of level 1


class Weapon(msgspec.Struct, frozen=True):
    dice: str
    reach: Reach = "melee"
    attack: int = 0


class HouseRules(Numbers, frozen=True):
    """Where a list is empty, players write their own for the GM to check."""

    starting_hp: dict[str, int] = msgspec.field(default_factory=lambda: {"d6": 18, "d8": 24, "d10": 30})
    xp_table: tuple[int, ...] = ()  # the totals for level 2 and up, in place of `xp_step`
    skills: dict[str, str] = msgspec.field(default_factory=lambda: dict(SKILLS))
    classes: dict[str, HeroClass] = {}
    species: dict[str, Species] = {}
    weapons: dict[str, Weapon] = {}
    feats: dict[str, Perk] = {}
    talents: dict[str, Perk] = {}
    maneuvers: dict[str, Perk] = {}
    spells: dict[str, Perk] = {}


def look_up(written: str, listed: Mapping[str, T]) -> T | None:
    name = proper_name(written, listed)
    return None if name is None else listed[name]
