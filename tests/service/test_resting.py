"""The service loads no game that it has done with, and forgets nothing that it owes."""

import threading
import time
from contextlib import contextmanager
from datetime import timedelta

import pytest

from referee.app import Referee
from referee.app.unattended import alerts, operations
from referee.game.acts import GmDeclaredEnding
from referee.service import scheduler
from referee.service.config import read_config
from referee.service.game_runner import GameRunner
from referee.service.resting import RestingGames
from tests.forums.standins.discourse import Discourse
from tests.loads import loads
from tests.service.process import Service
from tests.service.test_serve import toml

pytestmark = pytest.mark.slow


def to_run(stage, has_webhook=False):
    return RestingGames(stage.referee, lambda _: has_webhook).to_run(())


def test_a_finished_game_is_run_for_as_long_as_it_is_owed_anything(stage):
    game = stage.open()
    game.act(GmDeclaredEnding(()))
    assert to_run(stage) == ["game"]
    stage.round()
    assert to_run(stage) == []
    game.write("thread", "Thank you all.")
    assert to_run(stage) == ["game"]
    stage.round()
    assert to_run(stage) == []
    assert stage.posted("Thank you all.")
    with loads() as loaded:
        to_run(stage)
    assert loaded == set()


def test_a_finished_game_whose_thread_is_locked_is_still_run(stage):
    game = stage.open()
    game.act(GmDeclaredEnding(()))
    stage.round()
    operations.note_lock(game, stage.threads["game"], True)
    assert to_run(stage) == ["game"]
    stage.round()
    assert to_run(stage) == []


def test_a_finished_game_with_news_for_its_gm_is_run_only_if_there_is_a_webhook_to_call(stage):
    game = stage.open()
    game.act(GmDeclaredEnding(()))
    alerts.report(game, "outsider/1", "outsider-wrote", "Zoe", lasting=False)
    stage.round()
    assert (to_run(stage), to_run(stage, has_webhook=True)) == ([], ["game"])


def test_a_resting_games_messages_go_to_no_other_game(stage):
    over, playing = stage.open("first", first="night"), stage.open("second", first="night")
    stage.board.pm("Ann", "Tonight I will kill Gus")
    stage.board.conversations()[0].title = "[first]"
    stage.round()
    assert any(b"kill Gus" in line for line in over.lines())
    over.act(GmDeclaredEnding(()))
    stage.round()
    stage.board.pm("Cat", "I will protect Dan")
    stage.restart()
    resting, site = RestingGames(stage.referee, lambda _: False), stage.sites["home"]
    assert resting.to_run(()) == ["second"]
    site.resting = lambda: resting.routing("home")
    stage.board.skew += timedelta(minutes=2)
    GameRunner(playing, stage.sites, None, "the test").round(threading.Event())
    assert [any(words in line for line in playing.lines()) for words in (b"kill Gus", b"protect Dan")] == [False, True]


@contextmanager
def scheduling(folder):
    with Referee(folder / "referee.db") as referee:
        running = scheduler.Scheduler(referee, read_config(folder / "forums.toml"))
        running.start()
        try:
            yield running
        finally:
            running.stop()


def until(condition):
    limit = time.monotonic() + 600  # it only ends a test that has already failed
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.05)


def test_the_scheduler_lets_a_finished_game_go_and_takes_it_up_when_it_is_written_to(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "SWEEP", timedelta(seconds=0.2))
    with Discourse() as board:
        monkeypatch.setenv("FORUM_KEY", board.secret)
        thread = board.new_thread()
        game = Service(tmp_path, board).open(toml(board, thread))
        with scheduling(tmp_path) as running:
            until(lambda: running.read_at("game") and not game.outbox())
            game.act(GmDeclaredEnding(()))
            until(lambda: running.read_at("game") is None)  # it no longer has a runner
            assert (game.outbox(), running.health().games) == ([], 1)
            game.write("thread", "Thank you all.")
            until(lambda: not game.outbox())
        assert sum("Thank you all." in text for text in board.texts(thread)) == 1
        with scheduling(tmp_path):
            pass  # which may have to sum it up
        with loads() as loaded, scheduling(tmp_path) as running:
            assert running.health().games == 1
        assert loaded == set()
