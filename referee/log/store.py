"""Keeps the logs of many games, side by side, through the eventsourcing library."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, Mapper, OperationalError, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from referee.errors import RefereeError
from referee.log.record import Entry, unseal

_PAGE = 5_000
_OPEN_TRIES = 20


class Overtaken(RefereeError):
    """Another process wrote to the game first."""


class _Stored(msgspec.Struct, gc=False):
    """An entry under the names that eventsourcing gives to a game and a position."""

    originator_id: str
    originator_version: int
    entry: Entry


class _EntryMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry = domain_event.entry
        return StoredEvent(domain_event.originator_id, entry.record.position, entry.record.topic, entry.line)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        position = stored_event.originator_version
        entry = unseal(stored_event.state, stored_event.topic, position)
        return _Stored(str(stored_event.originator_id), position, entry)


class _Logs(Application[str]):
    name = "Referee"

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's environment is left out: a stray variable must never move a game elsewhere.
        return Environment(name, {**(env or {}), "ORIGINATOR_ID_TYPE": "text"})

    def construct_mapper(self) -> Mapper[str]:
        return _EntryMapper(self.construct_transcoder())


class Store:
    """An SQLite file, or memory if there is no path."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._explained():
            self._logs = _open_sqlite(path) if path else _Logs()

    def append(self, game: str, entries: Sequence[Entry]) -> None:
        """Store all of the entries or none."""
        with self._explained():
            self._logs.events.put([_Stored(game, entry.record.position, entry) for entry in entries])

    def read(self, game: str, after: int = 0) -> Iterator[Entry]:
        """Entries are decoded one by one, so the first can tell a reader what to import for the rest."""
        with self._explained():
            while True:
                start = after
                page: Iterator[Any] = self._logs.events.get(game, gt=after, limit=_PAGE)
                for stored in page:
                    after = stored.originator_version
                    yield stored.entry
                if after - start < _PAGE:
                    return

    def games(self, first_topic: str) -> list[str]:
        """The name of every game, oldest first, found by the topic that each log starts with."""
        with self._explained():
            found = self._logs.recorder.select_notifications(None, 2**31, topics=[first_topic])
        return [str(notification.originator_id) for notification in found]

    def close(self) -> None:
        self._logs.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Overtaken("Something else kept writing to this game. Try again.") from error
        except (PersistenceError, sqlite3.Error, OSError) as error:
            raise RefereeError(f"Cannot use the database {self.path}: {error}.") from error


def _open_sqlite(path: Path) -> _Logs:
    if not path.exists():
        path.touch(mode=0o600)  # it will hold every role
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path.resolve().as_uri()}
    for _ in range(_OPEN_TRIES):
        try:
            return _Logs(env)
        except (OperationalError, sqlite3.OperationalError) as error:
            # Processes that open a new file together race to set its journal mode.
            if "locked" not in str(error):
                raise
            time.sleep(0.05)
    return _Logs(env)
