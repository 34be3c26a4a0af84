"""Looks after one game, a round at a time."""

import logging
import threading
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import partial

from referee.app import Game, Receipt, RefereeError, letters, rulings
from referee.app.desk import Desk
from referee.errors import nearest
from referee.forums import ForumError, Refused, ResultUnknown, Secret, ThreadId, TryLater
from referee.game.dealings import ThreadLocked
from referee.game.service import Service
from referee.reading.message import THREAD
from referee.service import chats, matters, notices
from referee.service.config import POLL
from referee.service.reader import Reader
from referee.service.routing import Stake
from referee.service.sender import PATIENCE, REST, Sender
from referee.service.site import Site

log = logging.getLogger("referee.service")
_SOON = timedelta(seconds=1)
_LOCKING_A_SIDE = "locking thread "


class Link:
    """A game's tie to its forum."""

    def __init__(self, game: Game, site: Site, service: Service, sender: str) -> None:
        self.site = site
        self.place = service.forum, service.all_threads
        self.forum = site.connection()
        self.reader = Reader(game, site, service)
        self.sender = Sender(game, self.forum, service, sender)
        # Each thread as this process last left it; None if its last try had no answer.
        self.locked: dict[str, bool | None] = dict.fromkeys(service.all_threads, False)

    def maybe_locked(self, desk: Desk) -> list[str]:
        """Another service may have noted an unlock just before this one's lock arrived."""
        return [thread for thread, left in self.locked.items() if left is not False or thread in desk.dealings.locked]


class Keeper:
    def __init__(self, game: Game, sites: Mapping[str, Site], webhook: Secret | None, sender: str) -> None:
        self.game = game
        self.forum = ""
        self._sites = sites
        self._webhook = webhook
        self._sender = sender
        self._link: Link | None = None
        self._failing: dict[str, datetime] = {}  # each job that is, and since when
        self._resting: dict[str, datetime] = {}

    def stake(self) -> None:
        """Tell the game's forum which private messages are this game's."""
        name = self.game.name
        try:
            desk = self.game.desk()
            self.forum, stake = desk.dealings.service.forum, Stake.of(desk)
        except Exception:
            for site in self._sites.values():
                site.unloadable |= {name} - site.stakes.keys()
            raise
        for forum, site in self._sites.items():
            if forum == self.forum:
                site.stakes[name] = stake
            else:
                site.stakes.pop(name, None)
            site.unloadable.discard(name)

    def round(self, stopping: threading.Event, *, crowded: bool = False) -> datetime:
        """Do whatever is due, and say when to come again.

        In a crowd, a game that has just closed a phase posts its report, and then lets the others post theirs.
        """
        before, giving_way = self.game.desk().state.phase, False
        self._attempt("setup", self._connect)
        if link := self._link:
            self._catch_up(link)
            giving_way = crowded and self.game.desk().state.phase.number != before.number
            if giving_way:
                self._attempt("sending", lambda: link.sender.send(stopping, only=THREAD))
            else:
                self._serve(link, stopping)
        elif not self.forum:
            self._attempt("closing", self._keep_time)
        if self._webhook:
            matters.alert_by_webhook(self.game, self._webhook)
        if (phase := self.game.desk().state.phase).number != before.number:
            log.info("%s: now in %s %d", self.game.name, phase.kind, phase.count)
        return self.game.now() if giving_way else self._wake()

    def _connect(self) -> None:
        self.stake()
        desk = self.game.desk()
        service, link, self._link = desk.dealings.service, self._link, None
        if service.forum:
            site = site_for(desk, self._sites)
            same = link and link.place == (service.forum, service.all_threads)
            self._link = link if same else Link(self.game, site, service, self._sender)
            matters.settle_all(self.game, _LOCKING_A_SIDE, but={_locking(desk, each) for each in service.threads})

    def _catch_up(self, link: Link) -> None:
        self._lock_if_due(link)
        if not self.game.desk().state.ending:
            self._attempt("reading", link.reader.read)
        self._lock_if_due(link)

    def _serve(self, link: Link, stopping: threading.Event) -> None:
        """A job that fails holds up none of the others."""
        for _ in range(2):  # a report that goes out makes more letters due
            self._attempt("writing", self._write_due)
            self._attempt("sending", lambda: link.sender.send(stopping))
        desk = self.game.desk()
        for thread in () if _wants_lock(desk) else link.maybe_locked(desk):
            self._attempt(_locking(desk, thread), partial(self._unlock, link, thread))
        self.stake()

    def _write_due(self) -> None:
        waiting = {f"approval/{each.number}": str(each.number) for each in letters.unapproved(self.game.desk())}
        matters.settle_all(self.game, "approval/", but=waiting)
        for key, number in waiting.items():
            matters.report(self.game, key, "needs-approval", number)
        self.game.commit(_write_letters)

    def _lock_if_due(self, link: Link) -> None:
        desk = self.game.desk()
        for thread in link.locked if _wants_lock(desk) else ():
            if not link.locked[thread]:
                self._attempt(_locking(desk, thread), partial(self._lock, link, thread))

    def _lock(self, link: Link, thread: str) -> None:
        was, link.locked[thread] = thread in self.game.desk().dealings.locked, None
        self._note_lock(thread, True)
        try:
            link.forum.lock(ThreadId(thread), True)
        except Refused:
            link.locked[thread] = False
            self._note_lock(thread, was)
            raise
        link.locked[thread] = True

    def _unlock(self, link: Link, thread: str) -> None:
        link.locked[thread] = None
        link.forum.lock(ThreadId(thread), False)
        link.locked[thread] = False
        self._note_lock(thread, False)

    def _note_lock(self, thread: str, locked: bool) -> None:
        event = ThreadLocked(locked, thread)
        self.game.commit(lambda desk, _: (thread in desk.dealings.locked) == locked or desk.write(event))

    def _keep_time(self) -> None:
        """With no forum to read, only the GM knows whether everything is in (V3)."""

        def close(desk: Desk, receipt: Receipt) -> None:
            if _is_due(desk) and not desk.dealings.service.wait_for_gm:
                rulings.close(desk, receipt, early=False)

        self.game.commit(close)
        if _is_due(self.game.desk()):
            matters.report(self.game, "deadline", "phase-is-over")
        else:
            matters.settle(self.game, "deadline")

    def _attempt(self, job: str, work: Callable[[], None]) -> None:
        now = self.game.now()
        if self._resting.get(job, now) > now:
            return
        try:
            work()
        except RefereeError as error:
            passing = isinstance(error, TryLater | ResultUnknown)
            if isinstance(error, ForumError):
                self._resting[job] = now + (timedelta(seconds=getattr(error, "wait", 1)) if passing else POLL)
            if job not in self._failing:
                log.warning("%s: %s failed: %s", self.game.name, job, error)
            if now - self._failing.setdefault(job, now) > PATIENCE or not passing:
                matters.report(self.game, job, "failure", f"{job.capitalize()} failed: {error}")
        else:
            self._failing.pop(job, None)
            matters.settle(self.game, job)

    def _wake(self) -> datetime:
        now, desk = self.game.now(), self.game.desk()
        link = self._link
        locked = link.maybe_locked(desk) if link else desk.dealings.locked
        if desk.state.ending and not desk.outbox.unsent() and not locked:
            return now + REST  # only an undo could bring it back
        times = [now + (link.site.poll if link else POLL), *(at for at in self._resting.values() if at > now)]
        if link and (retry := link.sender.wake):
            times.append(retry)
        if deadline := desk.state.phase.deadline:
            # A message may show a moment after the time that it bears, so a phase is read again just after it ends.
            settled = deadline + _SOON + timedelta(seconds=link.site.forum.pace.settling if link else 0)
            times += [at for at in (deadline, settled, settled + 2 * _SOON) if at > now]
        return min(times)


