"""What holds for every sheet, however it came to be written."""

from collections.abc import Iterator

from referee.kits.tabletop.api import COUNTERS, HP, MAX_HP, Character, Faults, Refusal, Section, proper_name
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import CHA, INT, SIX, WIS, HouseRules
from referee.rulesets.pony_d20.modifiers import level_of
from referee.rulesets.pony_d20.weapons import read_die, read_weapon

_OF_EVERY_CREATURE = ((s.ABILITIES, WIS), (s.ABILITIES, CHA))
_OF_EVERY_HERO = (
    *((s.ABILITIES, name) for name in SIX),
    *((s.PROGRESS, s.LEVEL), (s.PROGRESS, s.POINTS), (s.PROFILE, s.ALIGNMENT), (s.PROFILE, s.HIT_DIE)),
    *((COUNTERS, HP), (COUNTERS, MAX_HP)),
)


def respellings(character: Character) -> Iterator[tuple[Section, str, str]]:
    """Each entry of text that the rules read, as they spell it. One that they cannot read is refused."""
    readers = [(s.PROFILE, s.ALIGNMENT, side_named), (s.PROFILE, s.HIT_DIE, _die_named)]
    readers += [(s.TAGS, name, side_named) for name in character.entries(s.TAGS)]
    with Faults() as faults:
        for section, name, read in readers:
            if character.has(section, name):
                with faults.noted():
                    yield section, name, read(character.text(section, name))


def _die_named(written: str) -> str:
    if (sides := read_die(written)) is None:
        raise Refusal("bad-hit-die", written=written)
    return f"d{sides}"


def check(character: Character, before: Character | None = None) -> None:
    with Faults() as faults:
        _find_faults(character, before, faults)


def _find_faults(character: Character, before: Character | None, faults: Faults) -> None:
    for name, text in character.entries(s.WEAPONS).items():
        if read_weapon(str(text)) is None:
            faults.add("bad-weapon", weapon=name)
    for name in character.entries(s.TAGS):
        is_new = before is None or not before.has(s.TAGS, name)
        if is_new and not any(proper_name(name, character.entries(each)) for each in s.POWERS):
            faults.add("tag-of-nothing", written=name)
    if character.number(s.ABILITIES, INT, 1) < 1:
        faults.add("no-mind")
    for section, name in _OF_EVERY_CREATURE if character.is_npc else _OF_EVERY_HERO:
        if before and before.has(section, name) and not character.has(section, name):
            faults.add("cannot-be-without", character=character.name, entry=name)
    if character.has(s.PROGRESS, s.POINTS) and not character.has(s.PROFILE, s.ALIGNMENT):
        faults.add("points-need-a-side")


def check_level(rules: HouseRules, hero: Character) -> None:
    if not 1 <= level_of(hero) <= rules.max_level:
        raise Refusal("bad-level", most=rules.max_level)


def check_hit_points(character: Character) -> None:
    held = character.number(COUNTERS, HP)
    most = character.number(COUNTERS, MAX_HP, held)
    if not 0 <= held <= most:
        raise Refusal("hp-out-of-range", most=most)
    if not character.is_npc and most < level_of(character):
        raise Refusal("hp-below-level")


def side_named(written: str) -> str:
    if written.lower() not in s.SIDES:
        raise Refusal("bad-side", written=written)
    return s.SIDES[written.lower()]
