"""Checks a new character against the rules, and fills in what follows from its choices."""

import re

from msgspec.structs import replace

from referee.kits.tabletop.api import (
    COUNTERS,
    HP,
    MAX_HP,
    XP,
    Character,
    Faults,
    Play,
    Refusal,
    Section,
    Value,
    spelling,
)
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import formulas, lists, studies, validity
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import CON, INT, SIX, HouseRules, look_up
from referee.rulesets.pony_d20.modifiers import level_of, modifier_of
from referee.rulesets.pony_d20.scene import rules_of
from referee.rulesets.pony_d20.weapons import read_die

_CRYSTAL = re.compile(r"(the )?crystal( pony| kingdom\b.*)?")
_GMS_TO_GIVE = (s.PROGRESS, s.GROWTH, COUNTERS, s.BONUSES, s.SLOTS, s.CONDITIONS)


def create(play: Play, draft: Character) -> Character:
    rules = rules_of(play.board)
    with Faults() as faults:
        with faults.noted():
            for section, name, proper in validity.respellings(draft):
                draft = draft.with_entry(section.key, name, proper)
        draft = _with_proper_names(play, draft, faults)
        if not play.is_gm:
            _check_nothing_is_the_gms(rules, draft, faults)
        with faults.noted():
            draft = _npc(rules, draft) if draft.is_npc else _hero(play, rules, draft, faults)
        validity.check(draft)
        if not faults.found:  # or else they may not have been worked out
            validity.check_hit_points(draft)
    return draft


def created(play: Play, character: Character) -> None:
    if character.is_npc:
        return
    rules = rules_of(play.board)
    bought = [character.number(s.ABILITIES, name) - _added(character, name) for name in SIX]
    if (spent := _price(bought)) < rules.point_budget and sorted(bought) != formulas.STANDARD_PACKAGE:
        play.tell(e.BudgetUnderspent(character.name, spent, rules.point_budget))
    studies.tell_choices(play, character.name)


def _npc(rules: HouseRules, draft: Character) -> Character:
    """Its scores stand as they are written."""
    if draft.entries(s.ADJUSTMENTS) or draft.entries(s.GROWTH):
        raise Refusal("npc-scores-are-final")
    return _with_class(rules, draft)


def _hero(play: Play, rules: HouseRules, draft: Character, faults: Faults) -> Character:
    hero = worked_out(rules, draft, faults)
    if rules.classes and not play.is_gm and not lists.class_of(rules, hero):
        return hero  # its hit die will come with its class, which has been asked for
    return _with_hit_points(play, rules, hero)


def worked_out(rules: HouseRules, draft: Character, faults: Faults) -> Character:
    """All of a hero but the hit points, as far as it can be had in spite of any faults."""
    hero = _with_usual(draft, s.PROGRESS, s.LEVEL, 1)
    if not 1 <= level_of(hero) <= rules.max_level:
        faults.add("bad-level", most=rules.max_level)
        hero = hero.with_entry(s.PROGRESS.key, s.LEVEL, 1)
    _check_purchase(rules, hero, faults)
    with faults.noted():
        _check_growth(hero)
    hero = _with_scores(rules, hero, faults)
    hero = _with_usual(hero, s.PROFILE, s.ALIGNMENT, "harmonic")
    hero = _with_usual(hero, s.PROGRESS, s.POINTS, _first_points(rules, hero))
    hero = _with_class(rules, hero)
    with faults.noted():
        hero = _with_xp(rules, hero)
    return _with_slots(hero, faults)


def _with_usual(character: Character, section: Section, name: str, value: Value | None) -> Character:
    return (
        character if value is None or character.has(section, name) else character.with_entry(section.key, name, value)
    )


def _with_proper_names(play: Play, draft: Character, faults: Faults) -> Character:
    rules = rules_of(play.board)
    for name, listed in ((s.SPECIES, rules.species), (s.CLASS, rules.classes)):
        if draft.has(s.PROFILE, name):
            with faults.noted():
                proper = lists.chosen(play, draft.text(s.PROFILE, name), listed, name)
                draft = draft.with_entry(s.PROFILE.key, name, proper)
        elif listed and not play.is_gm:
            faults.add("choose-one", what=name, options=", ".join(listed))
    perks = {
        section.key: {_perk_called(play, section, name, faults): value for name, value in entries.items()}
        for section in (s.FEATS, *s.POWERS)
        if (entries := draft.entries(section))
    }
    return replace(draft, sheet=draft.sheet | perks)


def _perk_called(play: Play, section: Section, name: str, faults: Faults) -> str:
    with faults.noted():
        return lists.chosen_perk(play, section, name)
    return name


def _check_nothing_is_the_gms(rules: HouseRules, draft: Character, faults: Faults) -> None:
    """A player writes class data and the like only where the game file has none, and it stays on the sheet."""
    for name in draft.entries(s.TOTALS):
        faults.add("worked-out", entry=name)
    given = [(section, name, value) for section in _GMS_TO_GIVE for name, value in draft.entries(section).items()]
    for section, name, value in given:
        if (name, value) not in ((s.LEVEL, 1), (XP, 0)):
            faults.add("gms-to-give", entry=f"{section.word} {name}" if section in (s.GROWTH, s.BONUSES) else name)
    of_class = [name for name in draft.entries(s.CLASS_DATA) if name != s.LANGUAGE_ALLOWANCE]
    of_class += [s.HIT_DIE] * draft.has(s.PROFILE, s.HIT_DIE)
    of_species = [f"{s.ADJUSTMENTS.word} {name}" for name in draft.entries(s.ADJUSTMENTS)]
    of_species += [s.LANGUAGE_ALLOWANCE] * draft.has(s.CLASS_DATA, s.LANGUAGE_ALLOWANCE)
    for listed, names in ((rules.classes, of_class), (rules.species, of_species)):
        for name in names if listed else ():
            faults.add("set-by-the-list", entry=name)
    if rules.weapons and draft.entries(s.WEAPONS):
        faults.add("weapons-are-listed", options=", ".join(rules.weapons))


