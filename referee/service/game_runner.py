"""Looks after one game, a round at a time."""

import logging
import threading
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import partial

from referee.app import Game, RefereeError
from referee.app.connecting import linking
from referee.app.connecting.forum_list import POLL
from referee.app.outbox import letters
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts, operations, owing
from referee.app.unattended.routing_keys import RoutingKeys
from referee.errors import nearest
from referee.forums import ForumError, Pace, ResultUnknown, Secret, TryLater
from referee.game.outbox import Address
from referee.game.service import Service
from referee.reading.message import THREAD
from referee.service.backoff import REST, Backoff
from referee.service.duty import ALONE, Duty
from referee.service.follower import FollowedForum, Follower
from referee.service.forum_account import ForumAccount
from referee.service.reader import Reader
from referee.service.sender import Sender
from referee.service.thread_locks import Attempt, ThreadLocks
from referee.service.webhook import alert_by_webhook

log = logging.getLogger("referee.service")
_SOON = timedelta(seconds=1)
_READING = "reading"
_CLEARING = "clearing the inbox"


class ForumConnection:
    """A game's tie to its forum."""

    def __init__(self, game: Game, site: ForumAccount, service: Service, sender: str, attempt: Attempt) -> None:
        self.site = site
        self.place = service.forum, service.all_threads
        self.forum = site.connection()
        self.reader = Reader(game, site, service)
        self.sender = Sender(game, self.forum, service, sender)
        self.locks = ThreadLocks(game, self.forum, service.all_threads, attempt)


