"""The parts of a sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final, NamedTuple

from referee.kits.tabletop.api import Section, spelling
from referee.kits.tabletop.sheet import COUNTERS, INVENTORY, NOTES
from referee.rulesets.pony_d20.house import ABILITY_NAMES, CHA, DEFENSES, DEX, INT, MAX_LEVEL, RULEBOOK, SIX, Side

SPECIES, CLASS, HIT_DIE, ALIGNMENT, HOMELAND = "species", "class", "hit die", "alignment", "homeland"
LEVEL, POINTS = "level", "points"
BASE_ATTACK, STARTING_HP = "base attack", "starting hp"
SKILL_ALLOWANCE, LANGUAGE_ALLOWANCE = "skill allowance", "language allowance"
ARMOR, ATTACK, DAMAGE, SURPRISED = "armor", "attack", "damage", "surprised"

SIDES: Final[dict[str, Side]] = {
    "harmonic": "harmonic",
    "harmony": "harmonic",
    "discordic": "discordic",
    "discord": "discordic",
}
DEFENSE_NAMES: Final = {
    f"{name}{ending}": defense
    for defense, short in zip(DEFENSES, ("ref", "fort", "will"), strict=True)
    for name in (defense, short)
    for ending in ("", " defense", " defence")
}

PROFILE, PROGRESS, CLASS_DATA = RULEBOOK.sections("profile progress class_data")
WEAPONS, TALENTS, TAGS, LANGUAGES = RULEBOOK.sections("weapons talents tags languages")
CONDITIONS, SPELLS, TRAINED, FOCUS = RULEBOOK.sections("conditions spells trained focus")
COMBAT, FLIGHT, SOCIAL = RULEBOOK.sections("combat_maneuvers flight_maneuvers social_maneuvers")
ABILITIES = Section("abilities", "ability", names=SIX, aliases=ABILITY_NAMES, least=0)
ADJUSTMENTS = Section("adjustments", "adjust", names=SIX, aliases=ABILITY_NAMES, least=-20, most=20)
GROWTH = Section("growth", "growth", names=SIX, aliases=ABILITY_NAMES, least=0, most=MAX_LEVEL, usual=1)
EQUIPMENT = Section(
    "equipment", "equipment", names=(ARMOR, *DEFENSES), aliases={"armour": ARMOR, **DEFENSE_NAMES}, least=-99, most=99
)

# These two, TRAINED and FOCUS take their names from the campaign's skills. See `all_sections`.
TOTALS = Section("totals", "total", names=(*DEFENSES, ATTACK), aliases=DEFENSE_NAMES, least=-999, most=999)
BONUSES = Section("bonuses", "bonus", names=(*DEFENSES, ATTACK, DAMAGE), aliases=DEFENSE_NAMES, least=-999, most=999)
OF_SKILLS: Final = (TOTALS, BONUSES, TRAINED, FOCUS)


class Study(NamedTuple):
    """Something of which a hero knows only so many: one for each slot."""

    kind: str
    section: Section
    ability: str
    feat: str = ""  # each copy of it gives slots

    @property
    def slots(self) -> str:
        return f"{self.kind} slots"


SKILL_STUDY, LANGUAGE_STUDY = Study("skill", TRAINED, INT), Study("language", LANGUAGES, INT)
TRAININGS: Final = (
    Study("combat", COMBAT, DEX, "combat training"),
    Study("flight", FLIGHT, DEX, "flight training"),
    Study("social", SOCIAL, CHA, "social training"),
    Study("spell", SPELLS, INT, "spell training"),
)
STUDIES: Final = (SKILL_STUDY, LANGUAGE_STUDY, *TRAININGS)
POWERS: Final = (TALENTS, COMBAT, FLIGHT, SOCIAL, SPELLS)  # what a point can activate

FEATS = Section(
    "feats", "feat", names=tuple(each.feat for each in TRAININGS), takes_any=True, least=1, most=99, usual=1
)
# A count may pass below 0, so that losing a modifier and regaining it gains nothing.
SLOTS = Section("slots", "slots", names=tuple(each.slots for each in STUDIES))


def all_sections(skills: Iterable[str]) -> tuple[Section, ...]:
    """With no word before it, "reflex 14" or "stealth 8" is a total, as in a monster's stat block."""
    totals, bonuses, trained, focus = (replace(each, names=(*each.names, *skills)) for each in OF_SKILLS)
    return (
        *(PROFILE, PROGRESS, ABILITIES, ADJUSTMENTS, GROWTH, COUNTERS, CONDITIONS, CLASS_DATA),
        *(totals, trained, focus, EQUIPMENT, bonuses, WEAPONS, FEATS, *POWERS, TAGS, LANGUAGES, SLOTS),
        *(INVENTORY, NOTES),
    )


def is_free_for_a_skill(name: str, skills: Mapping[str, str]) -> bool:
    """A skill's name must not be read as anything else on a sheet."""
    taken = (each for section in all_sections(skills) for each in (section.word, section.key, *section.spellings))
    return name[:1].isalpha() and not set(name) & set(",:=/{}") and spelling(name) not in map(spelling, taken)