# Ability scores


def _price(scores: list[int]) -> int:
    return sum(formulas.PRICES[score] for score in scores)


def _added(hero: Character, ability: str) -> int:
    return hero.number(s.ADJUSTMENTS, ability) + hero.number(s.GROWTH, ability)


def _check_purchase(rules: HouseRules, hero: Character, faults: Faults) -> None:
    if missing := [name for name in SIX if not hero.has(s.ABILITIES, name)]:
        faults.add("scores-missing", names=", ".join(missing))
    scores = []
    for name in (each for each in SIX if each not in missing):
        if (score := hero.number(s.ABILITIES, name)) in formulas.PRICES:
            scores.append(score)
        else:
            faults.add("score-not-for-sale", ability=name, score=score)
    if _price(scores) > rules.point_budget and sorted(scores) != formulas.STANDARD_PACKAGE:
        prices = ", ".join(f"{score} ({formulas.PRICES[score]})" for score in scores)
        faults.add("over-budget", spent=_price(scores), budget=rules.point_budget, prices=prices)


def _check_growth(hero: Character) -> None:
    """Of one who starts above level 1."""
    times, grown = level_of(hero) // formulas.GROWTH_EVERY, [hero.number(s.GROWTH, name) for name in SIX]
    if sum(grown) != 2 * times or max(grown) > times:
        raise Refusal("wrong-growth", level=level_of(hero), due=2 * times, most=times)


def _with_scores(rules: HouseRules, hero: Character, faults: Faults) -> Character:
    if species := look_up(hero.text(s.PROFILE, s.SPECIES), rules.species):
        hero = _with_usual(hero, s.CLASS_DATA, s.LANGUAGE_ALLOWANCE, species.languages)
        for name, amount in species.adjustments.items():
            hero = _with_usual(hero, s.ADJUSTMENTS, name, amount)
    for name in [each for each in SIX if hero.has(s.ABILITIES, each)]:
        score = hero.number(s.ABILITIES, name) + _added(hero, name)
        if score < (least := formulas.SENTIENT if name == INT else 0):
            faults.add("score-too-low", ability=name, score=score, least=least)
        hero = hero.with_entry(s.ABILITIES.key, name, score)
    return hero


# All that follows from level, class and species


def _first_points(rules: HouseRules, hero: Character) -> int:
    if level_of(hero) > 1:
        return formulas.refill(level_of(hero))
    is_crystal = any(_CRYSTAL.fullmatch(spelling(hero.text(s.PROFILE, each))) for each in (s.SPECIES, s.HOMELAND))
    points = rules.crystal_points if is_crystal else rules.starting_points
    if (species := look_up(hero.text(s.PROFILE, s.SPECIES), rules.species)) and species.points is not None:
        points = species.points
    for section in (s.FEATS, *s.POWERS):
        for name, copies in hero.entries(section).items():
            if perk := look_up(name, lists.perks(rules, section)):
                points += perk.points * int(copies)
    return max(points, 0)


def _with_class(rules: HouseRules, character: Character) -> Character:
    if hero_class := lists.class_of(rules, character):
        for entry in lists.class_entries(hero_class, level_of(character)):
            character = _with_usual(character, *entry)
    return character


def _with_xp(rules: HouseRules, hero: Character) -> Character:
    needed = formulas.xp_for(rules, level_of(hero))
    if hero.number(COUNTERS, XP, needed) < needed:
        raise Refusal(
            "xp-short", character=hero.name, level=level_of(hero), needed=needed, xp=hero.number(COUNTERS, XP)
        )
    return _with_usual(hero, COUNTERS, XP, needed)


def _with_slots(hero: Character, faults: Faults) -> Character:
    for study in s.STUDIES:
        hero = _with_usual(hero, s.SLOTS, study.slots, studies.first_slots(hero, study) or None)
        if (left := studies.free(hero, study)) < 0:
            known = studies.known(hero, study)
            faults.add("too-many-known", kind=study.kind, known=known, most=known + left, feat=study.feat)
    return hero


def _with_hit_points(play: Play, rules: HouseRules, hero: Character) -> Character:
    """The GM may give them. Otherwise, each level above the first is rolled."""
    if not (die := hero.text(s.PROFILE, s.HIT_DIE)):
        raise Refusal("no-hit-die", character=hero.name)
    if hero.has(COUNTERS, MAX_HP) or read_die(die) is None:  # a bad die has been noted
        return hero
    hero = _with_usual(hero, s.CLASS_DATA, s.STARTING_HP, rules.starting_hp.get(die))
    if not hero.has(s.CLASS_DATA, s.STARTING_HP):
        raise Refusal("no-starting-hp", die=die)
    con = modifier_of(hero, CON)
    full = formulas.hp_gained(hero.number(s.CLASS_DATA, s.STARTING_HP), con)
    for level in range(2, level_of(hero) + 1):
        roll = play.as_character(hero.name).draw(f"1{die}", f"level {level}")
        play.tell(e.HitDieRolled(hero.name, roll, level))
        full += formulas.hp_gained(roll.total, con)
    return hero.with_entry(COUNTERS.key, HP, full).with_entry(COUNTERS.key, MAX_HP, full)
