"""The sections of a sheet, and the plain facts that are read from them."""

from dataclasses import replace
from typing import Final

from referee.kits.tabletop import sheet as kit
from referee.kits.tabletop.arguments import proper_name, spelling
from referee.kits.tabletop.sheet import Character, Section

EARTH, PEGASUS, UNICORN = "earth pony", "pegasus", "unicorn"
AP, MANA, FRIENDSHIP = POOLS = "ap", "mana", "friendship"
DERP: Final = "derp"

PRONE, CROUCHING, IMMOBILE, MOVING, RATTLED = "prone", "crouching", "immobile", "on the move", "rattled"
ASLEEP, RESTING, IN_SATS, RECHARGING, KNOCKED_OUT = "asleep", "resting", "in sats", "recharging", "knocked out"
PASSING: Final = ("winded", "dazed", "stunned", "nauseated", KNOCKED_OUT)
SATS, SATS_ENTRY = "sats", "sats entry"

RACE = Section(
    "race",
    "race",
    bool,
    (EARTH, PEGASUS, UNICORN),
    {"earth": EARTH, "earthpony": EARTH, "pegasus pony": PEGASUS, "unicorn pony": UNICORN},
)
PROFILE = Section("profile", "profile", str, ("virtue", "caster"), {"ca": "caster", "caster attribute": "caster"})
ATTRIBUTES = Section(
    "attributes",
    "attribute",
    names=("str", "per", "end", "cha", "int", "agi", "luck", "wis"),
    aliases={
        "strength": "str",
        "perception": "per",
        "endurance": "end",
        "charisma": "cha",
        "intelligence": "int",
        "agility": "agi",
        "lck": "luck",
        "wisdom": "wis",
    },
    least=0,
    most=100,
)
COUNTERS = replace(
    kit.COUNTERS,
    names=(kit.HP, kit.MAX_HP, *POOLS, *(f"max {pool}" for pool in POOLS), "companions", "level", kit.XP),
    aliases={
        **kit.COUNTERS.aliases,
        **dict.fromkeys(("action point", "action points"), AP),
        **dict.fromkeys(("spirit", "mana point", "mana points"), MANA),
        **dict.fromkeys(("fp", "friendship point", "friendship points"), FRIENDSHIP),
        "levels": "level",
    },
    least=0,
)
DEFENCES = Section(
    "defences",
    "defence",
    names=("evasion", "dt", "dr"),
    aliases={"damage threshold": "dt", "damage reduction": "dr"},
    least=0,
    most=1000,
)
SKILLS = Section("skills", "skill", takes_any=True, least=0, most=1000)
PERKS = Section("perks", "perk", bool, takes_any=True)
BONUSES = Section("bonuses", "bonus", str, takes_any=True, value_starts=r"[+-][0-9].*")
BANDS = Section("bands", "band", names=("lucky faces", "fumble faces"), least=-100, most=100)
WEAPONS = Section("weapons", "weapon", str, takes_any=True, value_starts=r"[0-9]*d[0-9].*")
FAULTS = Section("faults", "fault", str, takes_any=True)
READY = Section("ready", "ready", str, ("wielding",), players_set=True)
KNACKS = Section("knacks", "knack", str, takes_any=True, value_starts="minor|moderate|difficult")
SPELLS = Section("spells", "spell", takes_any=True, least=0, most=1000)
PIPBUCK = Section("pipbuck", "pipbuck", str, (SATS, SATS_ENTRY), takes_any=True, value_starts=r"free|\+?[0-9]+(?:ap)?")
FRIENDS = Section("friends", "friend", takes_any=True, least=0, most=100)
CONDITIONS = Section(
    "conditions",
    "condition",
    bool,
    (*PASSING, PRONE, CROUCHING, IMMOBILE, MOVING, RATTLED, ASLEEP, RESTING, IN_SATS, RECHARGING),
    {"unconscious": KNOCKED_OUT},
)
WOUNDS = Section("wounds", "wound", bool, takes_any=True)
LOST = Section("lost", "lost", bool, takes_any=True)

SECTIONS: Final = (
    *(RACE, PROFILE, ATTRIBUTES, COUNTERS, DEFENCES, SKILLS, PERKS, BONUSES, BANDS, WEAPONS, FAULTS, READY),
    *(KNACKS, SPELLS, PIPBUCK, FRIENDS, CONDITIONS, WOUNDS, LOST, kit.INVENTORY, kit.NOTES),
)


def race_of(character: Character) -> str:
    """Empty for an NPC that has none."""
    return next(iter(character.entries(RACE)), "")


def virtue_of(character: Character) -> str:
    return spelling(character.text(PROFILE, "virtue"))


def caster_of(character: Character) -> str:
    return ATTRIBUTES.spellings.get(spelling(character.text(PROFILE, "caster")), "")


def luck_of(character: Character) -> int:
    """An NPC with none has the rulebook's typical bands, which are those of Luck 5."""
    return character.number(ATTRIBUTES, "luck", 5)


def spent_attributes(character: Character) -> list[str]:
    """Those at 0 that leave it helpless, which is any but Luck."""
    return [name for name, value in character.entries(ATTRIBUTES).items() if value == 0 and name != "luck"]


def is_unconscious(character: Character) -> bool:
    return character.has(CONDITIONS, ASLEEP) or character.has(CONDITIONS, KNOCKED_OUT)


def entry_called(character: Character, section: Section, written: str) -> str:
    """The entry's name as the sheet spells it; empty if it has none such."""
    return proper_name(written, character.entries(section)) or ""
