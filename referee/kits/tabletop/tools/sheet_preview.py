"""What would come of a sheet that a player is still writing. Nothing is stored, and nothing hidden bears on it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.game.ruleset import Turn
from referee.kits.tabletop import events as e
from referee.kits.tabletop import running, view
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.entries import read_sheet
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.refusal import Faults, Refusal
from referee.kits.tabletop.sheet import Character, Sheet
from referee.kits.tabletop.sheet_form import Budget
from referee.kits.tabletop.tools.campaign import require_campaign
from referee.log.record import EVERYONE
from referee.reading.commands import Said

_NO_SECRET = "0" * 64  # the campaign's own would let a player see its dice before they are rolled


class Preview(NamedTuple):
    character: view.CharacterView
    budgets: Sequence[Budget]
    faults: Sequence[Refusal]


def preview(model: ReadModel, seat: int, name: str, said: Said) -> Preview:
    """`said` is the `/create` that would be given."""
    system, play = require_campaign(model).system_in(model.state), _on_scratch(model, seat)
    entries = Arguments.of(said.text[: running.MAX_COMMAND]).after(":") or Arguments()
    draft = Character(name, seat, "open", read_sheet(entries.parts(), system.sections(play.board), Faults()))
    character, budgets = system.sketch(play.board, draft)
    found = running.foresee(play, said)
    if isinstance(found, Refusal):
        faults = [found, *found.also]
    else:
        faults, character = [], replace(character, sheet=_certain([fact.event for fact in found]) or character.sheet)
    return Preview(view.of_character(play.board, system, character, seat), budgets, faults)


def _on_scratch(model: ReadModel, seat: int) -> Play:
    """Without the unseen characters, whose names could otherwise be tried one by one."""
    board: Board = model.state.board
    seen = {name: each for name, each in board.characters.items() if each.secrecy != "unseen"}
    turn = Turn(model.rules, replace(model.state, board=replace(board, characters=seen)), model.now, 1, _NO_SECRET)
    return Play(turn, model.state.seats[seat].name, seat, EVERYONE, (seat,), "preview", on_gms_word=True)


def _certain(events: Sequence[object]) -> Sheet | None:
    """The finished sheet, unless dice would have a say in it."""
    if any(isinstance(each, e.Rolled) for each in events):
        return None
    return next((each.sheet for each in events if isinstance(each, e.SheetWritten)), None)
