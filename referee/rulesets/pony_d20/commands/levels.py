"""Taking a level, with its choices."""

from typing import NamedTuple

from referee.kits.tabletop.api import Arguments, Character, Command, GmAlerted, Play, Refusal, Section
from referee.kits.tabletop.entries import TypedEntry, name_in, read_entry
from referee.kits.tabletop.sheet import COUNTERS, HP, MAX_HP, XP
from referee.kits.tabletop.system import system_of
from referee.rulesets.pony_d20 import events as e
from referee.rulesets.pony_d20 import formulas, lists, shorthand, studies, upkeep, validity
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import ABILITY_NAMES, CON, HouseRules
from referee.rulesets.pony_d20.modifiers import level_of, modifier_of
from referee.rulesets.pony_d20.scene import rules_of

_CHOSEN = (s.FEATS.key, s.TALENTS.key, s.FOCUS.key, s.TAGS.key, s.CLASS_DATA.key)


class Choices(NamedTuple):
    abilities: list[str]
    entries: list[TypedEntry]


def level(play: Play, words: Arguments) -> None:
    words.skip("up")
    before = play.character() if _abilities(words.copy().parts()[:1]) else play.subject(words)
    play, rules, new = play.for_readers_of(before), rules_of(play.board), level_of(before) + 1
    if words.copy().word().isdecimal() and (named := words.maybe_number()) not in (None, new):
        raise Refusal("one-level-at-a-time", character=before.name, level=new, named=named or 0)
    words.skip(":")
    choices = _choices(play, words)
    _require_ready(rules, before, new, choices)

    play.change(e.HeroLevelTaken, before.name, s.PROGRESS, s.LEVEL, new)
    _roll_hit_die(play, before, new)
    if before.has(s.PROFILE, s.ALIGNMENT):
        play.change(e.AlignmentPointsRefilled, before.name, s.PROGRESS, s.POINTS, formulas.refill(new))
    if hero_class := lists.class_of(rules, before):
        gain = lists.base_attack(hero_class, new) - lists.base_attack(hero_class, new - 1)
        play.add(e.ClassDataChanged, before.name, s.CLASS_DATA, s.BASE_ATTACK, gain)

    unchosen = play.board.characters[before.name]
    for ability in choices.abilities:
        play.change(e.AbilityScoreGrew, before.name, s.ABILITIES, ability, before.number(s.ABILITIES, ability, 10) + 1)
        play.add(e.AbilityGrowthNoted, before.name, s.GROWTH, ability, 1)
    for entry in choices.entries:
        _take(play, play.board.characters[before.name], entry)
    upkeep.follow_scores(play, unchosen, "")
    _close(play, before, new, has_picks=bool(choices.entries))


def _abilities(parts: list[Arguments]) -> list[str]:
    """Those of parts such as "dex", "dex and cha" or "+1 Dex". Empty if any part is something else."""
    found = []
    for part in parts:
        part.pop(r"\+1|and|&")
        while ability := part.take(ABILITY_NAMES):
            found.append(ability)
        if part:
            return []
    return found


def _choices(play: Play, words: Arguments) -> Choices:
    abilities, others = [], []
    for part in words.parts():
        found = _abilities([part.copy()])
        abilities += found
        others += [] if found else [part.raw()]
    written = Arguments.of(", ".join(shorthand.spelled_out(play.board, Arguments.of(", ".join(others)))))
    entries = [read_entry(part, system_of(play).sections(play.board), {}) for part in written.parts()]
    for entry in entries:
        if entry.section.key not in _CHOSEN or entry.value is None:
            raise Refusal("not-a-level-choice", entry=entry.name)
    return Choices(abilities, entries)


def _require_ready(rules: HouseRules, character: Character, new: int, choices: Choices) -> None:
    """An NPC needs no XP."""
    held = character.number(COUNTERS, XP)
    if new > rules.max_level:
        raise Refusal("highest-level", character=character.name)
    if not character.is_npc and held < (needed := formulas.xp_for(rules, new)):
        raise Refusal("xp-short", character=character.name, level=new, needed=needed, xp=held)
    if not character.has(s.PROFILE, s.HIT_DIE):
        raise Refusal("no-hit-die", character=character.name)
    studies.require_settled(character, *s.STUDIES)
    if new % formulas.GROWTH_EVERY:
        if choices.abilities:
            raise Refusal("no-growth-now", level=new)
    elif not len(choices.abilities) == len(set(choices.abilities)) == 2:
        raise Refusal("choose-two-abilities", level=new)


def _roll_hit_die(play: Play, character: Character, new: int) -> None:
    roll = play.draw(f"1{character.text(s.PROFILE, s.HIT_DIE)}", "hit die")
    play.tell(e.HitDieRolled(character.name, roll, new))
    gain = formulas.hp_gained(roll.total, modifier_of(character, CON))
    most = character.number(COUNTERS, MAX_HP, character.number(COUNTERS, HP))
    play.change(e.HitPointsGrew, character.name, COUNTERS, MAX_HP, most + gain)
    play.add(e.HitPointsGrew, character.name, COUNTERS, HP, gain)


def _take(play: Play, character: Character, entry: TypedEntry) -> None:
    section, name = entry.section, name_in(entry.section, entry.name, character.entries(entry.section))
    if section == s.CLASS_DATA:
        _take_base_attack(play, character, entry)
    elif section == s.FEATS:
        play.add(
            e.StudyLearned, character.name, section, _listed(play, character, section, name), int(entry.value or 0)
        )
    elif character.has(section, name):
        raise Refusal("known-already", character=character.name, entry=name)
    elif section == s.TAGS:
        play.change(e.PowerTagged, character.name, section, name, validity.side_named(str(entry.value)))
    else:
        name = _listed(play, character, section, name) if section == s.TALENTS else name
        play.change(e.StudyLearned, character.name, section, name, True)


def _listed(play: Play, character: Character, section: Section, name: str) -> str:
    return name if character.has(section, name) else lists.chosen_perk(play, section, name)


def _take_base_attack(play: Play, character: Character, entry: TypedEntry) -> None:
    """Of a class that the game file does not list."""
    if entry.name != s.BASE_ATTACK:
        raise Refusal("not-a-level-choice", entry=entry.name)
    if lists.class_of(rules_of(play.board), character):
        raise Refusal("set-by-the-list", entry=entry.name)
    if int(entry.value or 0) <= (held := character.number(s.CLASS_DATA, s.BASE_ATTACK)):
        raise Refusal("base-attack-is-a-total", character=character.name, held=held)
    play.change(e.ClassDataChanged, character.name, *entry)


def _close(play: Play, before: Character, new: int, *, has_picks: bool) -> None:
    after = play.board.characters[before.name]
    validity.check(after, before)
    studies.tell_choices(play, after.name, before)
    earned = formulas.level_earned(rules_of(play.board), after.number(COUNTERS, XP))
    if earned > new and not after.is_npc:
        play.tell(e.HeroLevelOffered(after.name, earned))
    if has_picks and not play.is_gm:
        play.turn.emit(GmAlerted("level-choices", after.name))


COMMANDS = (Command("level", level, lists=True, aliases=("levelup",)),)
