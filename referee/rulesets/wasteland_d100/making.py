"""Checks a new character against the rules, and a sheet that the GM has changed."""

from collections.abc import Iterable
from typing import Final

from referee.kits.tabletop.api import Arguments, Board, Character, Faults, Play, Refusal, Sheet, spelling
from referee.kits.tabletop.sheet import XP, Difference, differences
from referee.rulesets.wasteland_d100 import action, bonuses, conditions, pools, targets, weapons
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.formulas import GRADES, MAGIC, SAVE_NAMES
from referee.rulesets.wasteland_d100.house import HouseRules, house
from referee.rulesets.wasteland_d100.scene import scene_of

_GMS_SECTIONS: Final = (s.BONUSES, s.BANDS, s.FRIENDS)
_GMS_COUNTERS: Final = (XP, "level", "companions", *s.POOLS, *(f"max {pool}" for pool in s.POOLS))
_PLIGHTS: Final = {section.key: section for section in (s.CONDITIONS, s.WOUNDS, s.LOST)}


def create(play: Play, draft: Character) -> Sheet:
    with Faults() as faults:
        if len(draft.entries(s.RACE)) > 1:
            faults.add("needs-race")
        if not draft.is_npc:
            for name in () if play.is_gm else _gifts(draft):
                faults.add("gms-to-give", entry=name)
            with faults.noted():
                _check_pony(play, draft)
            draft = _with_attributes(play, draft, faults)
        _check_entries(draft, differences(draft, {}))  # the pools rest on these
        for pool in s.POOLS:
            with faults.noted():
                draft = _with_pool(play, draft, pool)
    return draft.sheet


def rolls_for(board: Board, draft: Character) -> dict[str, int]:
    """The rolled attributes that it must keep to, if any. A sheet that is corrected keeps to those it was made with."""
    scene = scene_of(board)
    if draft.name in board.characters and board.characters[draft.name].sheet:
        return scene.made_with.get(draft.name, {})
    return scene.rolled.get(draft.seat, {}) if draft.seat is not None else {}


def start_of(rules: HouseRules, rolled: dict[str, int]) -> dict[str, int]:
    return rolled or dict.fromkeys(s.ATTRIBUTES.names, rules.attribute_start)


def points_to_add(rules: HouseRules, draft: Character, rolled: dict[str, int]) -> int:
    extra = (0 if rolled else rules.attribute_points) + (rules.earth_points if s.race_of(draft) == s.EARTH else 0)
    return min(extra, len(s.ATTRIBUTES.names) * rules.highest_attribute - sum(start_of(rules, rolled).values()))


def entry_set(play: Play, before: Character, reason: str) -> None:
    who = before.name
    if s.race_of(before) and len(play.board.characters[who].entries(s.RACE)) > 1:
        play.change(e.RaceReplaced, who, s.RACE, s.race_of(before), None, reason)
    character = play.board.characters[who]
    changes = differences(character, before.sheet)
    if len(character.entries(s.RACE)) > 1:
        raise Refusal("needs-race")
    if not character.is_npc:
        _check_pony(play, character)
    _check_entries(character, changes)
    for change in changes:
        if change.section == s.ATTRIBUTES.key and change.now is None and not character.is_npc:
            raise Refusal("needs-a-value", entry=change.name)
        if change.section == s.ATTRIBUTES.key and change.now == 0 and house(play.board).helplessness:
            play.tell(e.AttributeEmptied(who, change.name))
        if change.section in _PLIGHTS and change.now is None:
            conditions.clear_up(play, who, change.name, _PLIGHTS[change.section])
    if play.is_gm:
        _resize_pools(play, who, {change.name for change in changes if change.section == s.COUNTERS.key})


def _gifts(draft: Character) -> list[str]:
    given = [name for section in _GMS_SECTIONS for name in draft.entries(section)]
    starts = {XP: 0, "level": 1, s.FRIENDSHIP: 0}
    given += (
        name for name, value in draft.entries(s.COUNTERS).items() if name in _GMS_COUNTERS and value != starts.get(name)
    )
    return given


def _check_pony(play: Play, character: Character) -> None:
    if not (race := s.race_of(character)):
        raise Refusal("needs-race")
    if not house(play.board).mana:
        return
    choices = (*MAGIC[race].casters, *(["luck"] * (s.virtue_of(character) == s.DERP)))
    with Faults() as faults:
        if s.caster_of(character) not in choices:
            faults.add("bad-caster", race=race, choices=", ".join(MAGIC[race].casters))
        if character.entries(s.KNACKS if race == s.UNICORN else s.SPELLS):
            faults.add("no-knacks" if race == s.UNICORN else "no-spells")