class GameRunner:
    def __init__(
        self,
        game: Game,
        sites: Mapping[str, ForumAccount],
        webhook: Secret | None,
        sender: str,
        followed: Mapping[str, FollowedForum] | None = None,
    ) -> None:
        self.game = game
        self.forum = ""
        self.read_at: datetime | None = None
        self.deadline: datetime | None = None  # as of when it last stood by
        self.is_done = False  # as of its last round
        self._sites = sites
        self._followed = {} if followed is None else followed
        self._follower: Follower | None = None
        self._webhook = webhook
        self._sender = sender
        self._connection: ForumConnection | None = None
        self._backoff = Backoff[str](game.now)  # by job

    def publish_routing(self) -> ReadModel:
        """Tell the game's forum which private messages are this game's."""
        name = self.game.name
        try:
            model = self.game.read()
            self.forum, keys = model.service.forum, RoutingKeys.of(model)
        except Exception:
            for site in list(self._sites.values()):
                site.unloadable |= {name} - site.routing.keys()
            raise
        for forum, site in list(self._sites.items()):
            if forum == self.forum:
                site.note_routing(name, keys)
            else:
                site.routing.pop(name, None)
            site.unloadable.discard(name)
        return model

    def round(self, stopping: threading.Event, *, crowded: bool = False, duty: Duty = ALONE) -> datetime:
        """Do whatever is due, and say when to come again.

        In a crowd, a game gives way once it has posted a report, and again once it has unlocked its threads. So every
        report goes first, then every unlock, and then the private letters.
        """
        with self.game.looking_once():
            if duty.covers(self.game.read().service.forum):
                return self._round(stopping, crowded)
            self.stand_by()
            return self.game.now() + POLL

    def stand_by(self) -> None:
        """Keep up with the log, and leave the forum to another service."""
        if self._connection:
            self._connection.locks.unlock_if_due()  # the other may not know of a lock that arrived late
        self._connection = self._follower = None
        model = self.publish_routing()
        self.deadline, self.is_done = model.state.phase.deadline, owing.is_done(model)

    @property
    def unreadable_since(self) -> datetime | None:
        return self._backoff.failing.get(_READING)

    def _round(self, stopping: threading.Event, crowded: bool) -> datetime:
        self.is_done = self.game.read().is_put_away
        if self.is_done:
            self.publish_routing()
            return self.game.now() + POLL
        before, giving_way = self.game.read().state.phase, False
        self._attempt("setup", self._connect)
        if connection := self._connection:
            giving_way = self._work(connection, stopping, crowded)
        elif follower := self._follower:
            self._follow(follower)
        elif not self.forum:
            self._attempt("closing", lambda: operations.close_if_due(self.game))
        config = connection.site.config if connection else self._follower.site.config if self._follower else None
        if webhook := (config and config.webhook) or self._webhook:
            alert_by_webhook(self.game, webhook)
        if (phase := self.game.read().state.phase).number != before.number:
            log.info("%s: now in %s %d", self.game.name, phase.kind, phase.count)
        return self.game.now() if giving_way else self._wake()

    def _work(self, connection: ForumConnection, stopping: threading.Event, crowded: bool) -> bool:
        """Says whether it has left some for later, to give way."""
        if crowded and connection.locks.unlock_if_due():
            return True
        before = self.game.read().state.phase.number
        self._catch_up(connection)
        if crowded and self.game.read().state.phase.number != before:
            self._attempt("sending", lambda: self._send(connection, stopping, only=THREAD))
            return True
        self._serve(connection, stopping)
        return False

    def _connect(self) -> None:
        model = self.publish_routing()
        service, connection, self._connection = model.service, self._connection, None
        follower, self._follower, place = self._follower, None, (service.forum, service.all_threads)
        if followed := self._followed.get(service.forum):
            is_same = follower is not None and (follower.site, follower.place) == (followed, place)
            self._follower = follower if is_same else Follower(self.game, followed, service)
            linking.note_forum(self.game, "", followed.config.address_of(service.thread))
        elif service.forum:
            site = site_for(model, self._sites)
            is_same = connection is not None and (connection.site, connection.place) == (site, place)
            if not (connection and is_same):
                connection = ForumConnection(self.game, site, service, self._sender, self._attempt)
            self._connection = connection
            connection.locks.settle_old_trouble()

    def _follow(self, follower: Follower) -> None:
        model = self.game.read()
        if not model.state.ending or letters.awaited(model):
            self._attempt(_READING, partial(self._read, follower.read))
        follower.ask_for_pastes()

    def _read(self, read: Callable[[], None]) -> None:
        began = self.game.now()
        read()
        self.read_at = began

    def _send(self, connection: ForumConnection, stopping: threading.Event, only: Address | None = None) -> None:
        """No letter goes out before it names the account that is read."""
        config, account = connection.site.config, connection.forum.me().name
        with self.game.looking_once():  # the GM may have acted while the forum was being read
            linking.note_forum(self.game, account, config.address_of(self.game.read().service.thread) if config else "")
            connection.sender.send(stopping, only)

    def _catch_up(self, connection: ForumConnection) -> None:
        connection.locks.lock_if_due()
        state = self.game.read().state
        deadline, pace = state.phase.deadline, connection.site.forum.pace
        too_soon = deadline and deadline <= self.game.now() < _settled(deadline, pace)  # it could not close the phase
        if not (state.ending or too_soon):
            self._attempt(_READING, partial(self._read, connection.reader.read))
        connection.locks.lock_if_due()

    def _serve(self, connection: ForumConnection, stopping: threading.Event) -> None:
        """A job that fails holds up none of the others."""
        self._attempt("checking a replacement", connection.sender.newcomers.check)
        for _ in range(2):  # a report that goes out makes more letters due
            head = self.game.read().head
            self._attempt("writing", lambda: operations.write_due_letters(self.game))
            if letters.reports(self.game.read()) and connection.locks.maybe_locked():
                # Players who have read the report must not find the thread locked while private letters go out.
                self._attempt("sending", lambda: self._send(connection, stopping, only=THREAD))
                connection.locks.unlock_if_due()
            self._attempt("sending", lambda: self._send(connection, stopping))
            if self.game.read().head == head:
                break
        connection.locks.unlock_if_due()
        model = self.game.read()
        if model.service.clear_inbox:
            self._attempt(_CLEARING, connection.reader.clear_inbox)
        elif _CLEARING in model.forum_state.matters:
            alerts.settle(self.game, _CLEARING)
        self.publish_routing()

    def _attempt(self, job: str, work: Callable[[], None]) -> None:
        if job in self._backoff.resting:
            return
        try:
            work()
        except RefereeError as error:
            passing = isinstance(error, TryLater | ResultUnknown)
            if isinstance(error, ForumError):
                self._backoff.rest(job, timedelta(seconds=getattr(error, "wait", 1)) if passing else POLL)
            if job not in self._backoff.failing:
                log.warning("%s: %s failed: %s", self.game.name, job, error)
            if self._backoff.note_failure(job) or not passing:
                alerts.report(self.game, job, "failure", f"{job.capitalize()} failed: {error}")
        else:
            self._backoff.note_success(job)
            alerts.settle(self.game, job)

    def _wake(self) -> datetime:
        now, model = self.game.now(), self.game.read()
        connection = self._connection
        locked = connection.locks.maybe_locked() if connection else model.forum_state.locked
        self.is_done = owing.is_done(model) and not (connection and locked) and not self._backoff.resting
        if model.state.ending and not model.outbox.unsent() and not locked:
            return now + REST  # only an undo could bring it back
        guest = self._follower.site if self._follower else None
        poll = connection.site.poll if connection else guest.config.poll if guest else POLL
        pace = connection.site.forum.pace if connection else guest.forum.pace if guest else None
        times = [now + poll, *self._backoff.resting.values()]
        if connection and (retry := connection.sender.wake):
            times.append(retry)
        if deadline := model.state.phase.deadline:
            settled = _settled(deadline, pace)
            times += [at for at in (deadline, settled, settled + 2 * _SOON) if at > now]
        return min(times)


def _settled(deadline: datetime, pace: Pace | None) -> datetime:
    """A message may show a moment after the time that it bears, so a phase is read just after it ends."""
    return deadline + _SOON + timedelta(seconds=pace.settling if pace else 0)


def site_for(model: ReadModel, sites: Mapping[str, ForumAccount]) -> ForumAccount:
    service, markup = model.service, model.state.settings.markup
    name = service.forum
    if name not in sites:
        raise RefereeError(f'There is no forum "{name}" in the file or the console. {nearest(name, sites)}')
    if (needed := sites[name].forum.limits.markup) != markup:
        # Players' text is escaped for one markup, and would come alive in another.
        raise RefereeError(f'This forum takes {needed}, and the game was created with markup = "{markup}".')
    for thread in () if model.state.ending else service.all_threads:
        if (owner := sites[name].owner_of(thread)) not in (None, model.state.settings.name):
            raise RefereeError(f'The game "{owner}" is using thread {thread}.')
    return sites[name]
