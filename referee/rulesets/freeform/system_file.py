"""Reads the `[system]` of a game file. Its rolls are read in `roll_file`."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.kits.tabletop.api import COUNTERS, MOST, Arguments, Refusal, Table, spelling
from referee.kits.tabletop.entries import read_sheet
from referee.kits.tabletop.sheet import INVENTORY, NOTES
from referee.rulesets.freeform import description as d
from referee.rulesets.freeform import file_values as values
from referee.rulesets.freeform import roll_file, sheets
from referee.rulesets.freeform.file_values import MAX_PARTS, Scope

_KEYS = ("name", "about", "example", "sheet", "derived", "pools", "conditions", "boosts", "rolls")
_FOR_NUMBERS = ("least", "most", "start", "points", "spread")
_OF_EVERY_SHEET = [word for each in (COUNTERS, INVENTORY, NOTES) for word in (each.key, each.word)]
_TAKEN = (*_OF_EVERY_SHEET, d.CONDITIONS, "condition", "pools", "roll")
_MAY = {"raise": d.MARK, "lower": d.CLEAR, "spend": d.CLEAR, d.MARK: d.MARK, d.CLEAR: d.CLEAR}


def read_system(file: Table) -> d.Description:
    file.allow(_KEYS)
    parts = tuple(_sheet_part(file, key, table) for key, table in values.named_tables(file, "sheet"))
    pools, conditions = dict(values.named_tables(file, "pools")), dict(values.named_tables(file, "conditions"))
    _require_distinct(file, parts, [*pools], [*conditions])
    scope = Scope((part.key, name) for part in parts if part.kind != "text" for name in part.names)
    limits = (f"max {name}" for name, table in pools.items() if table.has("most"))
    scope = scope.plus("pools", (*pools, *limits)).plus(d.CONDITIONS, conditions)
    derived, scope = _derived(file, parts, scope)
    system = d.Description(
        name=values.text(file, "name", None),
        about=values.text(file, "about"),
        sheet=parts or (d.ANY_STATS,),
        derived=derived,
        pools={name: _pool(table, scope) for name, table in pools.items()},
    )
    system = replace(system, rolls=roll_file.read_rolls(file, system, conditions, scope))
    system = replace(
        system,
        conditions={name: _condition(table, system, scope) for name, table in conditions.items()},
        boosts={name: _boost(table, system, scope) for name, table in values.named_tables(file, "boosts")},
    )
    return replace(system, example=_example(file, system))


def _sheet_part(file: Table, key: str, table: Table) -> d.SheetPart:
    table.allow(("word", "kind", "names", "aliases", "others", "players_set", "picks", *_FOR_NUMBERS))
    [word] = values.new_names(table, "word", [table.get("word", str, key)])
    if taken := next((each for each in (key, word) if each in _TAKEN), None):
        raise file.mistake(f"sheet.{key}", f'every sheet has a use for "{taken}" already. Choose another word.')
    kind, names = table.choice("kind", d.KINDS, "number"), values.new_names(table, "names", table.texts("names", []))
    if kind != "number" and (wrong := next(filter(table.has, _FOR_NUMBERS), None)):
        raise table.mistake(wrong, 'only a section of numbers has this. To limit how many entries it has, use "picks".')
    if not (others := table.get("others", bool, not names)) and not names:
        raise table.mistake("names", "list its entries, or let players name their own with others = true.")
    least = values.number(table, "least", table.values.get("least", -MOST))
    most = values.number(table, "most", table.values.get("most", MOST), least)
    part = d.SheetPart(
        key,
        word,
        kind,
        names,
        _aliases(table, names),
        others,
        least,
        most,
        players_set=table.get("players_set", bool, False),
        start=values.maybe_number(table, "start", least, most),
        points=values.maybe_number(table, "points"),
        picks=values.maybe_number(table, "picks", 0, MAX_PARTS),
        spread=tuple(values.number(table, "spread", each, least, most) for each in table.get("spread", list, [])),
    )
    if len(part.spread) > (MAX_PARTS if others else len(names)):
        raise table.mistake("spread", "there are more numbers than names to give them to. Take some out.")
    return part


def _aliases(table: Table, names: tuple[str, ...]) -> dict[str, str]:
    listed = table.table("aliases")
    short = values.new_names(table, "aliases", [*names, *listed.values])[len(names) :]
    meant = (values.one_of(listed, key, listed.get(key, str), names, "entry") for key in list(listed.values))
    return dict(zip(short, meant, strict=True))


def _require_distinct(file: Table, parts: tuple[d.SheetPart, ...], pools: list[str], conditions: list[str]) -> None:
    """Or "/set" and "/mark" could not tell which is meant."""
    homes: dict[str, str] = {}
    listed = [(f"sheet.{part.key}", [*part.names, *part.aliases]) for part in parts]
    for key, names in (*listed, ("pools", pools), ("conditions", conditions)):
        for name in names:
            if (home := homes.setdefault(spelling(name), key)) != key:
                raise file.mistake(key, f'"{name}" is in {home} too. Give one of them another name.')
            if key == "pools" and name.startswith("max "):
                raise file.mistake(key, f'"{name}" is the limit of a pool. Give that pool a "most" instead.')


def _derived(file: Table, parts: tuple[d.SheetPart, ...], scope: Scope) -> tuple[tuple[d.Derived, ...], Scope]:
    found = []
    for section, name, table, key in _derived_entries(file.table("derived")):
        if section in (*_TAKEN, *(part.key for part in parts)):
            raise file.mistake(f"derived.{section}", "the sheet has a section of this name already. Choose another.")
        found.append(d.Derived(section, name, scope.formula(table, key)))
        scope = scope.plus(section, [name])  # only now, so that no number can depend on itself
    if len(found) > MAX_PARTS:
        raise file.mistake("derived", f"there can be at most {MAX_PARTS} of these.")
    return tuple(found), scope


def _derived_entries(table: Table, section: str = "") -> Iterator[tuple[str, str, Table, str]]:
    """A table within `[system.derived]` is a section of its own."""
    for key in list(table.values):
        [name] = values.new_names(table, key, [key])
        if isinstance(table.values[key], dict) and not section:
            yield from _derived_entries(table.table(key), name)
        else:
            yield section or "derived", name, table, key


def _pool(table: Table, scope: Scope) -> d.Pool:
    table.allow(("most", "start", "players_may"))
    return d.Pool(scope.formula(table, "most"), scope.formula(table, "start"), _players_may(table, "lower"))


def _condition(table: Table, system: d.Description, scope: Scope) -> d.Condition:
    table.allow(("bonus", "gives", "on", "rounds", "players_may", "about"))
    rounds = values.maybe_number(table, "rounds", 1, MAX_PARTS) or 0
    return d.Condition(
        _influence(table, system, scope), rounds, _players_may(table, d.MARK), values.text(table, "about")
    )


def _boost(table: Table, system: d.Description, scope: Scope) -> d.Boost:
    table.allow(("bonus", "gives", "on", "changes", "about"))
    return d.Boost(_influence(table, system, scope), scope.changes(table, system.pools), values.text(table, "about"))


def _influence(table: Table, system: d.Description, scope: Scope) -> d.Influence:
    stats = [name for roll in system.rolls.values() for name in system.stats_in(roll.of)]
    on = values.some_of(table, "on", [*system.rolls, *stats], "roll or stat")
    gives: d.Edge = ""
    if table.has("gives"):
        gives = "advantage" if table.choice("gives", roll_file.EDGES) == "advantage" else "disadvantage"
        able = [name for name, roll in system.rolls.items() if roll.dice_with(gives)]
        unable = [name for name in on if name in system.rolls and name not in able]
        if unable or not able:
            whose = f'the roll "{unable[0]}"' if unable else "a roll"
            raise table.mistake("gives", f'this would change nothing. Give {whose} its dice under "{gives}".')
    return d.Influence(scope.formula(table, "bonus", "0"), gives, on)


def _players_may(table: Table, usual: str) -> tuple[str, ...]:
    return tuple(_MAY[table.chosen("players_may", each, _MAY)] for each in table.texts("players_may", [usual]))


def _example(file: Table, system: d.Description) -> str:
    """Players copy it, so it must be a legal character."""
    if not file.has("example"):
        return f"Ember: {', '.join(_example_entries(system))}".rstrip(": ")
    example = values.text(file, "example")
    try:
        entries = Arguments.of(example).after(":")
        if entries is None:
            raise file.mistake("example", 'write a name, a colon and its entries, as in "Ember: might 2".')
        sheets.new_sheet(system, read_sheet(entries.parts(), system.sections))
    except Refusal as refusal:
        about = next((refusal.values[key] for key in ("written", "entry", "section") if key in refusal.values), "")
        cure = refusal.values.get("hint") or "Keep it to the names and limits of the sheet."
        raise file.mistake("example", f'a player who copied this would be refused over "{about}". {cure}') from None
    return example


def _example_entries(system: d.Description) -> Iterator[str]:
    for part in system.sheet:
        if part.kind == "number" and part.picks != 0:
            usual = max(part.least, min(0, part.most)) if part.start is None else part.start
            names = (*part.names, *(f"{part.word} {letter * 3}" for letter in "abcdefghijklmnopqrstuvwxyz"))
            yield from (f"{name} {number}" for name, number in zip(names, part.spread or [usual], strict=False))
