"""Opens an SQLite file or a PostgreSQL database, and says why if it cannot be used."""

import os
import shutil
import sqlite3
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

from eventsourcing.application import Application
from eventsourcing.persistence import PersistenceError
from eventsourcing.utils import Environment, EnvType

from referee.errors import RefereeError

CUT_SHORT = "It may have been cut short in copying, or copied without the file beside it whose name ends in -wal."
_PAGE = 512  # bytes: a page of SQLite's is a multiple of this
_OPEN_TRIES = 20
_CONNECT_SECONDS = 10


class Logs(Application[str]):
    name = "Referee"

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's environment is left out: a stray variable must never move a game elsewhere.
        return Environment(name, {**(env or {}), "ORIGINATOR_ID_TYPE": "text"})


def is_read_only(path: Path) -> bool:
    """SQLite writes beside a database even to read it."""
    return path.exists() and not all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))


def copy_to(folder: Path, path: Path) -> Path:
    copy = folder / "copy.db"
    for source, target in ((path, copy), (_wal(path), _wal(copy))):
        if source.exists():
            shutil.copyfile(source, target)
    return copy


def open_sqlite(path: Path) -> Logs:
    if not path.exists():
        path.touch(mode=0o600)  # it will hold every role
    # SQLite would read the lost end of its last page as zeros, and would take a file of one byte for a new one.
    if path.stat().st_size % _PAGE and path.is_file():
        raise sqlite3.DatabaseError("it is no whole database")
    return _open({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path.resolve().as_uri()})


def open_postgres(url: str) -> Logs:
    if find_spec("psycopg") is None:
        raise RefereeError('PostgreSQL needs its driver. In referee\'s folder, run: pip install ".[postgres]"')
    import psycopg

    login = _login(url)
    try:
        # The library's pool tries again until it times out, and never says what the server answered.
        psycopg.connect(psycopg.conninfo.make_conninfo(**login, connect_timeout=_CONNECT_SECONDS)).close()
    except psycopg.Error as error:
        raise PersistenceError(str(error).partition("\n")[0].rpartition("failed: ")[2]) from error
    return _open(
        {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            **{f"POSTGRES_{key.upper()}": value for key, value in login.items()},
            "POSTGRES_CONNECT_TIMEOUT": str(_CONNECT_SECONDS),
            "POSTGRES_LOCK_TIMEOUT": "10",  # each insert locks the table, by default with no limit on the wait
            "POSTGRES_PRE_PING": "y",
        }
    )


def _open(env: dict[str, str]) -> Logs:
    env = {**env, "IS_SNAPSHOTTING_ENABLED": "y"}
    for _ in range(_OPEN_TRIES):
        try:
            return Logs(env)
        except (PersistenceError, sqlite3.OperationalError) as error:
            # Processes that open a new database together race to set it up.
            if not any(sign in str(error) for sign in ("locked", "already exists", "concurrently")):
                raise
            time.sleep(0.05)
    return Logs(env)


def _wal(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _login(url: str) -> dict[str, str]:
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
        "host": unquote(parts.hostname),
        "port": str(port),
        "user": unquote(parts.username),
        "password": unquote(parts.password or ""),
        "dbname": unquote(parts.path[1:]),
    }
