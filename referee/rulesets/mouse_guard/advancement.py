"""Passes and failures, and the ranks and new skills that they bring (M10)."""

from referee.kits.tabletop.api import Play, Section
from referee.kits.tabletop.sheet import MAX_ENTRIES
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import nature
from referee.rulesets.mouse_guard import sheet as s

OPENS_AT = 2
_TOP = {s.NATURE: s.SETTLED, s.RESOURCES: s.MAX_RATING, s.CIRCLES: s.MAX_RATING}


def count(play: Play, who: str, skill: str, *, passed: bool) -> None:
    if home := s.home_of(play.board.characters[who], skill):
        _practise(play, who, *home, passed=passed)
    else:
        _mark(play, who, s.LEARNING, skill, play.board.characters[who].number(s.ABILITIES, s.NATURE))
        open_skills(play, who)


def open_skills(play: Play, who: str) -> None:
    """Each that has been tried as many times as Nature's rank, while there is room."""
    for name, tests in play.board.characters[who].entries(s.LEARNING).items():
        mouse = play.board.characters[who]
        if int(tests) < mouse.number(s.ABILITIES, s.NATURE) or s.home_of(mouse, name):
            continue
        if len(mouse.entries(s.SKILLS)) >= s.MAX_SKILLS:
            play.turn.emit(e.NoRoomForSkill(who, name), mouse.readers)
        else:
            play.change(e.MouseSkillOpened, who, s.SKILLS, name, OPENS_AT)
            play.change(e.TallyWiped, who, s.LEARNING, name, None)


def wipe(play: Play, who: str, name: str) -> None:
    for section in (s.PASSES, s.FAILURES):
        play.change(e.TallyWiped, who, section, s.key_of(play.board.characters[who], section, name) or name, None)


def _practise(play: Play, who: str, section: Section, name: str, *, passed: bool) -> None:
    rank = play.board.characters[who].number(section, name)
    if rank >= _TOP.get(name, s.TOP_RANK):
        return
    needed = {s.PASSES.key: max(rank, 1), s.FAILURES.key: rank - 1}  # rank 0 still takes a pass
    tally = s.PASSES if passed else s.FAILURES
    _mark(play, who, tally, name, needed[tally.key])
    mouse = play.board.characters[who]
    if all(mouse.number(each, s.key_of(mouse, each, name)) >= needed[each.key] for each in (s.PASSES, s.FAILURES)):
        play.add(e.MouseAdvanced, who, section, name, 1)
        wipe(play, who, name)
        if name == s.NATURE:
            nature.take_stock(play, who, name)


def _mark(play: Play, who: str, tally: Section, name: str, needed: int) -> None:
    """Marks past those that are needed would count for nothing, and are not kept."""
    mouse = play.board.characters[who]
    key = s.key_of(mouse, tally, name) or name
    if mouse.number(tally, key) < needed and (mouse.has(tally, key) or len(mouse.entries(tally)) < MAX_ENTRIES):
        play.add(e.TallyMarked, who, tally, key, 1, str(needed))
