"""The sections of a sheet, and the plain facts that are read from them."""

from dataclasses import replace
from typing import Final

from referee.kits.tabletop import sheet as kit
from referee.kits.tabletop.api import Character, Rulebook, Section, proper_name, spelling

EARTH, PEGASUS, UNICORN = "earth pony", "pegasus", "unicorn"
AP, MANA, FRIENDSHIP = POOLS = "ap", "mana", "friendship"
DERP: Final = "derp"

PRONE, CROUCHING, IMMOBILE, MOVING, RATTLED = "prone", "crouching", "immobile", "on the move", "rattled"
ASLEEP, RESTING, IN_SATS, RECHARGING, KNOCKED_OUT = "asleep", "resting", "in sats", "recharging", "knocked out"
PASSING: Final = ("winded", "dazed", "stunned", "nauseated", KNOCKED_OUT)
SATS, SATS_ENTRY = "sats", "sats entry"

RULEBOOK = Rulebook(__file__)
RACE, PROFILE, ATTRIBUTES, DEFENCES, SKILLS = RULEBOOK.sections("race profile attributes defences skills")
PERKS, BONUSES, BANDS, WEAPONS, FAULTS = RULEBOOK.sections("perks bonuses bands weapons faults")
READY, KNACKS, SPELLS, PIPBUCK, FRIENDS = RULEBOOK.sections("ready knacks spells pipbuck friends")
CONDITIONS, WOUNDS, LOST = RULEBOOK.sections("conditions wounds lost")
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
