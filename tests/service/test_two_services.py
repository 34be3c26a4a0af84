"""Two schedulers on one database, with quick beats."""

import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from referee.app import Referee
from referee.app.connecting.forum_list import ForumConfig
from referee.app.rulesets import settings_from
from referee.forums import Pace, Secret
from referee.game.acts import GmMovedDeadline
from referee.reading.tables import Table
from referee.service import peers, scheduler
from referee.service.config import Config
from tests.forums.standins.discourse import Discourse
from tests.service.test_serve import toml

pytestmark = pytest.mark.slow
PATIENCE = 120  # seconds; it only ends a test that has already failed


@pytest.fixture
def board():
    with Discourse() as started:
        yield started


@pytest.fixture
def referee(database):
    with Referee(database) as opened:
        yield opened


@pytest.fixture
def thread(board):
    return board.new_thread()


@pytest.fixture
def game(referee, board, thread):
    return referee.open(settings_from(Table.parse(toml(board, thread), "game"), "game"), start=True)


@pytest.fixture
def serve(referee, board, monkeypatch):
    monkeypatch.setattr(scheduler, "BEAT", timedelta(seconds=0.02))
    monkeypatch.setattr(scheduler, "SWEEP", timedelta(seconds=0.05))
    monkeypatch.setattr(peers, "MISSED_BEATS", 100_000)  # however busy the machine is
    monkeypatch.setattr(peers, "_has_ended", lambda *_: False)  # they share one process

    def started(forum="home", secret=board.secret, poll=timedelta(hours=1)):
        config = ForumConfig(board.engine, board.url, board.account, Secret(secret), poll, Pace(gap=0, settling=0))
        service = scheduler.Scheduler(referee, Config({forum: config}))
        service.start()
        stack.callback(service.stop)
        return service

    with ExitStack() as stack:
        yield started


def until(condition):
    limit = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.02)


def senders(game):
    return {record.event.sender for record in game.read().history.records if record.topic == "letter_claimed"}


def test_one_stands_by_passes_on_its_gms_acts_and_takes_over_when_the_other_stops(serve, game, board, thread):
    first, second = serve(), serve()
    until(lambda: not game.outbox() and second.read_at("game"))
    assert (first.health().standing_by, second.health().standing_by, second.health().games) == (0, 1, 1)
    assert second.read_at("game") <= first.read_at("game")

    game.write("thread", "A word from the GM, to all of you.")
    second.nudge("game")
    until(lambda: not game.outbox())
    assert len(senders(game)) == 1

    first.stop()
    game.act(GmMovedDeadline(game.view().phase.number, datetime.now(UTC) + timedelta(seconds=1)))
    second.nudge("game")
    until(lambda: any("The morning after Night 1" in text for text in board.texts(thread)))
    assert (len(senders(game)), second.health().standing_by) == (2, 0)


def test_a_game_goes_to_the_service_that_knows_its_forum(referee, serve, board, thread):
    stranger, knowing = serve("elsewhere"), serve("home")
    game = referee.open(settings_from(Table.parse(toml(board, thread), "game"), "game"), start=True)
    until(lambda: not game.outbox() and stranger.health().standing_by)
    assert (knowing.health().standing_by, game.inbox()) == (0, [])


def test_a_service_that_cannot_read_the_forum_leaves_it_to_one_that_can(serve, game):
    locked_out = serve(secret="the-wrong-key", poll=timedelta(seconds=0.1))
    serve()
    until(lambda: locked_out.health().standing_by and not game.outbox())
    assert len(senders(game)) == 1
