"""A backup is restored while a referee that has the game in memory is still running."""

import sqlite3
from contextlib import closing

import pytest

from referee.app import Message, Referee
from tests.table import table


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def post(game, *texts):
    for text in texts:
        game.feed([Message("thread", "Ann", text)])


def posts(model):
    return [record.event.message.text for record in model.history.records if record.topic == "message_received"]


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "games.db"
    table("Ann queen, Ben doctor", database=path)
    copy(path, tmp_path / "backup.db")
    return path


def restore(database, then):
    copy(database.with_name("backup.db"), database)
    with Referee(database) as other:
        post(other.game(), *then)


SINCE = pytest.mark.parametrize("since", [[], ["one"], ["one", "two"]], ids=["shorter", "as long", "longer"])


@SINCE
def test_a_running_referee_shows_the_restored_game(database, since):
    with Referee(database) as running:
        post(game := running.game(), "lost")
        restore(database, since)
        assert posts(game.read()) == since


@SINCE
def test_a_restore_in_the_middle_of_a_round_does_not_break_the_chain(database, since):
    with Referee(database) as running:
        post(game := running.game(), "lost")
        with game.looking_once():
            restore(database, since)
            post(game, "next")
        assert posts(running.game().read(from_start=True)) == [*since, "next"]
