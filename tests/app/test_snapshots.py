"""A snapshot only saves time: whatever becomes of it, the game is the same."""

import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from referee.app import Message, Referee, RefereeError, code_digest, snapshots
from referee.audit.export import export_of
from referee.game import history
from referee.log import packed, records
from referee.log.store import Store
from tests.postgres import scratch_database
from tests.properties.any_game import RULESETS, RandomPlay, begin
from tests.table import table

TALK = 60


@pytest.fixture(autouse=True)
def short_games_count_as_long(monkeypatch):
    monkeypatch.setattr(snapshots, "FIRST_AT", 20)
    monkeypatch.setattr(snapshots, "EVERY", 8)
    monkeypatch.setattr(packed, "PAGE", 4)
    monkeypatch.setattr(records, "PAGE", 3)
    monkeypatch.setattr(history, "_STRIDE", 16)


def long_game(database, suspect="Uma"):
    game = table("Ann queen, Ben doctor", first="day", database=database)
    game.game.feed([game.message("thread", "Ben", f"Thought number {number}.") for number in range(TALK)])
    game.vote("Ann", suspect)
    return game


@pytest.fixture
def database(tmp_path):
    return tmp_path / "referee.db"


def sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def opened(game, database):
    """As another process would find it."""
    return Referee(database, clock=game.clock).game()


def seen(game):
    return game.count(), game.view("gm"), game.inbox(), game.outbox(), game.status()


@pytest.fixture
def positions_read(monkeypatch):
    positions, read = set(), Store.read

    def noted(*arguments):
        for entry in read(*arguments):
            positions.add(entry.record.position)
            yield entry

    monkeypatch.setattr(Store, "read", noted)
    return positions


class Reopening(RandomPlay):
    """Opens the game afresh before each move, and also hands in posts that have no id or no time."""

    def __init__(self, start, seed):
        super().__init__(start.game, start.clock, seed)
        self.referee = start.referee

    def play(self, moves):
        for _ in range(moves):
            self.game = self.referee.game()
            super().play(1)

    def write_late(self):
        chance, earlier = self.chance, self.clock.now - timedelta(minutes=self.chance.choice([0, 1, 300]))
        author, time = self.game.view().seats[0].name, chance.choice([None, earlier])
        self._note(self.game.feed([Message("thread", author, self._words(), time=time)] * chance.choice([1, 1, 2])))


@pytest.mark.parametrize(
    ("rules", "moves"), [("classic", 30), *(pytest.param(each, 120, marks=pytest.mark.slow) for each in RULESETS)]
)
def test_a_random_game_has_the_same_log_with_snapshots_as_without(database, positions_read, rules, moves):
    stored, in_memory = (Reopening(begin(rules, 1, place), 1) for place in (database, None))
    stored.play(moves)
    in_memory.play(moves)
    assert list(stored.game.lines()) == list(in_memory.game.lines())
    [(position,)] = sql(database, "SELECT originator_version FROM stored_snapshots")
    assert stored.game.view().ending or len(list(stored.game.lines())) - position < snapshots.EVERY
    positions_read.clear()
    stored.referee.game().read()
    assert 2 not in positions_read


@pytest.mark.parametrize("marks", [(), ("id",), ("time",), ("id", "time")])
def test_a_new_post_and_a_count_do_not_read_the_old_posts(database, positions_read, marks):
    played = long_game(database)
    middle = {played.game.entry("thread", str(number)) for number in range(10, TALK - 10)}
    played.clock.wait(hours=15)  # further than a wrong time zone could put a copy
    given = {"id": "900", "time": played.clock.now}
    positions_read.clear()
    opened(played, database).feed([Message("thread", "Ben", "[b]Vote: Vic[/b]", **{x: given[x] for x in marks})])
    assert "Vic[/b] (1): Ben" in opened(played, database).count()
    assert positions_read.isdisjoint(middle)


def test_an_old_post_is_still_known_by_its_id_its_minute_and_its_words(database):
    played = long_game(database)
    old = played.game.read().history[played.game.entry("thread", "8")].event.message
    pastes = ([old], [Message("thread", "Ben", old.text, time=old.time)], [Message("thread", "Ben", old.text)])
    verdicts = [opened(played, database).feed(paste).fed[0].verdict for paste in pastes]
    assert verdicts == ["seen", "seen", "doubtful"]


