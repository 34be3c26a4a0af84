"""When one entry of a sheet changes, all that rests on it follows at once."""

from referee.kits.tabletop.api import COUNTERS, HP, MAX_HP, XP, Character, Play
from referee.kits.tabletop.events import EntrySet
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import formulas, lists, studies, validity
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import CON, SIX, look_up
from referee.rulesets.pony_d20.modifiers import level_of, modifier_of
from referee.rulesets.pony_d20.scene import rules_of


def entry_set(play: Play, before: Character, reason: str) -> None:
    """An entry that the GM wrote in the same command stands as it was written."""
    who = before.name
    for section, name, proper in validity.respellings(play.board.characters[who]):
        play.change(EntrySet, who, section, name, proper)
    for name in play.board.characters[who].entries(s.FEATS):
        if not before.has(s.FEATS, name):
            lists.chosen_perk(play, s.FEATS, name)
    _follow_class(play, before, reason)
    if not before.is_npc:
        _follow_species(play, before, reason)
    _follow_adjustments(play, before, reason)
    validity.check(play.board.characters[who], before)
    if not before.is_npc:
        validity.check_level(rules_of(play.board), play.board.characters[who])
    follow_scores(play, before, reason)
    _follow_maximum(play, before, reason)
    validity.check_hit_points(play.board.characters[who])
    studies.tell_choices(play, who, before)
    offer_level(play, before)


def follow_scores(play: Play, before: Character, reason: str) -> None:
    _follow_constitution(play, before, reason)
    if not before.is_npc:
        studies.follow(play, before, reason)


def offer_level(play: Play, before: Character) -> None:
    """When XP has just reached the total of a level not yet taken."""
    hero = play.board.characters[before.name]
    had, has = (formulas.level_earned(rules_of(play.board), each.number(COUNTERS, XP)) for each in (before, hero))
    if not hero.is_npc and has > max(had, level_of(hero)):
        play.turn.emit(e.HeroLevelOffered(hero.name, has), hero.readers)


def _follow_class(play: Play, before: Character, reason: str) -> None:
    now = play.board.characters[before.name]
    if (hero_class := lists.class_of(rules_of(play.board), now)) is None:
        return
    is_new = hero_class is not lists.class_of(rules_of(play.board), before)
    for section, name, value in lists.class_entries(hero_class, level_of(now)):
        is_due = is_new or (name == s.BASE_ATTACK and level_of(now) != level_of(before))
        if is_due and now.entries(section).get(name) == before.entries(section).get(name):
            play.change(e.ClassDataChanged, now.name, section, name, value, reason)


def _follow_species(play: Play, before: Character, reason: str) -> None:
    now = play.board.characters[before.name]
    old, new = (look_up(each.text(s.PROFILE, s.SPECIES), rules_of(play.board).species) for each in (before, now))
    if new is None or new is old:
        return
    entries = [(s.ADJUSTMENTS, name, new.adjustments.get(name)) for name in SIX]
    for section, name, value in (*entries, (s.CLASS_DATA, s.LANGUAGE_ALLOWANCE, new.languages)):
        if now.entries(section).get(name) == before.entries(section).get(name):
            play.change(e.SpeciesDataChanged, now.name, section, name, value, reason)


def _follow_adjustments(play: Play, before: Character, reason: str) -> None:
    now = play.board.characters[before.name]
    for name in SIX:
        shift = sum(now.number(each, name) - before.number(each, name) for each in (s.ADJUSTMENTS, s.GROWTH))
        score = now.number(s.ABILITIES, name, 10)
        if shift and score == before.number(s.ABILITIES, name, 10):
            play.change(e.AbilityScoreAdjusted, now.name, s.ABILITIES, name, score + shift, reason)


def _follow_constitution(play: Play, before: Character, reason: str) -> None:
    now = play.board.characters[before.name]
    shift = (modifier_of(now, CON) - modifier_of(before, CON)) * level_of(now)
    most, held = now.number(COUNTERS, MAX_HP), now.number(COUNTERS, HP)
    if not shift or not now.has(COUNTERS, MAX_HP) or most != before.number(COUNTERS, MAX_HP):
        return
    most = max(most + shift, level_of(now))
    play.change(e.HitPointsShifted, now.name, COUNTERS, MAX_HP, most, reason)
    if held == before.number(COUNTERS, HP):
        play.change(e.HitPointsShifted, now.name, COUNTERS, HP, min(max(held + shift, 0), most), reason)


def _follow_maximum(play: Play, before: Character, reason: str) -> None:
    """A lower maximum takes the hit points down with it, and a first one fills them."""
    now = play.board.characters[before.name]
    if now.has(COUNTERS, MAX_HP) and now.entries(COUNTERS).get(HP) == before.entries(COUNTERS).get(HP):
        most = now.number(COUNTERS, MAX_HP)
        play.change(EntrySet, now.name, COUNTERS, HP, min(now.number(COUNTERS, HP, most), most), reason)
