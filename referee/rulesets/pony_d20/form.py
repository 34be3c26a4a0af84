"""The form in which a player makes a hero. Where the game file has a list, they choose from it."""

from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Budget, Character, Faults, Part, Section, Sketch, Value, as_choices
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.kits.tabletop.sheet_form import Choices
from referee.rulesets.pony_d20 import building, formulas, lists, studies
from referee.rulesets.pony_d20 import sections as s
from referee.rulesets.pony_d20.house import DICE, SIX, HouseRules
from referee.rulesets.pony_d20.scene import rules_of, skills_of


def parts(board: Board) -> list[Part]:
    rules, skills = rules_of(board), list(skills_of(board))
    weapons = Part(INVENTORY, takes_more=True, listed=list(rules.weapons), title=s.WEAPONS.key)
    class_data = [
        name for name in s.CLASS_DATA.names if not (rules.species if name == s.LANGUAGE_ALLOWANCE else rules.classes)
    ]
    return [
        _profile(rules),
        _scores(),
        *[Part.whole(s.ADJUSTMENTS, folded=True)] * (not rules.species),
        *[Part(s.CLASS_DATA, class_data, folded=True)] * bool(class_data),
        Part(s.TRAINED, skills),
        Part(s.FOCUS, skills, folded=True),
        weapons if rules.weapons else Part.whole(s.WEAPONS),
        *(_perks(rules, each) for each in (s.FEATS, *s.POWERS)),
        *(Part.whole(each, folded=True) for each in (s.TAGS, s.LANGUAGES, s.EQUIPMENT, INVENTORY, NOTES)),
    ]


def sketch(board: Board, draft: Character) -> Sketch:
    rules = rules_of(board)
    scores = [draft.number(s.ABILITIES, name) for name in SIX]
    left = rules.point_budget - sum(formulas.PRICES.get(score, 0) for score in scores)
    side = s.SIDES.get(draft.text(s.PROFILE, s.ALIGNMENT).lower())  # a sheet with any other could not be printed
    hero = building.worked_out(rules, draft.with_entry(s.PROFILE.key, s.ALIGNMENT, side), Faults())
    slots = (Budget(each.kind, studies.free(hero, each)) for each in s.STUDIES if _is_limited(hero, each))
    return Sketch(
        hero, [Budget("points", max(left, 0) if sorted(scores) == formulas.STANDARD_PACKAGE else left), *slots]
    )


def as_written(board: Board, hero: Character) -> Character:
    """With its scores as they were bought, and without the hit points that come with its hit die."""
    bought: dict[str, Value] = {name: hero.number(s.ABILITIES, name) - hero.number(s.ADJUSTMENTS, name) for name in SIX}
    if hero.number(s.CLASS_DATA, s.STARTING_HP) == rules_of(board).starting_hp.get(hero.text(s.PROFILE, s.HIT_DIE)):
        hero = hero.with_entry(s.CLASS_DATA.key, s.STARTING_HP, None)
    return replace(hero, sheet={**hero.sheet, s.ABILITIES.key: bought})


def _profile(rules: HouseRules) -> Part:
    listed = {s.SPECIES: list(rules.species), s.CLASS: list(rules.classes)}
    choices: dict[str, Choices] = {name: as_choices(each) for name, each in listed.items() if each}
    choices[s.ALIGNMENT] = as_choices(dict.fromkeys(s.SIDES.values()))
    start = {name: next(iter(each)) for name, each in choices.items()}
    if not rules.classes:
        choices[s.HIT_DIE], start[s.HIT_DIE] = as_choices(f"d{sides}" for sides in DICE), "d8"
    names = [name for name in s.PROFILE.names if name != s.HIT_DIE or not rules.classes]
    return Part(s.PROFILE, names, start=start, choices=choices)


def _scores() -> Part:
    priced: Choices = {score: f"{score} ({price} pts)" for score, price in formulas.PRICES.items()}
    return Part(s.ABILITIES, SIX, start=dict.fromkeys(SIX, 10), choices=dict.fromkeys(SIX, priced))


def _perks(rules: HouseRules, section: Section) -> Part:
    listed = list(lists.perks(rules, section))
    return Part(section, section.names, takes_more=True, listed=listed, folded=True)


def _is_limited(hero: Character, study: s.Study) -> bool:
    """With no allowance on the sheet, a hero knows as many skills or languages as it lists."""
    if study.feat:
        return hero.has(s.FEATS, study.feat) or bool(hero.entries(study.section))
    return hero.has(s.CLASS_DATA, studies.ALLOWANCES[study.kind])
