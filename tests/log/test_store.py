import hashlib
import json
import os
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from referee.app import Message, Referee, RefereeError
from referee.game.acts import GmSetNote, GmSoughtReplacement
from referee.log.record import Event, event_types
from tests.table import Table, game_file, table


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "games #1?.db"
    table("Ann queen, Ben doctor", database=path).night("Ann: kill Uma", "Ben: protect Vic")
    return path


def rewrite(value):
    return f"UPDATE stored_events SET state = CAST({value} AS BLOB) WHERE originator_version = 9"


def change(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)


def test_each_line_holds_the_hash_of_the_one_before(database):
    lines = list(Referee(database).game().lines())
    hashes = ["0" * 64, *(hashlib.sha256(line).hexdigest() for line in lines)]
    assert [json.loads(line)["previous"] for line in lines] == hashes[:-1]


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("DELETE FROM stored_events WHERE originator_version = 9", "damaged at event 9"),
        (rewrite("replace(state, '2027', '2028')"), "damaged at event 9"),
        (rewrite("'{'"), "damaged at event 9"),
        (rewrite("""replace(state, '"format":2', '"format":3,"new":1')"""), "has format 3"),
    ],
)
def test_a_damaged_or_newer_log_is_refused(database, statement, error):
    change(database, statement)
    with pytest.raises(RefereeError, match=error):
        Referee(database).game().view()


def test_the_database_is_for_its_owner_alone(database):
    assert stat.S_IMODE(database.stat().st_mode) == 0o600


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    with pytest.raises(RefereeError, match="Cannot use the database"):
        Referee(path)
    assert path.read_text() == "my notes " * 100


def test_stray_environment_variables_do_not_move_a_game(database, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("REFEREE_SQLITE_DBNAME", ":memory:")
    assert Referee(database).games() == ["game"]


def test_games_live_side_by_side_and_none_is_overwritten(database):
    Table(game_file("Eve queen, Fay mayor", more='name = "second"'), database=database)
    with pytest.raises(RefereeError, match='already a game "game"'):
        table("Ann queen", database=database)
    assert [len(Referee(database).game(name).view().seats) for name in Referee(database).games()] == [7, 2]


def test_writers_at_the_same_moment_lose_nothing(database):
    """The others make 24 commits in all, so even a writer that loses to every one has a try left."""

    def write(writer):
        with Referee(database) as referee:
            game = referee.game()
            for number in range(8):
                game.feed([Message("thread", "Ann", "Hello", id=f"{writer}-{number}")])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert sum(b'"text":"Hello"' in line for line in Referee(database).game().lines()) == 32


@pytest.mark.parametrize("keep", [0, 1, 4096, -4096, -100])
def test_a_database_that_was_cut_short_is_called_that_and_left_alone(database, cli, keep):
    change(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    Path("cut.db").write_bytes(cut := database.read_bytes()[:keep])
    for command in ("status", "games"):
        assert "cut short" in cli(command, "--db", "cut.db", fails=True).err
    assert Path("cut.db").read_bytes() == cut


def test_a_database_that_was_copied_without_its_journal_says_so(cli, tmp_path):
    with table("Ann queen", database=tmp_path / "live.db").referee:
        shutil.copy("live.db", "copy.db")
    assert "ends in -wal" in cli("status", "--db", "copy.db", fails=True).err


@pytest.mark.parametrize("damage", ["'{'", """replace(state, '"seat":0', '"seat":99')"""])
def test_one_damaged_game_is_named_and_hides_no_other(database, cli, damage):
    Table(game_file("Eve queen, Fay mayor", more='name = "second"'), database=database)
    last = "originator_version >= (SELECT max(originator_version) FROM stored_events WHERE topic = 'role_taken')"
    change(database, f"UPDATE stored_events SET state = CAST({damage} AS BLOB) WHERE originator_id = 'game' AND {last}")
    damaged, sound = cli("games", "--db", database).out.splitlines()
    assert damaged.startswith('game: cannot be opened. The log of "game" is damaged')
    assert sound.startswith("second")
    assert ["error" in each for each in cli("games", "--db", database, "--json").json] == [True, False]


@contextmanager
def as_an_ordinary_user():
    """No folder is read-only to root."""
    if os.getuid():
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


def test_a_backup_in_a_read_only_folder_can_be_read_and_exported_and_not_changed(database):
    lines = list(Referee(database).game().lines())
    with TemporaryDirectory() as folder:
        for each in database.parent.glob("games*"):
            Path(shutil.copy(each, folder)).chmod(0o444)
        Path(folder).chmod(0o555)
        with as_an_ordinary_user(), Referee(Path(folder, database.name)) as backup:
            assert (list(backup.game().lines()), backup.game().view().phase.kind) == (lines, "day")
            with pytest.raises(RefereeError, match="read-only"):
                backup.game().feed([Message("thread", "Ann", "Hello")])


@pytest.mark.skipif(not os.environ.get("REFEREE_TEST_POSTGRES"), reason="needs PostgreSQL")
@pytest.mark.parametrize(
    ("right", "wrong", "cause"), [("//referee:", "//nobody:", '"nobody"'), ("@127.0.0.1:", "x@127.0.0.1:", "password")]
)
def test_a_wrong_postgresql_login_is_named(right, wrong, cause):
    with pytest.raises(RefereeError, match=cause):
        Referee(os.environ["REFEREE_TEST_POSTGRES"].replace(right, wrong))


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.act(GmSetNote(None)),
        lambda game: game.act(GmSetNote("half an emoji: \ud83d")),
        lambda game: game.act(GmSoughtReplacement(True)),
        lambda game: game.feed([Message("thread", "Ann", "Hello", markup="rtf")]),
        lambda game: game.feed([Message("thread", "Ann", "Hello", url=5)]),
    ],
)
def test_what_could_not_be_read_back_is_never_stored(database, change):
    game = Referee(database).game()
    before = list(game.lines())
    with pytest.raises(RefereeError, match=r"could not be read back|not a kind of markup"):
        change(game)
    assert list(game.lines()) == before


def test_an_event_of_another_package_can_have_the_name_of_one_of_ours():
    class VoteCast(Event, frozen=True):
        __module__ = "moonlit.events"

    assert (VoteCast.topic, event_types()["vote_cast"] is VoteCast) == ("moonlit.vote_cast", False)
