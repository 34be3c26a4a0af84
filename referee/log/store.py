"""Keeps the logs of many games, side by side, through the eventsourcing library."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from referee.errors import RefereeError
from referee.log.database import CUT_SHORT, Logs, copy_to, is_read_only, open_postgres, open_sqlite
from referee.log.record import Overtaken, StoredRecord, from_stored

_PAGE = 1_000
_MOST_GAMES = 1_000_000


class Store:
    """An SQLite file, a `postgresql://` URL, or memory if there is neither."""

    def __init__(self, database: Path | str | None) -> None:
        is_url = self._is_postgres = isinstance(database, str)
        self.place = _without_login(str(database)) if is_url else str(database)
        self._games: list[str] = []
        self._looked_to = 0  # the last event in which a new game has been looked for
        self._looking = threading.Lock()
        self._read_only = isinstance(database, Path) and is_read_only(database)
        self._was_there = isinstance(database, Path) and database.exists()
        self._closing = ExitStack()
        with self._explained():
            if isinstance(database, Path) and self._read_only:
                database = copy_to(Path(self._closing.enter_context(TemporaryDirectory())), database)
            self._logs = (
                (open_postgres(str(database)) if is_url else open_sqlite(Path(database))) if database else Logs()
            )
        self._closing.callback(self._logs.close)

    def append(self, game: str, entries: Sequence[StoredRecord]) -> None:
        """Store all of the entries or none."""
        self._require_writable()
        with self._explained():
            self._logs.recorder.insert_events(
                [StoredEvent(game, entry.record.position, entry.record.topic, entry.line) for entry in entries]
            )

    def read(self, game: str, after: int = 0) -> Iterator[StoredRecord]:
        """Entries are decoded one by one, so the first can tell a reader what to import for the rest."""
        with self._explained():
            while page := self._logs.recorder.select_events(game, gt=after, limit=_PAGE):
                for stored in page:
                    yield from_stored(stored.state, stored.topic, stored.originator_version)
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

    def why_empty(self) -> str:
        return f"The database {self.place} holds no game. {CUT_SHORT}" if self._was_there else "There is no game yet."

    def query(self, statement: str, values: Sequence[str | int] = ()) -> list[Any]:
        """One SQL statement on a table beside the logs, with `?` for each value. Memory has no such tables."""
        datastore = getattr(self._logs.recorder, "datastore", None)
        if datastore is None:
            return []
        reads = statement.startswith("SELECT")
        if not reads and not statement.startswith("CREATE"):
            self._require_writable()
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
        self._closing.close()

    def _require_writable(self) -> None:
        if self._read_only:
            raise RefereeError(
                f"The database {self.place} or its folder is read-only. To change a game, copy it elsewhere."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Overtaken("Something else kept writing to this game. Try again.") from error
        except (PersistenceError, sqlite3.Error, OSError) as error:
            hint = f" {CUT_SHORT}" if any(sign in str(error) for sign in ("malformed", "no whole")) else ""
            raise RefereeError(f"Cannot use the database {self.place}: {error}.{hint}") from error


def _without_login(url: str) -> str:
    return url.rpartition("@")[2].partition("?")[0]
