"""The hooks by which a campaign follows its system file. With no file, none of them does anything."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import msgspec

from referee.kits.tabletop.api import (
    COMMON,
    Board,
    Character,
    Command,
    Outcome,
    Part,
    Play,
    Said,
    Section,
    Sheet,
    SheetChange,
    Sketch,
    System,
    Table,
)
from referee.rulesets.freeform import conditions, form, named_rolls, sheets
from referee.rulesets.freeform.description import Description, described
from referee.rulesets.freeform.system_commands import OWN_COMMANDS
from referee.rulesets.freeform.system_file import read_system


class DescribedSystem(System):
    description = Description

    def read_description(self, table: Table) -> msgspec.Struct:
        return read_system(table)

    def as_described(self, description: Description | None) -> System:
        if description is None:
            return self
        return _with_rolls(tuple((verb, roll.takes_turn) for verb, roll in description.rolls.items()))

    def sections(self, board: Board) -> Sequence[Section]:
        return described(board).sections

    def create(self, play: Play, draft: Character) -> Sheet:
        return sheets.new_sheet(described(play.board), draft.sheet, is_npc=draft.is_npc)

    def form(self, board: Board, character: Character) -> Sequence[Part]:
        return form.parts(described(board))

    def sketch(self, board: Board, draft: Character) -> Sketch:
        return form.sketch(described(board), draft)

    def as_written(self, board: Board, character: Character) -> Character:
        return form.as_written(described(board), character)

    def entry_set(self, play: Play, before: Character, reason: str) -> None:
        sheets.require_sizes_untouched(play, before)

    def derived(self, board: Board, character: Character) -> Sheet:
        return sheets.derived(described(board), character.sheet)

    def rolled_for(self, play: Play, said: Said) -> str:
        return named_rolls.rolled_for(play, said)

    def evolve(self, board: Board, event: Outcome) -> Any:
        return conditions.evolve(board, event)

    def go_on(self, play: Play) -> None:
        conditions.lift_those_run_out(play)
        changed = (fact.event.character for fact in play.turn.facts if isinstance(fact.event, SheetChange))
        for who in dict.fromkeys(changed):
            sheets.resize_pools(play, who)


@cache
def _with_rolls(rolls: tuple[tuple[str, bool], ...]) -> System:
    """Each roll is a command, whose verb the reader must know. Campaigns that have the same ones share a system."""
    named = (
        Command(
            verb, partial(named_rolls.make, verb), rolls=True, takes_turn=turn, reacts=not turn, takes_advantage=True
        )
        for verb, turn in rolls
    )
    system = DescribedSystem()
    system.commands = (*named, *COMMON, *OWN_COMMANDS)
    return system
