"""Reads a game's file again, and says what will come of it."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from referee.app import log_text, new_game
from referee.app.read_model import ReadModel
from referee.app.rulesets import settings_from
from referee.app.settings_text import changes
from referee.errors import RefereeError
from referee.game.settings import Settings
from referee.game.state import SIGNUPS
from referee.reading.tables import Table


class Reread(NamedTuple):
    settings: Settings  # for `Game.configure`
    remarks: list[str]


def reread(model: ReadModel, file: Table) -> Reread:
    old = model.state.settings
    if model.state.phase.kind != SIGNUPS:
        settings = settings_from(deepcopy(file), old.name)
        wanted = new_game.revised(old, file) if settings.ruleset == old.ruleset else old
        return Reread(settings, list(_remark(model, "too-late", old, wanted)))
    settings = new_game.revised(old, deepcopy(file))
    remarks = list(_remark(model, "changed", old, settings))
    with suppress(RefereeError):  # a file with only a few lines was never meant to stand alone
        remarks += _remark(model, "left-out", settings, settings_from(file, old.name))
    return Reread(settings, remarks)


def _remark(model: ReadModel, key: str, old: Settings, new: Settings) -> Iterator[str]:
    page = log_text.gm_page(model)
    if found := changes(model, page, old, new):
        yield page.line(f"settings.{key}", changes=found)
