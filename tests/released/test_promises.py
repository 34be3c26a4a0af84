"""What was released goes on working. The files that these read are never rewritten: a new format adds its own."""

import json
import lzma
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from referee import bundled
from referee.app import Referee
from referee.app.new_game import example_systems
from referee.app.rulesets import installed
from referee.audit.files import log_of, read_log
from referee.audit.report import audit
from referee.log.record import FORMAT
from tests.forums.standins.board import Board
from tests.properties.any_game import RULESETS, RandomPlay
from tests.released import interface, schemas
from tests.released.test_upgrades import WHAT_TO_DO
from tests.table import Table

HERE = Path(__file__).parent
LOGS = sorted(bundled.folder("events").glob("format-*/logs/*.jsonl"))
SHOW_IT = "Add it to tests/released/showcases.py, and record an edition."
each_log = pytest.mark.parametrize("log", LOGS, ids=lambda path: f"{path.parents[1].name}/{path.stem}")


def records_in(log):
    return [json.loads(line) for line in log.read_bytes().splitlines()]


def cut_to(found, frozen):
    """A later release may show more, so keys that the frozen copy lacks are left out."""
    if isinstance(found, dict) and isinstance(frozen, dict):
        return {key: cut_to(found[key], value) for key, value in frozen.items() if key in found}
    if isinstance(found, list) and isinstance(frozen, list) and len(found) == len(frozen):
        return [cut_to(*pair) for pair in zip(found, frozen, strict=True)]
    return found


def test_each_ruleset_has_a_frozen_log():
    ours = {name for name, entry in installed().items() if entry.module.startswith("referee.")}
    assert ours == set(RULESETS), (
        "Add it to tests/properties/any_game.py, and record an edition to freeze a game of it."
    )


def test_each_ruleset_and_example_system_has_a_frozen_log_of_this_format():
    frozen = {log.stem for log in LOGS if log.parents[1].name == f"format-{FORMAT}"}
    assert {*RULESETS, *example_systems("freeform")} - frozen == set(), SHOW_IT


def test_every_event_that_the_first_release_did_not_have_is_in_a_frozen_log():
    published = {name.split("/")[1].split(".")[0] for name in schemas.published() if name.startswith("topics/")}
    new = published - set((HERE / "topics-1.txt").read_text("utf-8").split())
    assert new - {record["topic"] for log in LOGS for record in records_in(log)} == set(), SHOW_IT
    assert "upgraded" in new


@each_log
def test_a_frozen_log_opens_whole_and_replays_to_the_same_state(log, cli):
    cli("import", log)
    frozen = json.loads(log.with_suffix(".view.json").read_bytes())
    assert cut_to(cli("view", "--json").json, frozen) == frozen
    cli("export", "--full", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == log.read_bytes()


@each_log
def test_a_frozen_log_passes_the_audit(log, cli):
    assert cli("audit", log, "--json").json["verdict"] == "consistent, not anchored", WHAT_TO_DO


@pytest.mark.slow
@each_log
def test_a_frozen_log_can_be_played_on(log):
    table = Table.__new__(Table)
    table.take_over(read_log(log).whole())
    table.game.put_away(False)
    if table.game.view().ending:
        table.game.write("thread", "Thank you all for playing.")
    RandomPlay(table.game, table.clock, 7).play(12).finish()
    lines = list(table.game.lines())
    assert lines[: len(records_in(log))] == log.read_bytes().splitlines() != lines
    assert audit(log_of(lines)).fault is None


@pytest.mark.slow
@each_log
def test_a_log_that_a_newer_format_has_added_to_is_refused_and_left_untouched(log, cli):
    cli("import", log)
    found = records_in(log)[-1]["format"]
    with closing(sqlite3.connect("referee.db")) as database, database:
        last = "originator_version = (SELECT max(originator_version) FROM stored_events)"
        newer = f"""CAST(replace(state, '"format":{found},', '"format":99,"more":1,') AS BLOB)"""
        database.execute(f"UPDATE stored_events SET state = {newer} WHERE {last}")
    before = Path("referee.db").read_bytes()
    for command in (["status"], ["announce", "Hello"]):
        assert "has format 99" in cli(*command, fails=True).err
    assert Path("referee.db").read_bytes() == before


def test_a_released_database_goes_on_with_its_game_and_its_players_link(cli):
    dump = (HERE / "database-1.sql").read_text("utf-8")
    link = dump.partition("\n")[0].split()[-1]  # in a comment, since the database holds only its hash
    with closing(sqlite3.connect("referee.db")) as database:
        database.executescript(dump)
    assert "Vote count" in cli("count").out
    cli("post", "Cat", "[b]Vote: Ben[/b]", "--at", "2027-03-01 21:00")
    assert [len(wagon["votes"]) for wagon in cli("count", "--json").json["count"]["wagons"]] == [2]
    with Referee(Path("referee.db"), clock=lambda: datetime(2027, 3, 2, tzinfo=UTC)) as referee:
        [grant] = referee.access.opened_by(link)
    assert (grant.role, grant.seat) == ("player", 0)


@pytest.mark.parametrize("dump", sorted(HERE.glob("database-*.sql.xz")), ids=lambda path: path.name)
def test_a_later_database_goes_on_with_its_games_links_forums_and_caches(dump, cli):
    script = lzma.decompress(dump.read_bytes()).decode()
    links = json.loads(script.partition("\n")[0].removeprefix("-- "))
    with closing(sqlite3.connect("referee.db")) as database:
        database.executescript(script)
    assert all(re.search(f'INSERT INTO "\\w*{table}', script) for table in ("catalogue", "snapshots", "services"))
    assert sorted(cli("games").out.splitlines()) == ["fog: Fog: Day 1", "over: All Over: Game over"]
    cli("post", "Cat", "[b]Vote: Ben[/b]", "--at", "2027-03-02 18:00", "--game", "fog")
    [wagon] = cli("count", "--json", "--game", "fog").json["count"]["wagons"]
    assert len(wagon["votes"]) == 2
    with Referee(Path("referee.db"), clock=lambda: datetime(2027, 3, 3, tzinfo=UTC)) as referee:
        assert {role: [grant.role for grant in referee.access.opened_by(link)] for role, link in links.items()} == {
            role: [role] for role in ("organiser", "gm", "player")
        }
        [forum] = referee.forums().all().values()
        assert (forum.engine, forum.account, forum.secret.reveal()) == ("discourse", Board.account, Board.secret)
        assert [audit(log_of(referee.game(name).lines())).fault for name in referee.games()] == [None, None]


def test_nothing_that_is_public_has_gone_or_changed():
    assert interface.listed() - set(interface.lines()) == set()


def test_all_that_is_public_is_listed():
    assert set(interface.lines()) - interface.listed() == set(), "Run `python -m tests.released.interface`."
