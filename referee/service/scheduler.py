"""Gives every game its rounds. Deadlines are kept in the log alone, and the jobs are rebuilt from it."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import msgspec
from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.job import Job
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from referee.app import Referee, RefereeError
from referee.app.connecting.forum_list import POLL, ForumConfig
from referee.service.broken_games import BrokenGames
from referee.service.config import Config
from referee.service.duty import ALONE, Duty, Offer
from referee.service.follower import FollowedForum
from referee.service.forum_account import ForumAccount
from referee.service.game_runner import GameRunner
from referee.service.offers import offers
from referee.service.peers import BEAT, Peers
from referee.service.resting import RestingGames

log = logging.getLogger("referee.service")
SWEEP = timedelta(seconds=2)  # it also wakes the scheduler, which would sleep through a jump of the clock
_CROWDED = timedelta(seconds=0.2)  # a round that starts so late has queued for a worker, and others still do
_NEVER = datetime.max.replace(tzinfo=UTC)
_WORKERS = 8  # for each forum, so that one that hangs holds up no other
_CONNECTIONS = 16  # and as many workers, for a forum that has no rate limit


class Health(msgspec.Struct, frozen=True, omit_defaults=True):
    ok: bool  # the scheduler is running, and can reach the database
    games: int
    broken: int
    standing_by: int = 0  # the games that another service is running


class Scheduler:
    def __init__(self, referee: Referee, config: Config) -> None:
        self._referee = referee
        self._webhook = config.webhook
        self._forums = referee.forums(config.forums)
        self._known: dict[str, ForumConfig] = {}  # each that has had workers, as it was last seen
        self._sites: dict[str, ForumAccount] = {}
        self._followed: dict[str, FollowedForum] = {}
        self._booked: dict[str, Job] = {}  # each game's next round, unless one is under way
        self._nudged: set[str] = set()
        self._name = secrets.token_hex(4)  # not the host's name, since the log is published in the end
        self._runners: dict[str, GameRunner] = {}
        self._resting = RestingGames(referee, self._has_webhook)
        self._broken = BrokenGames(config.webhook)
        self._peers = Peers(referee.services(), self._name)
        self._heart = threading.Thread(target=self._keep_beating, daemon=True)  # no crowd or long load may stop it
        self._standing_by: dict[str, GameRunner] = {}  # these have no job, and only the sweep touches them
        self._duty = ALONE  # as of the last sweep
        self._caught_up = 0.0  # when those standing by were last brought up to date
        self._guard = threading.Lock()
        # Once this is set, no job may touch `_jobs`: it holds its own locks while it waits for every job to end.
        self._stopping = threading.Event()
        self._swept = 0.0
        # A late job must still run: by default, one that is a second late is dropped.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._jobs = BackgroundScheduler(job_defaults=defaults, timezone=UTC)
        self._jobs.add_executor(ThreadPoolExecutor(_WORKERS), "forum/")
        self._update_forums()

    def start(self) -> None:
        self._peers.offers = self._offers()
        self._beat()
        self._heart.start()
        self._sweep()
        self._jobs.add_job(self._sweep, "interval", seconds=SWEEP.total_seconds(), max_instances=1)
        self._jobs.start()
        log.info("serving %d games on %d forums", len(self._runners), len(self._sites) + len(self._followed))

    def stop(self) -> None:
        """Lets each round finish the letter that it is sending."""
        with self._guard:
            if self._stopping.is_set():
                return
            self._stopping.set()
        self._heart.join()
        self._peers.leave()
        self._jobs.shutdown(wait=True)
        for site in self._sites.values():
            for connection in site.connections:
                connection.close()
        for followed in self._followed.values():
            followed.forum.close()
        log.info("stopped")

    def nudge(self, game: str) -> None:
        """Its GM has done something, and should not have to wait for the next poll to see it go out."""
        self._peers.nudge(game)
        self._bring_forward(game)

    def read_at(self, game: str) -> datetime | None:
        """When its thread was last read. The log cannot say: it notes a reading only if a message waits on it."""
        runner = self._runners.get(game)
        own = runner.read_at if runner else None
        if own and game not in self._standing_by:
            return own
        return max(filter(None, (own, self._peers.read_at(game))), default=None)

    def health(self) -> Health:
        ok = time.monotonic() - self._swept < 30 * SWEEP.total_seconds()
        games = len(self._runners.keys() | self._resting.names)
        return Health(ok, games, len(self._broken.faults), len(self._standing_by))

    def _keep_beating(self) -> None:
        while not self._stopping.wait(BEAT.total_seconds()):
            self._beat()

    def _beat(self) -> None:
        with suppress(RefereeError):  # the duty stays as it was, and the sweep tells of a database that has gone
            for game in self._peers.beat():
                self._bring_forward(game)

    def _bring_forward(self, game: str) -> None:
        with self._guard:
            self._nudged.add(game)
            if not self._stopping.is_set() and (job := self._booked.get(game)):
                with suppress(JobLookupError):  # it is just starting
                    job.modify(next_run_time=datetime.now(UTC))

    def _offers(self) -> dict[str, Offer]:
        forums = {name: self._known[name] for name in (*self._sites, *self._followed)}
        return offers(forums, self._runners.values(), self._has_webhook)

    def _has_webhook(self, forum: str) -> bool:
        return bool(self._webhook or (forum in self._known and self._known[forum].webhook))

    def _update_forums(self) -> None:
        """An organiser may add, change or remove one at any time."""
        forums = self._forums.all()
        for name in {*self._sites, *self._followed}:
            if forums.get(name) != self._known[name]:
                self._sites.pop(name, None)
                self._followed.pop(name, None)
        for name in forums.keys() - {*self._sites, *self._followed}:
            config = forums[name]
            if name not in self._known:
                self._add_workers(name, max(_WORKERS, _connections(config)))
            self._known[name] = config
            if config.account:
                self._add_account(name, config)
            else:
                self._followed[name] = FollowedForum(config)

    def _add_workers(self, forum: str, number: int) -> None:
        with self._guard:
            if not self._stopping.is_set():
                self._jobs.add_executor(ThreadPoolExecutor(number), f"forum/{forum}")

    def _add_account(self, name: str, config: ForumConfig) -> None:
        """Until a game has said which messages are its own, any of them may be."""
        site = ForumAccount(
            config.connect(), config.poll, [config.connect() for _ in range(1, _connections(config))], config
        )
        site.unloadable = {
            game for game, runner in self._runners.items() if runner.forum == name or game in self._broken.faults
        }
        site.resting = partial(self._resting.routing, name)
        self._sites[name] = site

    def _sweep(self) -> None:
        duty = self._peers.duty  # first, so that any game that the last service ran is found before its inbox is read
        try:
            self._update_forums()
            self._peers.offers = self._offers()
            self._peers.share_readings({name: each.read_at for name, each in self._runners.items() if each.read_at})
            busy = {name for name, runner in self._runners.items() if not runner.is_done}
            new = [name for name in self._resting.to_run(busy) if name not in self._runners]
        except RefereeError as error:
            log.error("%s", error)
            return
        for name in self._resting.names & self._runners.keys():
            self._retire(name)
        runners = {
            name: GameRunner(self._referee.game(name), self._sites, self._webhook, self._name, self._followed)
            for name in new
        }
        # Every game says which messages are its own before any of them reads the forum's inbox.
        for runner in (*self._to_catch_up(duty), *runners.values()):
            with self._broken.guarding(runner.game.name):
                runner.stand_by()
        self._runners |= runners
        self._take_up(duty, runners)
        self._swept = time.monotonic()

    def _to_catch_up(self, duty: Duty) -> list[GameRunner]:
        """Games that another service runs are kept loaded, so that taking them over is quick."""
        with self._guard:
            nudged = self._nudged & self._standing_by.keys()
            self._nudged -= nudged
            if duty == self._duty and time.monotonic() - self._caught_up < POLL.total_seconds():
                return [self._standing_by[name] for name in nudged]
            self._caught_up = time.monotonic()
            return list(self._standing_by.values())

    def _take_up(self, duty: Duty, new: dict[str, GameRunner]) -> None:
        """Give a round to each game that has none and is this service's to run, the nearest deadline first."""
        for forum in sorted(duty.left_to_others ^ self._duty.left_to_others):
            change = "taking over" if duty.covers(forum) else "standing by: another service runs"
            log.info("%s the games %s", change, f'on "{forum}"' if forum else "with no forum")
        with self._guard:
            self._duty = duty
            self._standing_by |= new
            ours = [name for name, runner in self._standing_by.items() if duty.covers(runner.forum)]
            runners = [self._standing_by.pop(name) for name in ours]
        for runner in sorted(runners, key=lambda each: each.deadline or _NEVER):
            self._schedule(runner, datetime.now(UTC))

    def _retire(self, game: str) -> None:
        """Only between its rounds. If anyone writes to it, a later sweep gives it a new runner."""
        with self._guard, suppress(KeyError):  # or a JobLookupError: a round is under way
            if self._stopping.is_set():
                return
            if not self._standing_by.pop(game, None):
                self._booked[game].remove()
                del self._booked[game]
            del self._runners[game]
            self._broken.forget(game)
            for site in self._sites.values():
                site.routing.pop(game, None)
                site.unloadable.discard(game)

    def _round(self, runner: GameRunner, booked: datetime) -> None:
        name, duty = runner.game.name, self._duty
        with self._guard:
            self._booked.pop(name, None)
            self._nudged.discard(name)
        if self._stopping.is_set():
            return
        now = datetime.now(UTC)
        wake = now + POLL
        with self._broken.guarding(name):
            wake = runner.round(self._stopping, crowded=now - booked > _CROWDED, duty=duty)
        if duty.covers(runner.forum):
            self._broken.alert(name)
            self._schedule(runner, wake)
        else:
            with self._guard:
                self._standing_by[name] = runner

    def _schedule(self, runner: GameRunner, at: datetime) -> None:
        """A game has one job at a time, and each round books the next."""
        pool = f"forum/{runner.forum if runner.forum in self._known else ''}"
        with self._guard:
            if not self._stopping.is_set():
                at = datetime.now(UTC) if runner.game.name in self._nudged else at
                job = self._jobs.add_job(self._round, "date", [runner, at], run_date=at, executor=pool)
                self._booked[runner.game.name] = job


def _connections(config: ForumConfig) -> int:
    return _CONNECTIONS if config.pace.gap == 0 else 1
