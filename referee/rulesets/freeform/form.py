"""The form in which a player makes a character, as a system file lays the sheet out."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from referee.kits.tabletop.api import COUNTERS, HP, Budget, Character, Faults, Part, Sketch, as_choices
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.kits.tabletop.sheet_form import without_full_maximum
from referee.rulesets.freeform import sheets
from referee.rulesets.freeform.description import Description, SheetPart

_LONGEST_LIST = 30  # numbers; a wider range is typed


def parts(system: Description) -> list[Part]:
    """Pools are worked out, so they have no fields."""
    counters = Part(COUNTERS, () if HP in system.pools else (HP,), takes_more=True, folded=bool(system.pools))
    return [*map(_part, system.sheet), counters, Part.whole(INVENTORY), Part.whole(NOTES)]


def sketch(system: Description, draft: Character) -> Sketch:
    sheet = sheets.with_starts(system, draft.sheet)
    with Faults().noted():
        sheet = sheets.new_sheet(system, sheet, is_npc=True)  # which is held to no budget
    character = structs.replace(draft, sheet=sheet)
    return Sketch(character, [budget for part in system.sheet for budget in _budgets(part, character)])


def as_written(system: Description, character: Character) -> Character:
    for name in system.pools:
        character = character.with_entry(COUNTERS.key, name, None).with_entry(COUNTERS.key, sheets.limit_of(name), None)
    return without_full_maximum(character)


def _part(part: SheetPart) -> Part:
    whole = Part.whole(part.section)
    start = {} if part.start is None else dict.fromkeys(part.names, part.start)
    numbers = sorted({*part.spread, part.start or 0}) if part.spread else range(part.least, part.most + 1)
    if part.kind != "number" or len(numbers) > _LONGEST_LIST:
        return replace(whole, start=start)
    return replace(whole, start=start, choices=dict.fromkeys(part.names, as_choices(numbers, "" if start else "–")))


def _budgets(part: SheetPart, character: Character) -> Iterator[Budget]:
    values = character.entries(part.section).values()
    if part.points is not None:
        yield Budget("points-for", part.points - sum(map(int, values)), part.key)
    if part.picks is not None:
        yield Budget("picks-of", part.picks - sum(value != part.start for value in values), part.key)
    if part.spread:
        usual = part.start or 0
        yield Budget("places-in", sum(n != usual for n in part.spread) - sum(n != usual for n in values), part.key)
