"""Checks a player's mouse against the rules, when it is made and whenever the GM writes on it (M2, M9, M10)."""

from referee.kits.tabletop.api import Character, Faults, Play, Section, Sheet
from referee.rulesets.mouse_guard import nature
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import house


def create(play: Play, draft: Character) -> Sheet:
    if draft.is_npc:
        return draft.sheet
    rules = house(play.board)
    start = {s.FATE: rules.starting_fate, s.PERSONA: rules.starting_persona, s.CHECKS: 0}
    with Faults() as faults:
        _check(draft, faults)
        _check_rank(draft, s.ABILITIES, s.NATURE, faults)
        if draft.number(s.ABILITIES, s.NATURE) and not s.current_nature(draft):
            faults.add("all-taxed")
        if not play.is_gm:
            _check_nothing_earned(draft, start, faults)
    return {**draft.sheet, s.POINTS.key: {**start, **draft.entries(s.POINTS)}}


def entry_set(play: Play, before: Character) -> None:
    after = play.board.characters[before.name]
    if not after.is_npc:
        with Faults() as faults:
            _check(after, faults)
            _check_rank(after, s.ABILITIES, s.NATURE, faults, least=0, most=s.SETTLED)
        if any(before.entries(each) != after.entries(each) for each in (s.ABILITIES, s.POINTS)):
            nature.take_stock(play, after.name, s.NATURE)


def _check(mouse: Character, faults: Faults) -> None:
    if missing := [name for name in s.ABILITIES.names if not mouse.has(s.ABILITIES, name)]:
        faults.add("abilities-missing", names=", ".join(missing))
    for name in (s.WILL, s.HEALTH):
        _check_rank(mouse, s.ABILITIES, name, faults)
    for section in (s.SKILLS, s.WISES):
        for name in mouse.entries(section):
            _check_rank(mouse, section, name, faults)
            if s.home_of(mouse, name) != (section, name):
                faults.add("given-twice", entry=name)
    if len(mouse.entries(s.SKILLS)) > s.MAX_SKILLS:
        faults.add("too-many-skills", most=s.MAX_SKILLS)
    if mouse.number(s.BUILD, s.SIZE):
        faults.add("mouse-sized")


def _check_rank(
    mouse: Character, section: Section, name: str, faults: Faults, least: int = 1, most: int = s.TOP_RANK
) -> None:
    if mouse.has(section, name) and not least <= (rank := mouse.number(section, name)) <= most:
        faults.add("bad-rank", entry=name, rank=rank, least=least, most=most)


def _check_nothing_earned(draft: Character, start: dict[str, int], faults: Faults) -> None:
    for name, most in start.items():
        if draft.number(s.POINTS, name) > most:
            faults.add("not-yet-earned", entry=name, most=most)
    for section in s.COUNTED:
        if draft.entries(section):
            faults.add("gms-to-set", entry=section.key)
