"""Checks a player's mouse against the rules, when it is made and whenever the GM writes on it (M2, M9, M10)."""

from referee.kits.tabletop.api import Character, Play, Refusal, Sheet
from referee.rulesets.mouse_guard import nature
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import house


def create(play: Play, draft: Character) -> Sheet:
    if draft.is_npc:
        return draft.sheet
    _check(draft)
    _require_rank(s.NATURE, draft.number(s.ABILITIES, s.NATURE), s.TOP_RANK)
    if not s.current_nature(draft):
        raise Refusal("all-taxed")
    rules = house(play.board)
    start = {s.FATE: rules.starting_fate, s.PERSONA: rules.starting_persona, s.CHECKS: 0}
    if not play.is_gm:
        _require_nothing_earned(draft, start)
    return {**draft.sheet, s.POINTS.key: {**start, **draft.entries(s.POINTS)}}


def entry_set(play: Play, before: Character) -> None:
    after = play.board.characters[before.name]
    if not after.is_npc:
        _check(after)
        _require_rank(s.NATURE, after.number(s.ABILITIES, s.NATURE), s.SETTLED, least=0)
        if any(before.entries(each) != after.entries(each) for each in (s.ABILITIES, s.POINTS)):
            nature.take_stock(play, after.name, s.NATURE)


def _check(mouse: Character) -> None:
    if missing := [name for name in s.ABILITIES.names if not mouse.has(s.ABILITIES, name)]:
        raise Refusal("abilities-missing", names=", ".join(missing))
    for name in (s.WILL, s.HEALTH):
        _require_rank(name, mouse.number(s.ABILITIES, name), s.TOP_RANK)
    for section in (s.SKILLS, s.WISES):
        for name in mouse.entries(section):
            _require_rank(name, mouse.number(section, name), s.TOP_RANK)
            if s.home_of(mouse, name) != (section, name):
                raise Refusal("given-twice", entry=name)
    if len(mouse.entries(s.SKILLS)) > s.MAX_SKILLS:
        raise Refusal("too-many-skills", most=s.MAX_SKILLS)
    if mouse.number(s.BUILD, s.SIZE):
        raise Refusal("mouse-sized")


def _require_rank(name: str, rank: int, most: int, least: int = 1) -> None:
    if not least <= rank <= most:
        raise Refusal("bad-rank", entry=name, rank=rank, least=least, most=most)


def _require_nothing_earned(draft: Character, start: dict[str, int]) -> None:
    for name, most in start.items():
        if draft.number(s.POINTS, name) > most:
            raise Refusal("not-yet-earned", entry=name, most=most)
    for section in s.COUNTED:
        if draft.entries(section):
            raise Refusal("gms-to-set", entry=section.key)
