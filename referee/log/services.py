"""Which services are running on this database. It is kept beside the logs, and deleting it loses nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from referee.log.store import Store

_TABLES = (
    """CREATE TABLE IF NOT EXISTS services (
        name TEXT PRIMARY KEY, joined BIGINT NOT NULL, beats BIGINT NOT NULL, notice TEXT NOT NULL)""",
    "CREATE TABLE IF NOT EXISTS service_readings (game TEXT PRIMARY KEY, read_at BIGINT NOT NULL)",
)
_ROWS_AT_ONCE = 400  # an old SQLite takes only 999 values in a statement


class Listed(NamedTuple):
    name: str
    beats: int  # it goes up for as long as the service lives
    notice: str  # what it tells the others


class ServiceTable:
    """Times are seconds since 1970."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._ready = False

    def listed(self) -> list[Listed]:
        """In the order in which they joined."""
        rows = self._run("SELECT name, beats, notice FROM services ORDER BY joined, name")
        return [Listed(*(row[field] for field in Listed._fields)) for row in rows]

    def beat(self, name: str, notice: str) -> None:
        """A service that is not listed joins, behind the others."""
        self._run(
            "INSERT INTO services VALUES (?, (SELECT COALESCE(MAX(joined), 0) + 1 FROM services), 0, ?) "
            "ON CONFLICT (name) DO UPDATE SET beats = services.beats + 1, notice = excluded.notice",
            *(name, notice),
        )

    def remove(self, name: str) -> None:
        self._run("DELETE FROM services WHERE name = ?", name)

    def read_at(self, game: str) -> int | None:
        rows = self._run("SELECT read_at FROM service_readings WHERE game = ?", game)
        return rows[0]["read_at"] if rows else None

    def note_readings(self, read_at: Mapping[str, int]) -> None:
        rows = sorted(read_at.items())  # in one order, so that two writers cannot deadlock
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            self._run(
                f"INSERT INTO service_readings VALUES {', '.join(['(?, ?)'] * len(some))} "
                "ON CONFLICT (game) DO UPDATE SET read_at = excluded.read_at",
                *(value for row in some for value in row),
            )

    def _run(self, statement: str, *values: str | int) -> list[Any]:
        if not self._ready:
            self._store.prepare(_TABLES)
            self._ready = True
        return self._store.query(statement, values)