@pytest.mark.parametrize(
    "mishap",
    [
        "DELETE FROM stored_snapshots",
        "DROP TABLE stored_snapshots",
        "UPDATE stored_snapshots SET state = substr(state, 1, 500)",
        "UPDATE stored_snapshots SET state = CAST(replace(state, 'Uma', 'Una') AS BLOB)",
    ],
)
def test_a_lost_or_damaged_snapshot_changes_nothing(database, mishap):
    played = long_game(database)
    running, before = opened(played, database), seen(played.game)
    running.read()
    sql(database, mishap)
    assert seen(running) == seen(opened(played, database)) == before


def test_a_snapshot_of_another_log_is_passed_over(database, tmp_path):
    played = long_game(database)
    long_game(tmp_path / "other.db", suspect="Vic").vote("Ben", "Vic")
    for suspect in ("Wes", "Yul", "Zed", "Uma"):
        played.vote("Ben", suspect)
    [other] = sql(tmp_path / "other.db", "SELECT originator_version, state FROM stored_snapshots")
    sql(database, "UPDATE stored_snapshots SET originator_version = ?, state = ?", *other)
    assert seen(opened(played, database)) == seen(played.game)


def test_a_snapshot_that_other_code_made_is_replaced(database, positions_read, monkeypatch):
    played = long_game(database)
    monkeypatch.setattr(code_digest, "for_ruleset", lambda _: "a later release")
    for is_read_from_its_start in (True, False):
        positions_read.clear()
        opened(played, database).read()
        assert (2 in positions_read) == is_read_from_its_start


def test_it_catches_up_with_a_release_that_keeps_no_snapshots(database, monkeypatch):
    played = long_game(database)
    with monkeypatch.context() as older:
        older.setattr(snapshots, "keep_current", lambda *_: None)
        played.game.void(played.game.entry("thread", str(TALK + 1)))
        played.day("Ben: vote Vic")
    assert seen(opened(played, database)) == seen(played.game)


@pytest.mark.unaudited
@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM stored_events", "UPDATE stored_events SET state = CAST(replace(state, 'Thought', 'Fought') AS BLOB)"],
)
def test_damage_under_a_snapshot_is_named_when_it_is_read_and_by_every_export(database, damage):
    played = long_game(database)
    entry = played.game.entry("thread", "20")
    sql(database, f"{damage} WHERE originator_version = ?", entry)
    game = opened(played, database)
    for look in (lambda: game.count(entry), lambda: export_of(game, full=True)):
        with pytest.raises(RefereeError, match=f'"game" is damaged at event {entry}'):
            look()


def test_a_snapshot_that_cannot_go_on_is_not_taken_for_a_damaged_log(database, monkeypatch):
    game = long_game(database)
    monkeypatch.setattr(snapshots, "EVERY", 1_000)
    game.vote("Ben", "Uma")
    count = game.game.count()
    monkeypatch.setattr(packed, "PAGE", 256)  # as if a release had changed that, and the size of no file
    assert opened(game, database).count() == count


@pytest.mark.skipif(not os.environ.get("REFEREE_TEST_POSTGRES"), reason="needs PostgreSQL")
def test_postgresql_keeps_snapshots_too(positions_read):
    with scratch_database(os.environ["REFEREE_TEST_POSTGRES"]) as url, Referee(url) as first, Referee(url) as second:
        game = first.open(long_game(None).game.settings, start=True)
        for number in range(20):
            game.feed([Message("thread", "Ann", f"[b]Vote: Uma[/b] for reason {number}", id=str(number))])
        positions_read.clear()
        assert second.game().read().state == game.read().state
        assert 2 not in positions_read


def test_a_long_paste_is_told_without_reading_it_back_and_has_its_snapshot_afterwards(database, positions_read):
    game = table("Ann queen, Ben doctor", first="day", database=database)
    with game.game.holding_records():
        receipt = game.game.feed([game.message("thread", "Ben", f"Thought {number}.") for number in range(TALK)])
        assert all(game.game.read().is_talk(fed.entry) for fed in receipt.fed)
    entries = {fed.entry for fed in receipt.fed}
    assert not entries & positions_read
    opened(game, database).count()
    assert len(entries & positions_read) < TALK / 4
