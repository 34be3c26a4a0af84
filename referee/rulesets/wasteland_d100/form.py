"""The form in which a player makes a pony."""

from referee.kits.tabletop.api import HP, Board, Budget, Character, Part, Sketch, as_choices
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.kits.tabletop.sheet_form import Choices, without_full_maximum
from referee.rulesets.wasteland_d100 import making
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.formulas import MAGIC
from referee.rulesets.wasteland_d100.house import house
from referee.rulesets.wasteland_d100.scene import scene_of


def parts(board: Board, character: Character) -> list[Part]:
    rules = house(board)
    profile = s.PROFILE.names if rules.mana else ("virtue",)
    rare = (s.PERKS, s.DEFENCES, *[s.PIPBUCK] * rules.pipbuck, s.READY, NOTES)
    return [
        Part(s.RACE, s.RACE.names, start={s.EARTH: True}, one_of=True),
        _attributes(board, character),
        Part(s.PROFILE, profile, start={"caster": "int"} if rules.mana else {}, choices={"caster": _casters()}),
        Part(s.COUNTERS, (HP,), takes_more=True),
        *map(Part.whole, (s.SKILLS, s.WEAPONS, INVENTORY)),
        *(Part.whole(each, folded=True) for each in (*(s.SPELLS, s.KNACKS) * rules.mana, *rare)),
    ]


def sketch(board: Board, draft: Character) -> Sketch:
    rules, rolled = house(board), making.rolls_for(board, draft)
    spent = sum(
        draft.number(s.ATTRIBUTES, name, start) - start for name, start in making.start_of(rules, rolled).items()
    )
    return Sketch(draft, [Budget("attributes", making.points_to_add(rules, draft, rolled) - spent)])


def as_written(character: Character) -> Character:
    for pool in s.POOLS:
        character = character.with_entry(s.COUNTERS.key, pool, None)
    if caster := s.caster_of(character):
        character = character.with_entry(s.PROFILE.key, "caster", caster)
    return without_full_maximum(character)


def _attributes(board: Board, character: Character) -> Part:
    rules = house(board)
    may_roll = rules.attributes != "spread" and character.seat not in scene_of(board).rolled and not character.sheet
    values = as_choices(range(rules.lowest_attribute, rules.highest_attribute + 1))
    return Part(
        s.ATTRIBUTES,
        s.ATTRIBUTES.names,
        start=making.start_of(rules, making.rolls_for(board, character)),
        choices=dict.fromkeys(s.ATTRIBUTES.names, values),
        rolled_by="attributes" if may_roll else "",
    )


def _casters() -> Choices:
    """Each with the races that can choose it."""
    races = {name: [race for race in MAGIC if name in MAGIC[race].casters] for name in s.ATTRIBUTES.names}
    who = {name: "any race" if len(each) == len(MAGIC) else ", ".join(each) for name, each in races.items()}
    return {name: f"{name.capitalize()} ({each or 'the Derp virtue'})" for name, each in who.items()}
