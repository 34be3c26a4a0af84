"""What a system file makes of a sheet: its derived numbers, the limits on a new one, and the sizes of its pools."""

from collections.abc import Iterator

from referee.kits.tabletop.api import COUNTERS, Character, Faults, Play, Refusal, Sheet, Value, change_for
from referee.rulesets.freeform.description import Description, Pool, SheetPart, described
from referee.rulesets.freeform.formulas import key_for, worked_out


def numbers(system: Description, sheet: Sheet) -> dict[str, int]:
    """All that the file's formulas can name, by their keys. A tick is 1."""
    listed = [(part.key, part.key, part.names) for part in system.sheet if part.kind != "text"]
    listed.append(("pools", COUNTERS.key, (*system.pools, *map(limit_of, system.pools))))
    listed.append(("conditions", system.condition_ticks.key, tuple(system.conditions)))
    found: dict[str, int] = {}
    for group, section, names in listed:
        entries = sheet.get(section, {})
        for name in filter(entries.__contains__, names):
            found |= named(group, name, int(entries[name]))
    for each in system.derived:
        found |= named(each.section, each.name, worked_out(each.formula, found))
    return found


def named(section: str, name: str, number: int) -> dict[str, int]:
    return {key_for(name): number, key_for(name, section): number}


def derived(system: Description, sheet: Sheet) -> Sheet:
    known = numbers(system, sheet) if system.derived else {}
    found: Sheet = {}
    for each in system.derived:
        found.setdefault(each.section, {})[each.name] = known[key_for(each.name, each.section)]
    return found


def limit_of(pool: str) -> str:
    return f"max {pool}"


def new_sheet(system: Description, given: Sheet, *, is_npc: bool = False) -> Sheet:
    """With all that was left out filled in. An NPC is held to no budget, and keeps the pools that it is given."""
    sheet = with_starts(system, given)
    with Faults() as found:
        for fault in () if is_npc else faults(system, sheet):
            found.add(fault.reason, **fault.values)
        return _with_pools(system, sheet, is_npc=is_npc)


def with_starts(system: Description, given: Sheet) -> Sheet:
    sheet = dict(given)
    for part in system.sheet:
        if part.start is not None and part.names:
            sheet[part.key] = {**dict.fromkeys(part.names, part.start), **given.get(part.key, {})}
    return sheet


def _with_pools(system: Description, given: Sheet, *, is_npc: bool) -> Sheet:
    sheet, written = dict(given), given.get(COUNTERS.key, {})
    # A pool with no limit, such as a level, goes first, since the size of another may come from it.
    for name, pool in sorted(system.pools.items(), key=lambda pair: bool(pair[1].most)):
        entries = _new_pool(name, pool, numbers(system, sheet), written if is_npc else {})
        if wrong := next((key for key in entries if written.get(key, entries[key]) != entries[key]), None):
            raise Refusal("starts-worked-out", entry=wrong, number=entries[wrong])
        sheet[COUNTERS.key] = {**sheet.get(COUNTERS.key, {}), **entries}
    return sheet


def faults(system: Description, sheet: Sheet) -> Iterator[Refusal]:
    for part in system.sheet:
        entries = sheet.get(part.key, {})
        chosen = [value for value in entries.values() if value != part.start]
        if part.picks is not None and len(chosen) > part.picks:
            yield Refusal("too-many-picks", section=part.key, picked=len(chosen), most=part.picks)
        if part.points is not None and (spent := sum(map(int, entries.values()))) > part.points:
            yield Refusal("too-many-points", section=part.key, spent=spent, most=part.points)
        if part.spread and not _has_spread(part, entries):
            yield Refusal("wrong-spread", section=part.key, spread=", ".join(map(str, part.spread)))


def _has_spread(part: SheetPart, entries: dict[str, Value]) -> bool:
    """A number that an entry would have had anyway need not be given."""
    usual = part.start or 0
    return sorted(int(n) for n in entries.values() if n != usual) == sorted(n for n in part.spread if n != usual)


def _new_pool(name: str, pool: Pool, known: dict[str, int], kept: dict[str, Value]) -> dict[str, int]:
    start = max(worked_out(pool.start or "0", known), 0)
    if not pool.most:
        return {name: int(kept.get(name, start))}
    most = int(kept.get(limit_of(name), max(_size(pool, known), int(kept.get(name, 0)))))
    start = worked_out(pool.start, known | named("pools", limit_of(name), most)) if pool.start else most
    return {name: int(kept.get(name, max(min(start, most), 0))), limit_of(name): most}


def _size(pool: Pool, known: dict[str, int]) -> int:
    return max(worked_out(pool.most, known), 0)


def require_sizes_untouched(play: Play, before: Character) -> None:
    """One that was set by hand would be worked out again at once."""
    now = play.board.characters[before.name]
    for limit in (limit_of(name) for name, pool in described(play.board).pools.items() if pool.most):
        if not now.is_npc and now.entries(COUNTERS).get(limit) != before.entries(COUNTERS).get(limit):
            raise Refusal("size-worked-out", entry=limit)


def resize_pools(play: Play, who: str) -> None:
    """A pool that grows gains no points by it. One that shrinks loses those that no longer fit."""
    system, resized = described(play.board), change_for("worked-out")
    for name, pool in system.pools.items():
        character = play.board.characters[who]
        if pool.most and not character.is_npc:
            size = _size(pool, numbers(system, character.sheet))
            if size != character.number(COUNTERS, limit_of(name)):
                play.change(resized, who, COUNTERS, limit_of(name), size)
                play.change(resized, who, COUNTERS, name, min(character.number(COUNTERS, name), size))
