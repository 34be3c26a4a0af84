"""The table in which the catalogue lasts from one process to the next, with the library's note of how far it has got.

It is only a cache, so a table that cannot be read or written costs time and nothing else.
"""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError, Tracking

log = logging.getLogger("referee.catalogue")

TABLE = "game_catalogue"  # and the name under which it is tracked
_CREATE = f"""CREATE TABLE IF NOT EXISTS {TABLE} (
    game TEXT PRIMARY KEY, first_id BIGINT NOT NULL, last_id BIGINT NOT NULL, last_position BIGINT NOT NULL,
    may_be_over BIGINT NOT NULL, digest TEXT NOT NULL, summary TEXT NOT NULL)"""
_UPSERT = f"""INSERT INTO {TABLE} VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game) DO UPDATE SET
    last_id = excluded.last_id, last_position = excluded.last_position, may_be_over = excluded.may_be_over,
    digest = excluded.digest"""


class Entry(NamedTuple):
    """What the notification log says of a game, with no event decoded."""

    game: str
    first_id: int  # of its notifications
    last_id: int
    last_position: int
    may_be_over: bool  # it has ended or been put away at some time, though that may have been undone
    head: str  # the hash of its last line


class CatalogueTable:
    def __init__(self, logs: Any) -> None:
        """`logs` is the library's application, on SQLite or PostgreSQL."""
        self._logs = logs
        self._is_postgres = hasattr(self._logs.recorder.datastore, "schema")

    def read(self) -> tuple[list[Entry], dict[str, str]]:
        """The entries, oldest first, and the summaries. There are no entries unless all of them fit the logs."""
        with self._if_possible():
            tracked = self._recorder.max_tracking_id(TABLE)
            with self._recorder.datastore.transaction(commit=False) as cursor:
                cursor.execute(
                    f"SELECT c.*, e.state FROM {TABLE} c LEFT JOIN {self._logs.recorder.events_table_name} e "
                    "ON e.originator_id = c.game AND e.originator_version = c.last_position ORDER BY c.first_id"
                )
                rows = cursor.fetchall()
            entries = [_entry(row) for row in rows]
            latest = max(rows, key=lambda row: int(row["last_id"]), default=None)
            is_sound = latest and tracked and tracked <= latest["last_id"] and latest["digest"] == _digest(entries)
            return entries if is_sound else [], {row["game"]: str(row["summary"]) for row in rows}
        return [], {}

    def write(self, entries: Collection[Entry], summaries: Mapping[str, str], *, afresh: bool) -> None:
        """The rows and the tracking move together. Of two processes, the one that has read further wins."""
        reached = max(entry.last_id for entry in entries)
        with self._if_possible(), suppress(IntegrityError):
            tracked = 0 if afresh else self._recorder.max_tracking_id(TABLE) or 0
            digest = _digest(entries)
            rows = [
                (*entry[:4], int(entry.may_be_over), digest, summaries.get(entry.game, ""))
                for entry in entries
                if entry.last_id > tracked
            ]
            if rows:
                self._recorder.insert_rows(Tracking(TABLE, reached), self._sql(_UPSERT), rows, afresh=afresh)

    def write_summaries(self, summaries: Mapping[str, str]) -> None:
        """Each names the log that it was made from, so these need no tracking."""
        with self._if_possible(), self._recorder.datastore.transaction(commit=True) as cursor:
            statement = self._sql(f"UPDATE {TABLE} SET summary = ? WHERE game = ?")
            cursor.executemany(statement, [(text, game) for game, text in sorted(summaries.items())])

    @cached_property
    def _recorder(self) -> Any:
        """The library has one class of tracking recorder for each database, to be extended with one's own writes."""
        factory = self._logs.factory
        return factory.tracking_recorder(type("CatalogueRecorder", (_Rows, factory.tracking_recorder_class), {}))

    def _sql(self, statement: str) -> str:
        return statement.replace("?", "%s") if self._is_postgres else statement

    @contextmanager
    def _if_possible(self) -> Iterator[None]:
        try:
            yield
        except (PersistenceError, LookupError, TypeError, ValueError) as error:  # the last three, from a damaged row
            log.debug("doing without the table %s: %s", TABLE, error)


class _Rows:
    def insert_rows(self: Any, tracking: Tracking, upsert: str, rows: list[tuple[Any, ...]], *, afresh: bool) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            if afresh:  # the library's tracking only goes forward, and a restored log may be shorter
                tracking_table = getattr(self, "tracking_table_name", "tracking")
                cursor.execute(f"DELETE FROM {tracking_table} WHERE application_name = '{TABLE}'")
            self._insert_tracking(cursor, tracking)  # first, as it makes any other writer wait
            if afresh:
                cursor.execute(f"DROP TABLE IF EXISTS {TABLE}")
                cursor.execute(_CREATE)
            cursor.executemany(upsert, rows)


def hash_of(line: object) -> str:
    """A damaged line may not even be bytes, and must hide no other game."""
    return sha256(line if isinstance(line, bytes) else b"").hexdigest()


def _entry(row: Any) -> Entry:
    """Its hash comes from the log itself, so the digest no longer fits if a game's last line has changed or gone."""
    head = hash_of(row["state"])
    return Entry(row["game"], row["first_id"], row["last_id"], row["last_position"], bool(row["may_be_over"]), head)


def _digest(entries: Collection[Entry]) -> str:
    """Of all the entries together, so that one that is lost is noticed too. The row written last has it."""
    return sha256(msgspec.json.encode(list(entries))).hexdigest()
