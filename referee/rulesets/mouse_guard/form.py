"""The form in which a player makes a mouse."""

from dataclasses import replace

from referee.kits.tabletop.api import Board, Budget, Character, Part, Sketch, as_choices
from referee.kits.tabletop.sheet import NOTES
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import house

_RANKS = range(1, s.TOP_RANK + 1)
_USUAL = {s.NATURE: 4, s.WILL: 3, s.HEALTH: 4, s.RESOURCES: 2, s.CIRCLES: 2}


def parts(board: Board) -> list[Part]:
    skills = sorted(house(board).skills)
    ranked = dict.fromkeys((s.NATURE, s.WILL, s.HEALTH), as_choices(_RANKS))
    return [
        Part(s.ABILITIES, s.ABILITIES.names, start=_USUAL, choices=ranked),
        Part(replace(s.SKILLS, most=s.TOP_RANK), skills, True, choices=dict.fromkeys(skills, as_choices(_RANKS, "–"))),
        *map(Part.whole, (replace(s.WISES, most=s.TOP_RANK), s.TRAITS, s.DRIVES, s.GEAR)),
        Part.whole(NOTES, folded=True),
    ]


def sketch(draft: Character) -> Sketch:
    return Sketch(draft, [Budget("skills", s.MAX_SKILLS - len(draft.entries(s.SKILLS)))])
