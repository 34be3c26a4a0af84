import json
import os
import socket
import sqlite3
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

from tests.forums.standins.discourse import Discourse
from tests.service.process import Service
from tests.table import game_file

CAST = "Ann queen, Ben doctor, Cat mayor, Dan detective"


def toml(board, thread, more=""):
    board.join("Quill", "Ann", "Ben", "Cat", "Dan")
    return game_file(CAST, more=f'markup = "markdown"\n[service]\nforum = "home"\nthread = {thread}\n{more}')


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
def test_the_service_closes_a_deadline_beside_a_broken_game_and_stops_cleanly(tmp_path):
    port = free_port()
    with Discourse() as board:
        service, thread = Service(tmp_path, board, options=["--health-port", str(port)]), board.new_thread()
        service.open(toml(board, board.new_thread()), name="broken")
        with closing(sqlite3.connect(service.database)) as connection, connection:
            connection.execute("DELETE FROM stored_events WHERE originator_version = 5")
        with service:
            game = service.open(toml(board, thread, '[phases]\nnight = "2s"'))
            service.until(lambda: any("The morning after Night 1" in text for text in board.texts(thread)))
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/health") as answer:
                assert json.load(answer) == {"ok": True, "games": 2, "broken": 1}
            assert service.stop() == 0
    output = service.output.read_text()
    assert output.count('broken: The log of "broken" is damaged at event 5') == 1
    assert output.endswith("stopped\n")
    assert not any(secret in output for secret in (board.secret, "Ann", "Queen"))
    assert not any(board.secret.encode() in line for line in game.lines())


@pytest.fixture
def board(cli, monkeypatch):
    with Discourse() as started:
        Service(Path(), started)
        Path("game.toml").write_text(toml(started, started.new_thread()))
        monkeypatch.setenv("FORUM_KEY", started.secret)
        yield started


def test_the_doctor_passes_a_good_set_up_and_posts_nothing(cli, board):
    assert "ok      login" in cli("doctor", "game.toml").out
    assert {request.method for request in board.requests} == {"GET"}


def test_the_doctor_says_what_to_change(cli, board):
    board.referee.moderator = False
    board.rename("Cat", "Catherine")
    cli("start", "game.toml")
    failed = {each["topic"]: each["advice"] for each in cli("doctor", "--json", fails=True).json if each["advice"]}
    assert "moderator" in failed["locking"]
    assert 'no account "Cat"' in failed["account Cat"]


def test_a_wrong_key_is_reported_and_never_shown(cli, board, monkeypatch):
    monkeypatch.setenv("FORUM_KEY", "the-wrong-key")
    ran = cli("doctor", "game.toml", fails=True)
    assert "failed  login" in ran.out
    assert "the-wrong-key" not in ran.out + ran.err


@pytest.mark.skipif(os.name != "posix", reason="it sets a file's mode")
def test_a_credential_file_must_be_its_owners_alone(cli, board):
    forums = Path("forums.toml")
    forums.write_text(forums.read_text().replace('secret_env = "FORUM_KEY"', 'secret_file = "key"'))
    Path("key").write_text(f"{board.secret}\n")
    Path("key").chmod(0o644)
    assert "chmod 600 key" in cli("doctor", "game.toml", fails=True).err
    Path("key").chmod(0o600)
    cli("doctor", "game.toml")


@pytest.mark.parametrize("key", ["secret", "secret_env", "secret_file"])
def test_a_credential_put_in_the_forums_file_is_refused_and_not_echoed(cli, board, key):
    forums = Path("forums.toml")
    forums.write_text(forums.read_text().replace('secret_env = "FORUM_KEY"', f'{key} = "hunter2"'))
    assert "hunter2" not in cli("doctor", "game.toml", fails=True).err


@pytest.mark.parametrize("url", ["postgresql://me:hunter2@127.0.0.1:x/games", "mysql://me:hunter2@127.0.0.1/games"])
def test_a_bad_database_url_is_refused_without_its_password(cli, url):
    assert "hunter2" not in cli("games", "--db", url, fails=True).err


def test_a_running_games_service_can_be_changed(cli, board):
    cli("start", "game.toml")
    Path("game.toml").write_text(toml(board, "999999"))
    cli("configure", "game.toml")
    assert "failed  reading" in cli("doctor", fails=True).out


def test_the_gms_can_be_changed_but_never_to_a_player(cli, board):
    assert "referee serve" in cli("start", "game.toml").out
    text = Path("game.toml").read_text()
    Path("game.toml").write_text(text.replace('gm = "Quill"', 'gm = ["Quill", "Sage"]'))
    assert "now run by Quill and Sage" in cli("configure", "game.toml").out
    cli("replace", "Ann", "Zoe")
    Path("game.toml").write_text(text.replace('gm = "Quill"', 'gm = "Zoe"'))
    assert "both a GM and a player" in cli("configure", "game.toml", fails=True).err
