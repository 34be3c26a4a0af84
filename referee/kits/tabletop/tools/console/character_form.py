"""The form in which a player makes a character, or corrects one that they have not yet played."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flask import request
from werkzeug.datastructures import MultiDict

from referee.app.intake.submitting import why_closed
from referee.app.read_model import ReadModel
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.sheet import Character, Section, Sheet
from referee.kits.tabletop.sheet_form import Part
from referee.kits.tabletop.tools import campaign, sheet_preview
from referee.kits.tabletop.tools.console import commands, fields
from referee.reading.commands import Said
from referee.reading.exact_values import exact
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.showing import show_player
from referee.web.visit import visit

player = GuardedRoutes("player_character", "player", "tabletop")
ROUTES = (player,)

_TICKED = "yes"


class Entry(NamedTuple):
    """As it stands in the form, however wrong."""

    section: Section
    name: str
    value: str


class FilledPart(NamedTuple):
    part: Part
    values: dict[str, str]  # of the entries that have a field of their own
    rows: list[Entry]


class FilledForm(NamedTuple):
    name: str
    parts: list[FilledPart]
    preview: sheet_preview.Preview


class CharacterForm:
    """It is for a new character, or else for the seat's own that has this name."""

    def __init__(self, model: ReadModel, seat: int, name: str = "") -> None:
        self._model, self._seat = model, seat
        self._system = campaign.require_campaign(model).system_in(model.state)
        self._board: Board = model.state.board
        own = next((each for each in self._board.of_seat(seat) if each.name == name), None)
        self._character = own or Character("", seat, "open", {})
        self._parts = self._system.form(self._board, self._character)
        self.is_open = own is None or name in self._board.unplayed.names

    def filled(self, typed: MultiDict[str, str] | None = None) -> FilledForm:
        """With what was typed in it, or else as it starts."""
        name = typed.get("name", "") if typed else self._character.name
        entries = list(self._typed(typed) if typed else self._at_first())
        preview = sheet_preview.preview(self._model, self._seat, " ".join(name.split()), _create(name, entries))
        return FilledForm(name, [self._fill(part, entries) for part in self._parts], preview)

    def command(self, typed: MultiDict[str, str]) -> Said:
        name, entries = typed.get("name", ""), list(self._typed(typed))
        fields.checked([name, *(text for each in entries for text in (each.name, each.value))])
        return _create(name, entries)

    def _typed(self, typed: MultiDict[str, str]) -> Iterator[Entry]:
        for place, part in enumerate(self._parts):
            for name in part.names:
                if part.section.kind is bool and name in typed.getlist(f"ticked-{place}"):
                    yield Entry(part.section, name, _TICKED)
                elif value := typed.get(f"{part.section.key}-{name}", "").strip():
                    yield Entry(part.section, name, value)
            for name, value in zip(typed.getlist(f"name-{place}"), typed.getlist(f"value-{place}"), strict=False):
                if name.strip() or value.strip():
                    yield Entry(part.section, name.strip(), value.strip())

    def _at_first(self) -> Iterator[Entry]:
        sheet: Sheet = self._system.as_written(self._board, self._character).sheet if self._character.sheet else {}
        for part in self._parts:
            for name, value in (sheet.get(part.section.key, {}) if self._character.name else part.start).items():
                if self._home_of(part.section, name) is part:
                    yield Entry(part.section, name, _TICKED if value is True else str(value))

    def _fill(self, part: Part, entries: Sequence[Entry]) -> FilledPart:
        values: dict[str, str] = {}
        rows = []
        for entry in entries:
            if self._home_of(entry.section, entry.name) is not part:
                continue
            if entry.name in part.names and entry.name not in values:
                values[entry.name] = entry.value
            else:
                rows.append(entry)
        return FilledPart(part, values, rows)

    def _home_of(self, section: Section, name: str) -> Part | None:
        """A section may have several parts, such as one for the items that are weapons."""
        parts = [part for part in self._parts if part.section.key == section.key]
        named = (part for part in parts if name in part.names or name in part.listed)
        return next(named, None) or next((part for part in reversed(parts) if part.takes_more), None)


@player.post("/character")
@acts
def make() -> Done:
    return commands.submit(str(_asked_for().command(request.form)))


@player.post("/character/preview")
def preview() -> str:
    """The parts of the form that follow from its fields. While forms are closed, the model may be ahead of the news."""
    if why_closed(visit.game.read()):
        return ""
    return show_player("tabletop/character_preview", preview=_asked_for().filled(request.form).preview)


def _asked_for() -> CharacterForm:
    return CharacterForm(visit.game.read(), visit.grant.seat, request.form.get("corrects", ""))


def _create(name: str, entries: Sequence[Entry]) -> Said:
    written = (f"{each.section.key} {exact(each.name)} = {_value(each)}".rstrip() for each in entries)
    return Said("create", f"{exact(name)}: {', '.join(written)}")


def _value(entry: Entry) -> str:
    if entry.section.kind is bool:
        return _TICKED
    is_a_number = entry.section.kind is int and re.fullmatch(r"[+-]?[0-9]+", entry.value)
    return entry.value if is_a_number or not entry.value else exact(entry.value)