def site_for(desk: Desk, sites: Mapping[str, Site]) -> Site:
    service, markup = desk.dealings.service, desk.state.settings.markup
    name = service.forum
    if name not in sites:
        raise RefereeError(f'The forums file has no forum "{name}". {nearest(name, sites)}')
    if (needed := sites[name].forum.limits.markup) != markup:
        # Players' text is escaped for one markup, and would come alive in another.
        raise RefereeError(f'This forum takes {needed}, and the game was created with markup = "{markup}".')
    running = {game: stake for game, stake in dict(sites[name].stakes).items() if stake.until is None}
    for thread in () if desk.state.ending else service.all_threads:
        sharing = sorted((stake.threads[thread], game) for game, stake in running.items() if thread in stake.threads)
        if sharing and sharing[0][1] != desk.state.settings.name:
            raise RefereeError(f'The game "{sharing[0][1]}" is using thread {thread}.')
    return sites[name]


def _locking(desk: Desk, thread: str) -> str:
    """Each thread's lock is a job of its own, so that one that fails holds up no other."""
    return "locking" if thread == desk.dealings.service.thread else f"{_LOCKING_A_SIDE}{thread}"


def _write_letters(desk: Desk, _: Receipt) -> None:
    matters.alert_by_pm(desk)
    chats.keep(desk)
    notices.write_due(desk)


def _wants_lock(desk: Desk) -> bool:
    """The threads are locked from the deadline until the report is out."""
    return desk.dealings.service.lock and (_is_due(desk) or bool(letters.reports(desk)))


def _is_due(desk: Desk) -> bool:
    return desk.state.phase.is_due(desk.now)
