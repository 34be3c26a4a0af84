"""What was released goes on working. The files that these read are never rewritten: a new format adds its own."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from referee import bundled
from referee.app import Referee
from referee.app.rulesets import installed
from tests.properties.any_game import RULESETS
from tests.released import interface
from tests.released.test_upgrades import WHAT_TO_DO

HERE = Path(__file__).parent
LOGS = sorted(bundled.folder("events").glob("format-*/logs/*.jsonl"))
each_log = pytest.mark.parametrize("log", LOGS, ids=lambda path: f"{path.parents[1].name}/{path.stem}")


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
def test_a_log_that_a_newer_format_has_added_to_is_refused_and_left_untouched(log, cli):
    cli("import", log)
    with closing(sqlite3.connect("referee.db")) as database, database:
        last = "originator_version = (SELECT max(originator_version) FROM stored_events)"
        newer = """CAST(replace(state, '"format":1,', '"format":99,"more":1,') AS BLOB)"""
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


def test_nothing_that_is_public_has_gone_or_changed():
    assert set((HERE / "interface.txt").read_text("utf-8").splitlines()) - set(interface.lines()) == set()
