"""The forums that referee may contact: those of the forums file, and those that an organiser has added."""

import re
from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import msgspec

from referee.errors import RefereeError
from referee.forums import ENGINES, Forum, Pace, Secret, connect, guest
from referee.forums.kinds import KINDS, kind_of, thread_in
from referee.reading.times import read_zone

if TYPE_CHECKING:
    from referee.log.store import Store

POLL = timedelta(seconds=30)
GUEST_POLL = timedelta(minutes=1)
_TABLE = "CREATE TABLE IF NOT EXISTS console_forums (name TEXT PRIMARY KEY, login TEXT NOT NULL)"


class ForumConfig(NamedTuple):
    engine: str
    url: str
    account: str  # empty for none: then its threads are only followed
    secret: Secret | None
    poll: timedelta = POLL
    pace: Pace = Pace()
    time_zone: str = ""  # of the times that a visitor is shown, where its pages do not say
    webhook: Secret | None = None
    in_console: bool = True  # GMs may tie their games to it there

    def connect(self) -> Forum:
        assert self.secret
        return connect(self.engine, self.url, self.account, self.secret, self.pace)

    def visit(self) -> guest.Guest | Forum:
        return guest.visit(self.engine, self.url, self.pace, read_zone(self.time_zone) if self.time_zone else None)

    def address_of(self, thread: str) -> str:
        return f"{self.url.rstrip('/')}/{KINDS[self.engine].thread.format(thread=thread)}"


class Login(msgspec.Struct, frozen=True):
    """What an organiser gives of a forum. It is kept beside the logs and never in one, so no export has it."""

    url: str
    engine: str = ""
    account: str = ""
    secret: str = ""
    time_zone: str = ""
    webhook: str = ""

    def __repr__(self) -> str:
        return f"Login({self.url})"

    @property
    def config(self) -> ForumConfig:
        secret, webhook = (Secret(each) if each else None for each in (self.secret, self.webhook))
        poll = POLL if self.account else GUEST_POLL
        return ForumConfig(self.engine, self.url, self.account, secret, poll, time_zone=self.time_zone, webhook=webhook)


class ForumList:
    def __init__(self, store: "Store", from_file: Mapping[str, ForumConfig]) -> None:
        self._store = store
        self.from_file = from_file
        store.prepare([_TABLE])

    def all(self) -> dict[str, ForumConfig]:
        return {name: login.config for name, login in self.added().items()} | dict(self.from_file)

    def added(self) -> dict[str, Login]:
        rows = self._store.query("SELECT name, login FROM console_forums ORDER BY name")
        return {row["name"]: msgspec.json.decode(row["login"], type=Login) for row in rows}

    def add(self, given: Login) -> str:
        """Checks the address and any login first. It replaces what was known of that forum, and returns its name."""
        url = _front_page(given.url)
        name, earlier = _bare(url), self.added().get(_bare(url), Login(url))
        if any(_bare(each.url) == name and each.account and given.account for each in self.from_file.values()):
            raise RefereeError("The server's forums file already has an account on this forum.")
        # A secret is never shown again, so a blank stands for the old one. But it must go nowhere new.
        kept = earlier.secret if (earlier.url, earlier.account) == (url, given.account) else ""
        engine = given.engine or _engine_at(url)
        secret = (given.secret or kept) if given.account else ""
        login = Login(url, engine, given.account, secret, given.time_zone, given.webhook or earlier.webhook)
        _check(login)
        self._store.query(
            "INSERT INTO console_forums VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET login = excluded.login",
            (name, msgspec.json.encode(login).decode()),
        )
        return name

    def remove(self, name: str) -> None:
        self._store.query("DELETE FROM console_forums WHERE name = ?", (name,))

    def thread_at(self, link: str) -> tuple[str, str]:
        """The forum's name and the thread's number. The link itself is never fetched."""
        offered = {name: each for name, each in self.all().items() if each.in_console}
        address = _bare(link)
        fitting = [name for name, each in offered.items() if f"{address}/".startswith(f"{_bare(each.url)}/")]
        if not fitting:
            known = f" It knows {', '.join(_bare(each.url) for each in offered.values())}." if offered else ""
            raise RefereeError(f"That link is on no forum that an organiser has added to this console.{known}")
        name = max(fitting, key=lambda name: (len(offered[name].url), bool(offered[name].account)))
        if (thread := thread_in(address, offered[name].engine)) is None:
            raise RefereeError("That link does not name a thread. Open the thread by its title, and copy that address.")
        return name, thread


def _front_page(typed: str) -> str:
    """From any address that people copy of one, such as that of its index.php or of a thread."""
    parts = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
    path = re.sub(r"/(?:[^/]*\.php\b.*|(?:t|threads|topic)/.*)$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def _bare(url: str) -> str:
    host, slash, rest = re.sub(r"(?i)^https?://", "", url.strip()).partition("/")
    return f"{host.lower().removeprefix('www.')}{slash}{rest}".rstrip("/")


def _engine_at(url: str) -> str:
    if (engine := kind_of(guest.front_page(url))) is None:
        raise RefereeError("Its front page does not show its kind. Check the address, or choose the kind.")
    return engine


def _check(login: Login) -> None:
    if login.engine not in KINDS:
        raise RefereeError(f'"{login.engine}" is no kind of forum that referee knows.')
    if login.webhook and not login.webhook.startswith(("https://", "http://")):
        raise RefereeError("The address for alerts must start with https://.")
    if not login.account:
        login.config.visit().close()  # it refuses a bad address or time zone
    elif login.engine not in ENGINES:
        raise RefereeError(f"Referee cannot use an account on {KINDS[login.engine].title}. Leave the account blank.")
    elif not login.secret:
        raise RefereeError("Give the account's password, or on Discourse and XenForo its API key.")
    else:
        with login.config.connect() as forum:
            forum.me()
