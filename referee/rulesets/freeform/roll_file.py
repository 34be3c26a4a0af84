"""Reads the named rolls of a system file, with their bands of outcome."""

import re
from collections.abc import Collection
from typing import Final

from referee.dice import tree
from referee.dice.notation import parse
from referee.kits.tabletop.api import COMMON, Table
from referee.kits.tabletop.props.making import text_in
from referee.kits.tabletop.ranges import read_range, require_unbroken
from referee.reading.gm_commands import VERBS
from referee.reading.vocabulary import USUAL
from referee.rulesets.freeform import file_values as values
from referee.rulesets.freeform import formulas
from referee.rulesets.freeform.description import Band, Description, NamedRoll
from referee.rulesets.freeform.file_values import MAX_PARTS, Scope
from referee.rulesets.freeform.named_rolls import BRACES
from referee.rulesets.freeform.system_commands import OWN_COMMANDS

EDGES: Final = ("advantage", "disadvantage")
_KEYS = ("dice", "of", "pool", "empty_pool", *EDGES, "target", "changes", "bands", "takes_turn", "about")
_READERS_OWN = ("command_roll", "command_secret_roll", "command_whispers")


def read_rolls(file: Table, system: Description, conditions: Collection[str], scope: Scope) -> dict[str, NamedRoll]:
    rolls = {}
    for verb, table in values.named_tables(file, "rolls"):
        if not re.fullmatch("[a-z]{2,20}", verb):
            raise file.mistake(
                f"rolls.{verb}", "this becomes a command, so name it with one word of the letters a to z."
            )
        if verb in _taken_verbs():
            raise file.mistake(f"rolls.{verb}", f'"/{verb}" is a command already. Give the roll another name.')
        rolls[verb] = _roll(verb, table, system, conditions, scope)
    return rolls


def _taken_verbs() -> set[str]:
    commands = {verb for each in (*COMMON, *OWN_COMMANDS) for verb in (each.verb, *each.aliases)}
    return {*commands, *VERBS, "in", "out", "confirm", *(verb for name in _READERS_OWN for verb in USUAL[name])}


def _roll(verb: str, table: Table, system: Description, conditions: Collection[str], scope: Scope) -> NamedRoll:
    table.allow(_KEYS)
    numeric = [*(part.key for part in system.sheet if part.kind == "number"), *(d.section for d in system.derived)]
    of = values.some_of(table, "of", dict.fromkeys(numeric), "section of numbers")
    scope = scope.plus(formulas.ROLL, ["bonus", *(["stat"] if of else [])])
    pool = scope.formula(table, "pool")
    if table.has("empty_pool") and not pool:
        raise table.mistake("empty_pool", 'this is for a roll with a pool. Add one, as in pool = "stat + bonus".')
    scope = scope.plus(formulas.ROLL, ["pool"] if pool else [])
    after_dice = scope.plus(formulas.ROLL, ("total", "natural", "target", "margin"))
    return NamedRoll(
        dice=_dice(table, "dice", scope),
        of=of,
        pool=pool,
        **{key: _dice(table, key, scope) if table.has(key) else "" for key in ("empty_pool", *EDGES)},
        target=scope.formula(table, "target"),
        changes=scope.changes(table, system.pools),
        bands=_bands(table, system, conditions, after_dice),
        takes_turn=table.get("takes_turn", bool, False),
        about=values.text(table, "about"),
        example=f"/{verb} {next(iter(system.stats_in(of)), 'NAME') if of else ''}".strip(),
    )


def _dice(table: Table, key: str, scope: Scope) -> str:
    dice = table.get(key, str)
    for formula in BRACES.findall(dice):
        scope.checked(table, key, formula)
    sample = BRACES.sub("6", dice)
    if name := re.search(r"(?<![\w\[])(?!df\b)[^\W\d]{3,}", re.sub(r"\[[^\]]*\]", "", sample), re.IGNORECASE):
        raise table.mistake(key, f'a name or a formula among dice goes in braces, as in "1d20 + {{{name[0]}}}".')
    root = table.parsed(key, sample, parse).root
    if isinstance(root, tree.Chain) and root.rest[0][0] in tree.TESTS:
        raise table.mistake(key, 'leave the comparison out, and give the roll a "target" or "bands".')
    return dice


def _bands(roll: Table, system: Description, conditions: Collection[str], scope: Scope) -> tuple[Band, ...]:
    table = roll.table("bands")
    if len(table.values) > MAX_PARTS:
        raise roll.mistake("bands", f"there can be at most {MAX_PARTS} of these.")
    bands = [_band(table, key, system, conditions, scope) for key in table.values]
    require_unbroken(table, {band.written: band.totals for band in bands if band.totals})
    # A special case, such as a natural 20, comes before the ranges wherever it is written.
    return tuple(sorted(bands, key=lambda band: band.totals is not None))


def _band(table: Table, key: str, system: Description, conditions: Collection[str], scope: Scope) -> Band:
    if (totals := read_range(key)) is None:
        scope.checked(table, key, key, after_dice=True)
        if not (formulas.names_in(key) or formulas.counts_dice(key)):
            raise table.mistake(key, 'expected totals such as "7-9" or "10+", or a test such as "natural == 20".')
    if not isinstance(table.values[key], dict):
        return Band(key, totals, text_in(table, key, table.values[key]))
    band = table.nested(key, table.values[key])
    band.allow(("says", "changes", "marks"))
    changes = scope.changes(band, system.pools, after_dice=True)
    return Band(
        key, totals, values.text(band, "says", None), changes, values.some_of(band, "marks", conditions, "condition")
    )
