"""The catalogue of games is a cache: it spares loading those that are over, and changes nothing else."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from referee.app import Referee
from referee.app.rulesets import installed, settings_from
from referee.game.acts import GmDeclaredEnding
from referee.reading.tables import Table
from tests.loads import loads
from tests.table import game_file

pytestmark = pytest.mark.unaudited

DATABASE = Path("referee.db")
LISTED = "old: old: Game over\nlive: live: Night 1\nlast: last: Game over\n"


def start(referee, name, *, ended=False):
    toml = game_file("Ann queen, Ben doctor, Cat mayor, Dan detective")
    game = referee.open(settings_from(Table.parse(toml, name), name), start=True)
    if ended:
        game.act(GmDeclaredEnding(()))
    return game


def change(script):
    with closing(sqlite3.connect(DATABASE)) as connection:
        connection.executescript(script)


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "referee.db"
    with Referee(path) as referee:
        for name in ("old", "live", "last"):
            start(referee, name, ended=name != "live")
    return path


@pytest.fixture
def games(cli, three_games):
    """`referee games`, and the logs that it read. It has been run once."""
    shutil.copy(three_games, DATABASE)

    def listed(*options):
        with loads() as loaded:
            return cli("games", *options).out, loaded

    assert listed() == (LISTED, {"old", "live", "last"})
    return listed


def test_a_finished_game_is_loaded_once_and_is_listed_as_before(games):
    assert games() == (LISTED, {"live"})
    from_the_cache, _ = games("--json")
    with patch("referee.app.summarising.summarise", side_effect=ValueError):
        change("DROP TABLE game_catalogue")
        assert games("--json") == (from_the_cache, {"old", "live", "last"})


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE game_catalogue",
        "DROP TABLE tracking",
        "DELETE FROM tracking",
        "DELETE FROM game_catalogue",
        "DELETE FROM game_catalogue WHERE game = 'old'",
        "DELETE FROM game_catalogue WHERE game = 'last'",
        "UPDATE game_catalogue SET summary = replace(summary, 'Game over', 'Game on')",
        "UPDATE game_catalogue SET summary = (SELECT summary FROM game_catalogue WHERE game = 'old'), may_be_over = 1",
        "UPDATE game_catalogue SET summary = x'ff00', last_id = 'many'",
        "UPDATE game_catalogue SET first_id = -first_id",
        "UPDATE tracking SET notification_id = 99999 WHERE application_name = 'game_catalogue'",
        "DROP TABLE game_catalogue; CREATE TABLE game_catalogue (of_another_release TEXT)",
        "UPDATE stored_events SET rowid = rowid + 5000",
    ],
)
def test_a_damaged_cache_is_rebuilt(games, damage):
    change(damage)
    assert games()[0] == LISTED
    assert games() == (LISTED, {"live"})


def test_another_releases_summaries_are_made_again(games):
    with patch("referee.app.summaries._release", return_value="2.0"):
        assert games() == (LISTED, {"old", "live", "last"})


@pytest.mark.parametrize("name", ["old", "last"])
def test_logs_that_are_older_than_the_cache_are_believed(games, name):
    with Referee(DATABASE) as referee:
        before = len(list(referee.game(name).lines()))
        referee.game(name).put_away()
        assert "(put away)" in games()[0]
        assert referee.games() == ["old", "live", "last"]
        change(f"DELETE FROM stored_events WHERE originator_id = '{name}' AND originator_version > {before}")
        assert games()[0] == LISTED
        assert [game.summary.is_put_away for game in referee.summaries.listed() if game.summary] == [False, False]


def test_a_game_that_was_deleted_by_hand_is_not_listed(games):
    change("DELETE FROM stored_events WHERE originator_id = 'old'")
    assert games() == (LISTED.partition("\n")[2], {"live"})


def test_a_finished_game_that_cannot_be_loaded_hides_no_other(games):
    change(
        "DROP TABLE game_catalogue; DELETE FROM stored_events WHERE originator_id = 'old' AND originator_version = 5"
    )
    broken, _, others = games()[0].partition("\n")
    assert ("damaged at event 5" in broken, others) == (True, LISTED.partition("\n")[2])


def test_a_ruleset_that_has_gone_is_missed(games, monkeypatch):
    monkeypatch.delitem(installed(), "changeling-mafia")
    monkeypatch.setattr("referee.app.rulesets.find_spec", lambda _: None)
    assert games()[0].count("is not installed") == 3


@pytest.mark.parametrize(("folder", "reworded"), [("", {"old", "live", "last"}), ("old", {"old"})])
def test_the_list_follows_the_gms_wording(games, folder, reworded):
    (words := Path("referee-templates", folder, "words.toml")).parent.mkdir(parents=True)
    words.write_text('gm.game = "{{ game }}!"')
    listed, loaded = games()
    assert ({line[:-1] for line in listed.splitlines() if line.endswith("!")}, loaded) == (
        reworded,
        {*reworded, "live"},
    )


def test_a_read_only_database_is_listed_and_left_as_it_is(cli, three_games):
    shutil.copy(three_games, DATABASE)
    with patch("referee.log.store.is_read_only", return_value=True):
        assert cli("games").out == LISTED
    assert DATABASE.read_bytes() == three_games.read_bytes()


def test_a_command_about_one_game_and_its_audit_do_without_the_catalogue(cli):
    with Referee(DATABASE) as referee:
        start(referee, "only", ended=True)
    cli("status")
    cli("export", "--game", "only", "--full", "log.jsonl")
    cli("audit", "log.jsonl")
    with closing(sqlite3.connect(DATABASE)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master WHERE name = 'game_catalogue'").fetchall() == []


def test_what_version_1_stored_is_caught_up_with(cli):
    change((Path(__file__).parent.parent / "released" / "database-1.sql").read_text("utf-8"))
    [listed] = cli("games", "--json").json
    cli("put-away")
    assert cli("games", "--json").json == cli("games", "--json").json == [listed | {"put_away": True}]


@pytest.mark.parametrize("kind", ["memory", "sqlite", "postgresql"])
def test_the_catalogue_catches_up_with_another_writer(kind, tmp_path):
    database = {"sqlite": tmp_path / "referee.db", "postgresql": os.environ.get("REFEREE_TEST_POSTGRES")}.get(kind)
    if kind == "postgresql" and not database:
        pytest.skip("REFEREE_TEST_POSTGRES is not set")
    name = f"game-{secrets.token_hex(4)}"

    def is_over(referee):
        others = set(referee.games()) - {name}  # other tests share the PostgreSQL database
        return next(game.is_over for game in referee.summaries.listed(but=others) if game.name == name)

    with Referee(database) as reader, Referee(database) as other:
        game = start(other if database else reader, name)
        assert not is_over(reader)
        game.put_away()
        assert is_over(reader)
        with loads() as loaded:
            assert is_over(other if database else reader)
        assert name not in loaded
        game.put_away(False)
        assert not is_over(reader)
