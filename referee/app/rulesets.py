"""Finds rulesets through the `referee.rulesets` entry point."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import TYPE_CHECKING, Any

from referee.errors import RefereeError, nearest
from referee.game import game_file, outbox, put_away, replay_choice, service_events, thread_link
from referee.game.edition import EDITION, NewerEdition, edition_named_in
from referee.game.history import History
from referee.game.inputs import GameCreated
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.log.record import DamagedLog, StoredRecord, UnknownEvent
from referee.reading.tables import Table

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

# Beside those that `History` imports, these declare events. Each must be loaded before any log is read.
EVENT_MODULES = (outbox, put_away, replay_choice, service_events, thread_link)


@cache
def installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow to import, and a game of our own rulesets opens without it

    return {entry.name: entry for entry in sorted(entry_points(group="referee.rulesets"), key=lambda e: e.name)}


def ruleset(name: str) -> Ruleset[Any]:
    module = _our_module(name)
    if module is None and name not in installed():
        raise RefereeError(f'The ruleset "{name}" is not installed. {nearest(name, installed())}')
    rules: Ruleset[Any] = import_module(module).RULESET if module else installed()[name].load()
    return rules


def package_of(name: str) -> str:
    return (_our_module(name) or installed()[name].module).partition(".")[0]


def is_installed(name: str) -> bool:
    return _our_module(name) is not None or name in installed()


def _our_module(name: str) -> str | None:
    """One that comes with referee is found by its name, which spares a search of every installed package."""
    module = f"referee.rulesets.{name.replace('-', '_')}"
    return module if re.fullmatch(r"[a-z][a-z0-9-]*", name) and find_spec(module) else None


def settings_from(file: Table, default_name: str) -> Settings:
    return game_file.read_settings(file, ruleset(file.choice("ruleset", installed())), default_name)


def load(entries: Iterable[StoredRecord]) -> History:
    """A log, under the ruleset that its first event names. That is imported before the rest is read."""
    rest = iter(entries)
    try:
        first = next(rest, None)
    except UnknownEvent as error:
        if (edition := edition_named_in(error)) > EDITION:
            raise NewerEdition(edition, error.fault) from error
        raise
    if first is None or not isinstance(first.record.event, GameCreated):
        raise DamagedLog(1, "it does not start a game")
    return History(ruleset(first.record.event.settings.ruleset), chain([first], rest))
