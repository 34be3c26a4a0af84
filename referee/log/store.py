"""Keeps the logs of many games, side by side, through the eventsourcing library."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from referee.errors import RefereeError
from referee.log.record import Entry, Overtaken, unseal

_PAGE = 1_000
_MOST_GAMES = 1_000_000
_OPEN_TRIES = 20


class _Logs(Application[str]):
    name = "Referee"

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's environment is left out: a stray variable must never move a game elsewhere.
        return Environment(name, {**(env or {}), "ORIGINATOR_ID_TYPE": "text"})


class Store:
    """An SQLite file, a `postgresql://` URL, or memory if there is neither."""

    def __init__(self, database: Path | str | None) -> None:
        is_url = self._is_postgres = isinstance(database, str)
        self.place = _without_login(str(database)) if is_url else str(database)
        self._games: list[str] = []
        self._looked_to = 0  # the last event in which a new game has been looked for
        self._looking = threading.Lock()
        with self._explained():
            self._logs = _open(_postgres(str(database)) if is_url else _sqlite(Path(database))) if database else _Logs()

    def append(self, game: str, entries: Sequence[Entry]) -> None:
        """Store all of the entries or none."""
        with self._explained():
            self._logs.recorder.insert_events(
                [StoredEvent(game, entry.record.position, entry.record.topic, entry.line) for entry in entries]
            )

    def read(self, game: str, after: int = 0) -> Iterator[Entry]:
        """Entries are decoded one by one, so the first can tell a reader what to import for the rest."""
        with self._explained():
            while page := self._logs.recorder.select_events(game, gt=after, limit=_PAGE):
                for stored in page:
                    yield unseal(stored.state, stored.topic, stored.originator_version)
                if len(page) < _PAGE:
                    return
                after = page[-1].originator_version

    def games(self, first_topic: str) -> list[str]:
        """The name of every game, oldest first, found by the topic that each log starts with."""
        recorder = self._logs.recorder
        with self._explained(), self._looking:
            if (last := recorder.max_notification_id() or 0) > self._looked_to:
                found = recorder.select_notifications(self._looked_to + 1, _MOST_GAMES, last, [first_topic])
                self._games += [str(notification.originator_id) for notification in found]
                self._looked_to = last
            return list(self._games)

    def query(self, statement: str, values: Sequence[str | int] = ()) -> list[Any]:
        """One SQL statement on a table beside the logs, with `?` for each value. Memory has no such tables."""
        datastore = getattr(self._logs.recorder, "datastore", None)
        if datastore is None:
            return []
        reads = statement.startswith("SELECT")
        with self._explained(), datastore.transaction(commit=not reads) as cursor:
            cursor.execute(statement.replace("?", "%s") if self._is_postgres else statement, values)
            return list(cursor.fetchall()) if reads else []

    def prepare(self, tables: Sequence[str]) -> None:
        """Run each CREATE ... IF NOT EXISTS. Two processes can race even so, and the loser then finds it there."""
        for statement in tables:
            try:
                self.query(statement)
            except RefereeError:
                self.query(statement)

    def close(self) -> None:
        self._logs.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Overtaken("Something else kept writing to this game. Try again.") from error
        except (PersistenceError, sqlite3.Error, OSError) as error:
            raise RefereeError(f"Cannot use the database {self.place}: {error}.") from error


def _open(env: dict[str, str]) -> _Logs:
    for _ in range(_OPEN_TRIES):
        try:
            return _Logs(env)
        except (PersistenceError, sqlite3.OperationalError) as error:
            # Processes that open a new database together race to set it up.
            if not any(sign in str(error) for sign in ("locked", "already exists", "concurrently")):
                raise
            time.sleep(0.05)
    return _Logs(env)


def _sqlite(path: Path) -> dict[str, str]:
    if not path.exists():
        path.touch(mode=0o600)  # it will hold every role
    return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path.resolve().as_uri()}


def _postgres(url: str) -> dict[str, str]:
    if find_spec("psycopg") is None:
        raise RefereeError('PostgreSQL needs its driver. In referee\'s folder, run: pip install ".[postgres]"')
    try:
        parts = urlsplit(url)
        port = parts.port or 5432
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("postgres", "postgresql") or not (parts.hostname and parts.username and parts.path[1:]):
        raise RefereeError(
            "A database URL looks like postgresql://USER:PASSWORD@HOST/NAME, with odd characters %-encoded."
        )
    if parts.query:
        raise RefereeError("A database URL takes no options. Set PostgreSQL's own variables, such as PGSSLMODE.")
    return {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_HOST": unquote(parts.hostname),
        "POSTGRES_PORT": str(port),
        "POSTGRES_USER": unquote(parts.username),
        "POSTGRES_PASSWORD": unquote(parts.password or ""),
        "POSTGRES_DBNAME": unquote(parts.path[1:]),
        "POSTGRES_CONNECT_TIMEOUT": "10",
        "POSTGRES_LOCK_TIMEOUT": "10",  # each insert locks the table, by default with no limit on the wait
        "POSTGRES_PRE_PING": "y",
    }


def _without_login(url: str) -> str:
    return url.rpartition("@")[2].partition("?")[0]
