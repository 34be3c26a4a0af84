"""Keeps the logs of many games, side by side, through the eventsourcing library."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from referee.errors import RefereeError
from referee.log.database import CUT_SHORT, Logs, copy_to, is_read_only, open_postgres, open_sqlite
from referee.log.record import Overtaken, Record, StoredRecord, from_stored

if TYPE_CHECKING:
    from referee.log.catalogue import Catalogue

_PAGE = 1_000
_OVERTAKEN = "Something else kept writing to this game. Try again."


class Store:
    """An SQLite file, a `postgresql://` URL, or memory if there is neither."""

    def __init__(self, database: Path | str | None) -> None:
        is_url = self._is_postgres = isinstance(database, str)
        self.place = _without_login(str(database)) if is_url else str(database)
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
            if entries and not self._can_follow(game, entries[0].record):
                raise Overtaken(_OVERTAKEN)
            self._logs.recorder.insert_events(
                [StoredEvent(game, entry.record.position, entry.record.topic, entry.line) for entry in entries]
            )

    def read(self, game: str, after: int = 0, most: int | None = None) -> Iterator[StoredRecord]:
        """Entries are decoded one by one, so the first can tell a reader what to import for the rest."""
        last = None if most is None else after + most
        with self._explained():
            while page := self._logs.recorder.select_events(game, gt=after, lte=last, limit=_PAGE):
                for stored in page:
                    yield from_stored(stored.state, stored.topic, stored.originator_version)
                if len(page) < _PAGE:
                    return
                after = page[-1].originator_version

    def has(self, game: str) -> bool:
        if not game.isprintable():  # a database may refuse even to look for such a name
            return False
        with self._explained():
            return bool(self._logs.recorder.select_events(game, limit=1))

    def only_game(self) -> str | None:
        """If there is just one, its name, from the two ends of the index. Memory has no index."""
        table = getattr(self._logs.recorder, "events_table_name", "")
        ends = self.query(
            f"SELECT (SELECT MIN(originator_id) FROM {table}) AS low, (SELECT MAX(originator_id) FROM {table}) AS high"
        )
        return next((row["low"] for row in ends if row["low"] == row["high"]), None)

    def catalogue(self, closing_topics: Collection[str]) -> "Catalogue":
        from referee.log.catalogue import Catalogue  # a command about one game has no use for it

        return Catalogue(self._logs, closing_topics, self._explained)

    @property
    def takes_snapshots(self) -> bool:
        return self._logs.snapshots is not None and not self._read_only

    def snapshot(self, game: str) -> bytes | None:
        with self._explained():
            found = (
                self._logs.snapshots.recorder.select_events(game, desc=True, limit=1) if self._logs.snapshots else ()
            )
        return found[0].state if found else None

    def replace_snapshot(self, game: str, position: int, snapshot: bytes) -> None:
        """The library never deletes, so it would keep every one."""
        assert self._logs.snapshots
        recorder: Any = self._logs.snapshots.recorder
        self.query(f"DELETE FROM {recorder.events_table_name} WHERE originator_id = ?", [game])
        with self._explained():
            recorder.insert_events([StoredEvent(game, position, "snapshot", snapshot)])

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

    def _can_follow(self, game: str, record: Record[Any]) -> bool:
        """A free position is not enough: a backup may have been restored since the writer read the log."""
        if record.position == 1:
            return True
        before = self._logs.recorder.select_events(game, gt=record.position - 2, lte=record.position - 1)
        return [sha256(each.state).hexdigest() for each in before] == [record.previous]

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
            raise Overtaken(_OVERTAKEN) from error
        except (PersistenceError, sqlite3.Error, OSError) as error:
            hint = f" {CUT_SHORT}" if any(sign in str(error) for sign in ("malformed", "no whole")) else ""
            raise RefereeError(f"Cannot use the database {self.place}: {error}.{hint}") from error


def _without_login(url: str) -> str:
    return url.rpartition("@")[2].partition("?")[0]
