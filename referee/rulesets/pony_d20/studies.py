"""How many skills, languages, maneuvers and spells a hero may know, and how that follows the scores."""

from referee.kits.tabletop.api import Character, Play, Refusal
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.modifiers import modifier_of
from referee.rulesets.pony_d20.sections import Study

ALLOWANCES = {s.SKILL_STUDY.kind: s.SKILL_ALLOWANCE, s.LANGUAGE_STUDY.kind: s.LANGUAGE_ALLOWANCE}


def known(character: Character, study: Study) -> int:
    """An extra use of a maneuver or spell fills a slot, as a new one does."""
    return sum(map(int, character.entries(study.section).values()))


def free(character: Character, study: Study) -> int:
    """Below 0 if some must be given up."""
    return max(character.number(s.SLOTS, study.slots), 0) - known(character, study)


def first_slots(hero: Character, study: Study) -> int:
    """With no allowance on the sheet, its skills or languages are as many as it lists, on the GM's word."""
    if study.feat:
        return _copies(hero, study) * _of_a_new_copy(hero, study)
    if not hero.has(s.CLASS_DATA, allowance := ALLOWANCES[study.kind]):
        return known(hero, study)
    return max(hero.number(s.CLASS_DATA, allowance) + modifier_of(hero, study.ability), 1)


def follow(play: Play, before: Character, reason: str) -> None:
    """Move each count with its modifier, feat and allowance, unless the GM has just written it."""
    hero = play.board.characters[before.name]
    for study in s.STUDIES:
        if hero.number(s.SLOTS, study.slots) != before.number(s.SLOTS, study.slots):
            continue
        slots = _slots_after(before, hero, study)
        if known(hero, study) > known(before, study):  # the GM's gift brings its slot with it
            slots = max(slots, known(hero, study) + min(free(before, study), 0))
        play.change(e.StudySlotsChanged, hero.name, s.SLOTS, study.slots, slots or None, reason)


def tell_choices(play: Play, name: str, before: Character | None = None) -> None:
    hero = play.board.characters[name]
    for study in () if hero.is_npc else s.STUDIES:
        if (left := free(hero, study)) and (before is None or left != free(before, study)):
            play.turn.emit(e.StudyChoicesDue(name, study.kind, left), hero.readers)


def require_settled(character: Character, *studies: Study) -> None:
    for study in () if character.is_npc else studies:
        if (left := free(character, study)) < 0:
            raise Refusal("must-give-up", character=character.name, kind=study.kind, count=-left)


def _slots_after(before: Character, hero: Character, study: Study) -> int:
    slots = before.number(s.SLOTS, study.slots)
    shift = modifier_of(hero, study.ability) - modifier_of(before, study.ability)
    if study.feat:
        had, has = _copies(before, study), _copies(hero, study)
        return 0 if had and not has else slots + had * shift + (has - had) * _of_a_new_copy(hero, study)
    allowance = ALLOWANCES[study.kind]
    if not hero.has(s.CLASS_DATA, allowance):
        return slots + shift
    if not before.has(s.CLASS_DATA, allowance):
        return first_slots(hero, study)
    return slots + shift + hero.number(s.CLASS_DATA, allowance) - before.number(s.CLASS_DATA, allowance)


def _copies(hero: Character, study: Study) -> int:
    return hero.number(s.FEATS, study.feat)


def _of_a_new_copy(hero: Character, study: Study) -> int:
    return max(1 + modifier_of(hero, study.ability), 1)
