"""What all requests share: the games, each behind its own lock, and the limits."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache
from markupsafe import Markup
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import NotFound

from referee.app import Game, Referee
from referee.app.connecting.forum_list import ForumList
from referee.app.log_text import OutcomeText
from referee.forums import Finding
from referee.web.memory import Limit, Recent

MAX_FORM = 300_000  # bytes
MAX_UPLOAD = 20_000_000
KEPT_GAMES = 64  # in memory, of those that were visited last
_KEPT_SECONDS = 30 * 60

ReadAt = Callable[[str], datetime | None]
"""When the service last read the thread of the game with this name, if it has."""


@dataclass
class Notice:
    """What came of a form, for the next page to show."""

    text: str = ""
    failed: bool = False
    lines: list[OutcomeText] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    letters: list[Markup] = field(default_factory=list)
    link: str = ""
    findings: list[Finding] = field(default_factory=list)  # of a forum's checkup
    taken: str = ""  # the form that was acted on, whose draft the browser can forget
    action: str = ""  # the form that failed, and what was typed in it
    typed: MultiDict[str, str] = field(default_factory=MultiDict)


class SignIn(NamedTuple):
    session: str
    earlier_csrf_token: str
    to: str


@dataclass
class _Handle:
    game: Game
    lock: threading.Lock = field(default_factory=threading.Lock)


class Console:
    def __init__(self, referee: Referee, address: str, forums: ForumList, read_at: ReadAt | None = None) -> None:
        self.read_at: ReadAt = read_at or (lambda _: None)
        self.referee = referee
        self.forums = forums
        self.address = address
        self.notices: Recent[Notice] = Recent(200)  # by session
        self.done: Recent[str] = Recent(10_000)  # where each form that has been acted on led
        self.entered: Recent[SignIn] = Recent(20)  # what each sign-in form gave
        self.replays: Recent[str] = Recent(20)  # by the head of the log
        self.bad_links = Limit("10 per 10 minutes")  # by client
        self.sign_ins = Limit("100 per 10 minutes")  # by client
        self.forms = Limit("60 per 10 minutes")  # by seat
        self.new_games = Limit("20 per 10 minutes")  # for all organisers
        self.contacts = Limit("30 per 10 minutes")  # of a forum by the console itself, for each game or for organisers
        self.creating = threading.Lock()  # so that a double tap makes one game
        self.signing_in = threading.Lock()  # and spends one link
        self._kept: TTLCache[str, _Handle] = TTLCache(KEPT_GAMES, _KEPT_SECONDS)
        self._alive = WeakValueDictionary[str, _Handle]()  # those, and any in use, so that no game has two locks
        self._lock = threading.Lock()

    @contextmanager
    def holding(self, name: str) -> Iterator[Game]:
        """A handle is not thread-safe, so it serves one request at a time. Never hold two."""
        with self._lock:
            if (handle := self._alive.get(name)) is None:
                if not self.referee.has_game(name):
                    raise NotFound
                handle = self._alive[name] = _Handle(self.referee.game(name))
            self._kept[name] = handle
        with handle.lock:
            yield handle.game
