"""What a GM does with a campaign and reads from it, beyond what every game has."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from referee.app import rulings
from referee.app.desk import Desk
from referee.app.game import Game
from referee.app.receipt import Receipt
from referee.errors import RefereeError, nearest
from referee.game.history import Step
from referee.game.inputs import MessageReceived
from referee.game.outbox import Letter
from referee.game.outcomes import DiceDrawn, Outcome
from referee.game.view import View
from referee.kits.tabletop import events as e
from referee.kits.tabletop.acts import GmEnteredSheet, GmGaveCommand
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.ruleset import TabletopRuleset
from referee.kits.tabletop.sheet_file import read_sheet
from referee.kits.tabletop.view import CharacterView
from referee.log.record import EVERYONE, GM, Record, Viewer, can_see
from referee.reading.message import THREAD
from referee.reading.tables import Table


class Line(msgspec.Struct, frozen=True):
    """One change to a sheet, or one roll."""

    at: datetime
    post: str  # the id of the post behind it, if there is one
    url: str | None
    topic: str
    event: Outcome
    rule: str
    hidden: bool = False  # a roll that not everyone may see
    on_gms_word: bool = False
    chapter: int | None = None  # with the cause, what anyone needs to check a roll
    cause: str = ""


def is_campaign(desk: Desk) -> bool:
    return isinstance(desk.history.rules, TabletopRuleset)


def give_command(game: Game, text: str, *, by: str = "", why: str = "") -> Receipt:
    require_campaign(game.desk())
    return game.act(GmGaveCommand(text, by=by, why=why))


def look_up(game: Game, text: str) -> list[Letter] | None:
    """The answers to commands that only show something, such as /help, and None for any others. Nothing is stored."""
    commands = require_campaign(game.desk()).commands_in(text)
    if not (commands and all(each and each.only_shows for each in commands)):
        return None
    receipt = game.commit(lambda desk, receipt: rulings.act(desk, receipt, GmGaveCommand(text)), store=False)
    return [letter for letter in receipt.queued if letter.step]


def enter_sheets(
    game: Game, *files: Table, player: str = "", npc: bool = False, unseen: bool = False, by: str = "", why: str = ""
) -> Receipt:
    """Make a character from each TOML sheet: all of them, or none."""
    desk, acts = game.desk(), []
    for file in files:
        found = read_sheet(file, require_campaign(desk).system.sections(desk.state.board))
        holder = player or found.player
        if bool(holder) == (npc or unseen):
            raise file.mistake("player", "name who plays it, or else make it an NPC: one or the other.")
        seat = file.parsed("player", holder, desk.seat) if holder else None
        acts.append(GmEnteredSheet(found.name, seat, found.sheet, unseen, by=by, why=why))
    return game.act(*acts)


def character(seen: View, name: str) -> CharacterView:
    """One whose sheet the viewer may read."""
    known: dict[str, CharacterView] = seen.board.characters
    words = Arguments.of(name)
    found = words.take(known)
    if found is None or words:
        raise RefereeError(f'There is no character "{name}". {nearest(name, known)}')
    if found.sheet is None:
        raise RefereeError(f"The sheet of {found.name} is not open.")
    return found


def history(desk: Desk, name: str, viewer: Viewer, as_of: int | None = None) -> list[Line]:
    """Every change to a sheet that the viewer could see when it was made, up to the entry `as_of`."""
    return [
        _line(desk, step, record)
        for step, record in _outcomes(desk, as_of)
        if isinstance(record.event, e.SheetWritten | e.SheetChange)
        and record.event.character == name
        and can_see(viewer, record.audience)
    ]


def rolls(desk: Desk, viewer: Viewer) -> list[Line]:
    lines, drawn = [], None
    for step, record in _outcomes(desk, None):
        if isinstance(record.event, DiceDrawn):
            drawn = record.event
        elif isinstance(record.event, e.Rolled) and can_see(viewer, record.audience):
            source = _source(drawn, viewer) if drawn and record.event.roll.dice else {}
            lines.append(_line(desk, step, record, hidden=record.audience != EVERYONE, **source))
    return lines


def _source(drawn: DiceDrawn, viewer: Viewer) -> dict[str, Any]:
    """A cause that rests on the GM's word may hold a position in the log, which would tell of hidden rolls."""
    cause = drawn.cause if viewer == GM or not drawn.on_gms_word else ""
    return {"on_gms_word": drawn.on_gms_word, "chapter": drawn.chapter, "cause": cause}


def _outcomes(desk: Desk, as_of: int | None) -> Iterator[tuple[Step, Record[Any]]]:
    require_campaign(desk)
    for step in desk.history.steps:
        if as_of is None or step.reach <= desk.history.places[as_of]:
            yield from ((step, record) for record in desk.history.outcomes_of(step))


def _line(desk: Desk, step: Step, record: Record[Any], **more: Any) -> Line:
    given = desk.history[step.input].event if step.input else None
    post = given.message if isinstance(given, MessageReceived) and given.message.channel == THREAD else None
    post_id, url = (post.id or "", post.url) if post else ("", None)
    return Line(record.at, post_id, url, record.topic, record.event, record.rule, **more)


def require_campaign(desk: Desk) -> TabletopRuleset:
    if not isinstance(rules := desk.history.rules, TabletopRuleset):
        raise RefereeError("That is for tabletop campaigns, and this game is not one.")
    return rules
