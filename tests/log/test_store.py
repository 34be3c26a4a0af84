import hashlib
import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import jsonschema
import pytest

from referee.app import Message, Referee, RefereeError
from referee.app.schemas import published, schemas, shape, write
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
        (rewrite("""replace(state, '"format":1', '"format":2,"new":1')"""), "has format 2"),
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


def test_the_published_schemas_are_the_codes():
    assert shape(published()) == shape(schemas()), "see events/README.md"


def test_a_released_formats_schemas_are_not_rewritten_for_a_changed_event(monkeypatch):
    before, changed = published(), schemas()
    changed["vote_cast"]["$defs"]["VoteCast"]["required"].append("post")
    monkeypatch.setattr("referee.app.schemas.schemas", lambda: changed)
    with pytest.raises(SystemExit, match="is released"):
        write()
    assert published() == before


def test_every_stored_line_matches_its_schema(database):
    validators = {topic: jsonschema.Draft202012Validator(schema) for topic, schema in schemas().items()}
    records = [json.loads(line) for line in Referee(database).game().lines()]
    assert [record["topic"] for record in records if not validators[record["topic"]].is_valid(record)] == []
    assert not validators["vote_cast"].is_valid(records[0])


def test_an_event_of_another_package_can_have_the_name_of_one_of_ours():
    class VoteCast(Event, frozen=True):
        __module__ = "moonlit.events"

    assert (VoteCast.topic, event_types()["vote_cast"] is VoteCast) == ("moonlit.vote_cast", False)