def _with_attributes(play: Play, draft: Character, faults: Faults) -> Character:
    """A player who has rolled must use the rolls. An attribute that is left out stays as it started."""
    rules, rolled = house(play.board), rolls_for(play.board, draft)
    if not rolled and rules.attributes == "rolled":
        faults.add("roll-first")
        return draft
    start = start_of(rules, rolled)
    values = {name: draft.number(s.ATTRIBUTES, name, start[name]) for name in s.ATTRIBUTES.names}
    for name, value in values.items():
        if not rules.lowest_attribute <= value <= rules.highest_attribute:
            faults.add("attribute-range", entry=name, least=rules.lowest_attribute, most=rules.highest_attribute)
        draft = draft.with_entry(s.ATTRIBUTES.key, name, value)
    due = sum(start.values()) + points_to_add(rules, draft, rolled)
    if rolled and draft.seat is not None:
        if not _follows(rules, values, rolled) or sum(values.values()) != due:
            told = ", ".join(f"{name} {value}" for name, value in rolled.items())
            extra = rules.earth_points if s.race_of(draft) == s.EARTH else 0
            faults.add("not-as-rolled", rolled=told, extra=extra, arrange=rules.arrange_rolls)
        if draft.name not in scene_of(play.board).made_with:
            play.turn.emit(e.RolledAttributesUsed(draft.seat))
    elif sum(values.values()) != due:
        faults.add("attribute-total", total=sum(values.values()), due=due, start=rules.attribute_start)
    return draft


def _follows(rules: HouseRules, values: dict[str, int], rolled: dict[str, int]) -> bool:
    """No roll has been lowered."""
    if rules.arrange_rolls:
        return all(value >= roll for value, roll in zip(sorted(values.values()), sorted(rolled.values()), strict=True))
    return all(values[name] >= roll for name, roll in rolled.items())


def _check_entries(character: Character, changes: Iterable[Difference]) -> None:
    """A slip in what the rules will later read is refused now, while its author is looking."""
    with Faults() as faults:
        for change in changes:
            if change.section == s.CONDITIONS.key and change.name in (s.ASLEEP, s.RESTING):
                faults.add("use-sleep")
            if change.now is not None:
                with faults.noted():
                    _check_entry(character, change.section, change.name, str(change.now))


def _check_entry(character: Character, section: str, name: str, text: str) -> None:
    if section == s.BONUSES.key:
        bonuses.check(character, name)
    elif section == s.PIPBUCK.key:
        action.cost_of(character, name)
    elif section == s.WEAPONS.key and (test := Arguments.of(weapons.read(character, name).test)):
        targets.read_basis(character, test)
        test.end()
    elif section == s.KNACKS.key and text.casefold() not in GRADES:
        raise Refusal("needs-grade")
    elif section == s.SKILLS.key and spelling(name) in (*s.ATTRIBUTES.spellings, *SAVE_NAMES):
        raise Refusal("skill-name-taken", entry=name)
    elif section == s.PROFILE.key and name == "caster" and not s.caster_of(character):
        raise Refusal("unknown", what="attribute", written=text, hint="")
    elif section in (s.READY.key, s.FAULTS.key):
        weapon = text if section == s.READY.key else name
        if not s.entry_called(character, s.WEAPONS, weapon):
            raise Refusal("not-on-sheet", character=character.name, what="weapon", written=weapon, hint="")


def _with_pool(play: Play, draft: Character, pool: str) -> Character:
    """Pools start full, and friendship at 0. An NPC's own number stands for its maximum too."""
    is_given = draft.has(s.COUNTERS, pool)
    if draft.is_npc and is_given and pool != s.FRIENDSHIP and not draft.has(s.COUNTERS, f"max {pool}"):
        draft = draft.with_entry(s.COUNTERS.key, f"max {pool}", draft.number(s.COUNTERS, pool))
    if (most := pools.most(play.board, draft, pool)) is None:
        return draft
    if draft.number(s.COUNTERS, pool) > most:
        raise Refusal("over-the-most", entry=pool, most=most)
    return draft if is_given else draft.with_entry(s.COUNTERS.key, pool, 0 if pool == s.FRIENDSHIP else most)


def _resize_pools(play: Play, who: str, written: set[str]) -> None:
    """A new pool starts full, and a number for one that has no formula stands for its maximum too."""
    for pool in s.POOLS:
        character = play.board.characters[who]
        held, most = character.number(s.COUNTERS, pool), pools.most(play.board, character, pool)
        if most is None:
            if pool in written and held and pool != s.FRIENDSHIP:
                play.change(e.PoolResized, who, s.COUNTERS, f"max {pool}", held)
        elif held > most and pool in written:
            raise Refusal("over-the-most", entry=pool, most=most)
        elif not character.has(s.COUNTERS, pool):
            play.change(e.PoolResized, who, s.COUNTERS, pool, 0 if pool == s.FRIENDSHIP else most)
    pools.spill(play, who)
