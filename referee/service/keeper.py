"""Looks after one game, a round at a time."""

import logging
import threading
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from referee.app import Game, Receipt, RefereeError, letters, rulings
from referee.app.desk import Desk
from referee.errors import nearest
from referee.forums import ForumError, ResultUnknown, Secret, ThreadId, TryLater
from referee.game.dealings import ThreadLocked
from referee.game.service import Service
from referee.service import matters, notices
from referee.service.config import POLL
from referee.service.reader import Reader
from referee.service.sender import PATIENCE, REST, Sender
from referee.service.site import Site, Stake

log = logging.getLogger("referee.service")
_SOON = timedelta(seconds=1)


class Link:
    """A game's tie to its forum."""

    def __init__(self, game: Game, site: Site, service: Service, sender: str) -> None:
        self.site = site
        self.place = service.forum, service.thread
        self.thread = ThreadId(service.thread)
        self.reader = Reader(game, site, self.thread)
        self.sender = Sender(game, site.forum, self.thread, sender)
        self.locked: bool | None = False  # as this process last left it; None if its last try had no answer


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
        desk = self.game.desk()
        self.forum = desk.dealings.service.forum
        for name, site in self._sites.items():
            if name == self.forum:
                site.stakes[self.game.name] = Stake.of(desk)
            else:
                site.stakes.pop(self.game.name, None)

    def round(self, stopping: threading.Event) -> datetime:
        """Do whatever is due, and say when to come again."""
        before = self.game.desk().state.phase
        self._attempt("setup", self._connect)
        if self._link:
            self._serve(self._link, stopping)
        elif not self.forum:
            self._attempt("closing", self._keep_time)
        if self._webhook:
            matters.alert_by_webhook(self.game, self._webhook)
        if (phase := self.game.desk().state.phase).number != before.number:
            log.info("%s: now in %s %d", self.game.name, phase.kind, phase.count)
        return self._wake()

    def _connect(self) -> None:
        self.stake()
        desk = self.game.desk()
        service, link, self._link = desk.dealings.service, self._link, None
        if service.forum:
            site = site_for(desk, self._sites)
            same = link and link.place == (service.forum, service.thread)
            self._link = link if same else Link(self.game, site, service, self._sender)

    def _serve(self, link: Link, stopping: threading.Event) -> None:
        """A job that fails holds up none of the others."""
        self._attempt("locking", lambda: self._keep_lock(link, may_unlock=False))
        if not self.game.desk().state.ending:
            self._attempt("reading", link.reader.read)
        self._attempt("locking", lambda: self._keep_lock(link, may_unlock=False))
        for _ in range(2):  # a report that goes out makes more letters due
            self._attempt("writing", self._write_due)
            self._attempt("sending", lambda: link.sender.send(stopping))
        self._attempt("locking", lambda: self._keep_lock(link, may_unlock=True))
        self.stake()

    def _write_due(self) -> None:
        if waiting := letters.unapproved(self.game.desk()):
            matters.report(self.game, "approval", "needs-approval", str(waiting[0].number))
        else:
            matters.settle(self.game, "approval")
        self.game.commit(lambda desk, _: matters.alert_by_pm(desk))
        self.game.commit(lambda desk, _: notices.write_due(desk))

    def _keep_lock(self, link: Link, *, may_unlock: bool) -> None:
        """The thread is locked from the deadline until the report is out."""
        desk = self.game.desk()
        wanted = desk.dealings.service.lock and bool(_is_due(desk) or letters.reports(desk))
        if wanted and not link.locked:
            self.game.commit(lambda desk, _: desk.dealings.locked or desk.write(ThreadLocked(True)))
            self._lock(link, True)
        elif may_unlock and not wanted and (desk.dealings.locked or link.locked is not False):
            self._lock(link, False)
            self.game.commit(lambda desk, _: desk.dealings.locked and desk.write(ThreadLocked(False)))

    def _lock(self, link: Link, locked: bool) -> None:
        link.locked = None
        link.site.forum.lock(link.thread, locked)
        link.locked = locked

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
        if desk.state.ending and not desk.outbox.unsent() and not desk.dealings.locked:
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
    name, markup = desk.dealings.service.forum, desk.state.settings.markup
    if name not in sites:
        raise RefereeError(f'The forums file has no forum "{name}". {nearest(name, sites)}')
    if (needed := sites[name].forum.limits.markup) != markup:
        # Players' text is escaped for one markup, and would come alive in another.
        raise RefereeError(f'This forum takes {needed}, and the game was created with markup = "{markup}".')
    return sites[name]


def _is_due(desk: Desk) -> bool:
    phase = desk.state.phase
    return phase.cut_short or (phase.deadline is not None and phase.deadline <= desk.now)
