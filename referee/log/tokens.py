"""The console's tokens. They are kept beside the logs and never in one, and only as hashes."""

import re
import secrets
from base64 import b32encode
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from referee.log.store import Store

Use = Literal["link", "session"]

# Letters and digits alone, so that no forum's markup changes one. The prefix lets one be known wherever it turns up.
_PREFIX = "rfk"
_TOKEN = re.compile(rf"{_PREFIX}[a-z2-7]{{32}}")
_IN_A_TAG = re.compile(rf"<a\s[^<>]*?({_TOKEN.pattern})[^<>]*>")
_TABLES = (
    """CREATE TABLE IF NOT EXISTS console_tokens (
        digest TEXT NOT NULL, used_as TEXT NOT NULL, expires BIGINT NOT NULL,
        role TEXT NOT NULL, game TEXT NOT NULL, name TEXT NOT NULL, seat BIGINT NOT NULL, tenure BIGINT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS console_tokens_by_digest ON console_tokens (digest)",
    "CREATE TABLE IF NOT EXISTS console_address (id BIGINT PRIMARY KEY, url TEXT NOT NULL)",
)


class Grant(NamedTuple):
    """One thing that a token lets its holder do. An organiser may create games, and that is all."""

    role: Literal["organiser", "gm", "player"]
    game: str = ""
    name: str = ""  # of a GM; empty in a game that names none
    seat: int = 0
    tenure: int = 0  # which of the seat's holders: the entry that seated them, or 0 from the start


def new_token() -> str:
    return _PREFIX + b32encode(secrets.token_bytes(20)).decode().lower()


def tokens_in(text: str) -> set[str]:
    return set(_TOKEN.findall(text)) if _PREFIX in text else set()


def spelt_out(html: str) -> str:
    """Rich text is read for its words alone, and a token behind a link's words would go unnoticed."""
    return _IN_A_TAG.sub(r"\g<0>\1 ", html)


def without_tokens(text: str) -> str:
    """A reply that quotes a role card quotes its link too."""
    return _TOKEN.sub("private-link", text) if _PREFIX in text else text


class Tokens:
    """Times are seconds since 1970."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._ready = False

    def add(self, token: str, use: Use, expires: int, grant: Grant) -> None:
        self._run("INSERT INTO console_tokens VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _digest(token), use, expires, *grant)

    def find(self, token: str, use: Use, now: int) -> list[Grant]:
        rows = self._run(
            "SELECT * FROM console_tokens WHERE digest = ? AND used_as = ? AND expires > ?", _digest(token), use, now
        )
        return [Grant(*(row[field] for field in Grant._fields)) for row in rows]

    def move(self, token: str, use: Use, session: str, now: int, expires: int) -> None:
        """In one statement, so that of two who open a link at once, only one is signed in."""
        self._run(
            "UPDATE console_tokens SET digest = ?, used_as = 'session', expires = ? "
            "WHERE digest = ? AND used_as = ? AND expires > ?",
            *(_digest(session), expires, _digest(token), use, now),
        )

    def renew(self, session: str, now: int, if_before: int, expires: int) -> None:
        stale = "digest = ? AND expires > ? AND expires < ?"
        if self._run(f"SELECT 1 FROM console_tokens WHERE {stale}", _digest(session), now, if_before):
            self._run(f"UPDATE console_tokens SET expires = ? WHERE {stale}", expires, _digest(session), now, if_before)

    def remove(self, token: str, grant: Grant | None = None) -> None:
        """All that a token opens, or only what it has of this role in this game."""
        alike, values = (" AND role = ? AND game = ?", grant[:2]) if grant else ("", ())
        self._run(f"DELETE FROM console_tokens WHERE digest = ?{alike}", _digest(token), *values)

    def revoke(self, grant: Grant) -> None:
        self._run("DELETE FROM console_tokens WHERE role = ? AND game = ? AND name = ? AND seat = ?", *grant[:4])

    def reseat(self, game: str, seat: int, to: int | None) -> None:
        """The links of a seat's holder follow them to another number, or with None, end."""
        theirs = "role = 'player' AND game = ? AND seat = ?"
        if to is None:
            self._run(f"DELETE FROM console_tokens WHERE {theirs}", game, seat)
        else:
            self._run(f"UPDATE console_tokens SET seat = ? WHERE {theirs}", to, game, seat)

    def sweep(self, now: int) -> None:
        self._run("DELETE FROM console_tokens WHERE expires <= ?", now)

    def signed_in(self, now: int) -> set[Grant]:
        rows = self._run("SELECT * FROM console_tokens WHERE used_as = 'session' AND expires > ?", now)
        return {Grant(*(row[field] for field in Grant._fields)) for row in rows}

    def seats_with_links(self, game: str) -> list[int]:
        rows = self._run("SELECT DISTINCT seat FROM console_tokens WHERE role = 'player' AND game = ?", game)
        return sorted(row["seat"] for row in rows)

    def address(self) -> str:
        return next((str(row["url"]) for row in self._run("SELECT url FROM console_address")), "")

    def set_address(self, url: str) -> None:
        self._run("INSERT INTO console_address VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET url = excluded.url", url)

    def _run(self, statement: str, *values: str | int) -> list[Any]:
        if not self._ready:
            self._store.prepare(_TABLES)
            self._ready = True
        return self._store.query(statement, values)


def _digest(token: str) -> str:
    """160 random bits need no salt and no slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()
