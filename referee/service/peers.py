"""Keeps a service in touch with the others on its database, so that no two poll one forum.

This only saves requests. If two ever run one game, their commits still close each phase and send each letter once.
"""

import logging
import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from queue import SimpleQueue

import msgspec
from msgspec.structs import replace

from referee.errors import RefereeError
from referee.log.services import Listed, ServiceTable
from referee.service.duty import ALONE, Offer, duty_of

log = logging.getLogger("referee.service")
BEAT = timedelta(seconds=1)
# Each service counts its own beats since another's last. So no clocks are compared, and an outage of the database,
# in which nobody can beat, counts against nobody.
MISSED_BEATS = 10
_NUDGES_KEPT = 100


class Process(msgspec.Struct, frozen=True):
    host: str = msgspec.field(default_factory=socket.gethostname)
    id: int = msgspec.field(default_factory=os.getpid)


class _Notice(msgspec.Struct, frozen=True):
    process: Process = Process("", 0)
    offers: Mapping[str, Offer] = {}
    nudges: int = 0  # how many there have been
    nudged: tuple[str, ...] = ()  # the games of the latest


class Peers:
    """`beat` and `leave` are for one thread. Any other may set `offers`, read `duty` and call the rest."""

    def __init__(self, table: ServiceTable, name: str, process: Process | None = None) -> None:
        self.offers: Mapping[str, Offer] = {}
        self.duty = ALONE
        self._table = table
        self._name = name
        self._notice = _Notice(process or Process())
        self._has_joined = False
        self._others: dict[str, _Notice] = {}
        self._silent: dict[str, tuple[int, int]] = {}  # each one's beats, and how many it has missed since
        self._to_nudge: SimpleQueue[str] = SimpleQueue()
        self._shared: dict[str, datetime] = {}

    def beat(self) -> list[str]:
        """Show the others that this service lives, and settle its duty. Returns the games that they have nudged."""
        listed = [each for each in self._table.listed() if each.name == self._name or self._is_kept(each)]
        notices = {each.name: _read(each) for each in listed}
        self._notice = self._next_notice()
        if notices != {self._name: self._notice}:  # alone and with no news, it spares the disk
            self._table.beat(self._name, msgspec.json.encode(self._notice).decode())
        if self._name not in notices:  # another may have joined at the same moment
            notices = {each.name: _read(each) for each in self._table.listed()}
        self._has_joined = True
        notices[self._name] = self._notice
        self.duty = duty_of(self._name, {name: notice.offers for name, notice in notices.items()})
        del notices[self._name]
        before, self._others = self._others, notices
        self._silent = {name: silence for name, silence in self._silent.items() if name in notices}
        return [game for name, notice in notices.items() for game in _nudged_since(before.get(name), notice)]

    def leave(self) -> None:
        with suppress(RefereeError):  # the others will miss its beats instead
            self._table.remove(self._name)

    def nudge(self, game: str) -> None:
        if self._others:
            self._to_nudge.put(game)

    def share_readings(self, read_at: Mapping[str, datetime]) -> None:
        """So that another's console can say when each thread was read."""
        if self._others:
            news = {game: at for game, at in read_at.items() if self._shared.get(game) != at}
            self._table.note_readings({game: int(at.timestamp()) for game, at in news.items()})
            self._shared = dict(read_at)

    def read_at(self, game: str) -> datetime | None:
        seconds = self._table.read_at(game)
        return None if seconds is None else datetime.fromtimestamp(seconds, UTC)

    def _next_notice(self) -> _Notice:
        games = [self._to_nudge.get() for _ in range(self._to_nudge.qsize())]
        nudged = (*self._notice.nudged, *games)[-_NUDGES_KEPT:]
        return replace(self._notice, offers=dict(self.offers), nudges=self._notice.nudges + len(games), nudged=nudged)

    def _is_kept(self, other: Listed) -> bool:
        """One that is gone is struck off. If it lives after all, it joins again behind the rest."""
        beats, missed = self._silent.get(other.name, (None, 0))
        missed = missed + 1 if beats == other.beats else 0
        self._silent[other.name] = other.beats, missed
        # Only as it starts, since two containers can bear one name and would strike each other off for ever.
        is_predecessor = not self._has_joined and _has_ended(_read(other).process, self._notice.process)
        if missed < MISSED_BEATS and not is_predecessor:
            return True
        log.info("service %s has gone without stopping", other.name)
        self._table.remove(other.name)
        return False


def _read(listed: Listed) -> _Notice:
    """A service of some other release, whose notice cannot be read, is left nothing."""
    try:
        return msgspec.json.decode(listed.notice, type=_Notice)
    except msgspec.DecodeError:
        return _Notice()


def _nudged_since(before: _Notice | None, now: _Notice) -> tuple[str, ...]:
    new = now.nudges - (before.nudges if before else 0)
    return now.nudged[-new:] if new > 0 else ()


def _has_ended(other: Process, own: Process) -> bool:
    """So that a restart after a crash need not wait. A wrong yes costs only a change of hands."""
    if other.host != own.host:
        return False
    if other.id == own.id or os.name != "posix":  # on Windows, to ask after a process in this way would end it
        return True
    try:
        os.kill(other.id, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
