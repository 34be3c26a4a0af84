import json
import os
import re
import stat

import jsonschema
import pytest
from msgspec.structs import replace

from referee.app import Message, Referee
from referee.audit.export import public_lines
from tests.audit.forgery import find, rechained, saved, short_game
from tests.released import schemas
from tests.table import table


@pytest.fixture
def running(cli, tmp_path):
    game = table("Ann queen, Ben doctor, Cat royal-guard", database=tmp_path / "referee.db", secret="hush-hush")
    game.night("Ann: kill Uma", "Ben: protect Cat", "Cat: check Ann", "Cat: will: my private thoughts")
    game.vote("Cat", "Ann")
    return game


def public(game):
    return b"\n".join(public_lines(game.game.read().history)).decode()


def test_export_import_and_export_again_give_identical_bytes(cli, tmp_path):
    cli("demo", "--export", "demo.jsonl")
    cli("import", "demo.jsonl")
    cli("export", "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "demo.jsonl").read_bytes()
    assert cli("export", "-").out == (tmp_path / "demo.jsonl").read_text("utf-8")


def test_every_line_of_an_export_matches_the_schema_of_its_topic(demo):
    validators = {name: jsonschema.Draft202012Validator(schema) for name, schema in schemas.published().items()}
    records = [json.loads(line) for line in demo.read_bytes().splitlines()]
    for record in records:
        validators["record.schema.json"].validate(record)
        validators[f"topics/{record['topic']}.schema.json"].validate(record["event"])
    assert len({record["topic"] for record in records}) > 40


def test_another_gm_can_take_a_running_game_over(cli, running, tmp_path):
    cli("export", "backup.jsonl", "--full")
    cli("import", "backup.jsonl", "--db", "theirs.db")
    with Referee(tmp_path / "theirs.db", clock=running.clock) as theirs:
        vote = running.message("thread", "Ben", "[b]Vote: Ann[/b]")
        theirs.game().feed([vote])
        running.game.feed([vote])
        assert list(theirs.game().lines()) == list(running.game.lines())


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_the_full_export_of_a_running_game_is_for_its_owner_alone(cli, running, tmp_path):
    (tmp_path / "backup.jsonl").touch(0o644)
    assert "EVERY SECRET" in cli("export", "backup.jsonl", "--full", "--force").out
    assert stat.S_IMODE((tmp_path / "backup.jsonl").stat().st_mode) == 0o600
    assert cli("export", "-", "--full", fails=True).out == ""
    assert "gives away every secret" in cli("audit", "backup.jsonl").out


def test_an_export_overwrites_nothing_unless_told_and_never_the_database(cli, running, tmp_path):
    cli("export", "backup.jsonl", "--full")
    before = (tmp_path / "backup.jsonl").read_bytes()
    assert "there already" in cli("export", "backup.jsonl", fails=True).err
    assert "there already" in cli("demo", "--export", "backup.jsonl", fails=True).err
    assert "Choose another name" in cli("export", "referee.db", "--force", fails=True).err
    assert "no folder" in cli("export", "nowhere/game.jsonl", fails=True).err
    assert (tmp_path / "backup.jsonl").read_bytes() == before


def test_a_mid_game_export_holds_no_secret_position_hash_or_recorded_time(cli, running, tmp_path):
    cli("export", "public.jsonl")
    text = (tmp_path / "public.jsonl").read_text("utf-8")
    records = [json.loads(line) for line in text.splitlines()]
    assert {"vote_cast", "removal_announced", "message_received"} <= {record["topic"] for record in records}
    assert {tuple(record) for record in records} == {("format", "topic", "at", "rule", "event")}
    assert not re.search(r'hush|queen|doctor|guard|kill|protect|thoughts|[0-9a-f]{10}|"(input|step)"', text)
    for command in ("audit", "import", "replay"):
        assert "is a public export" in cli(command, "public.jsonl", fails=True).err


def test_a_public_export_is_the_same_whatever_went_on_in_secret():
    def played(cast, secret, orders, straggler):
        game = table(cast, secret=secret)
        game.game.feed([Message("inbox", *order.split(": "), time=game.clock.now) for order in orders])
        game.close()
        game.send()
        early = [game.message("thread", "Vic", "Good morning"), game.message("inbox", "Ben", "will: nothing")]
        game.vote("Ann", "Ben")
        game.post("Ben", "Why me?")
        game.game.feed(early[: 1 + straggler])  # the PM rewinds the day, and the talk does not
        return game

    quiet = played("Ann queen, Ben doctor, Cat detective", "one", ["Ann: kill Uma"], False)
    busy = played("Ann doctor, Ben royal-guard, Cat queen", "two", ["Ben: check Cat", "Cat: kill Uma", "Ann: hm"], True)
    assert "rewound" in [record.topic for record in busy.log]
    assert public(quiet) == public(busy)


def test_a_public_export_does_not_bring_back_what_was_taken_off_the_forum():
    game = table("Ann queen", first="day")
    slips = [game.message("thread", "Ann", "I am the queen"), game.message("thread", "Uma", "my card says hello")]
    game.game.feed(slips)
    game.game.feed([replace(slips[0], text="Oops"), replace(slips[1], deleted=True)])
    assert re.findall(r'"text":"(.*?)"', public(game)) == ["Oops"]


def test_a_damaged_log_is_not_imported_and_leaves_no_database(cli, finished, tmp_path):
    lines = list(finished.lines())
    assert "damaged at event 31" in cli("import", saved(tmp_path, lines[:30] + lines[31:]), fails=True).err
    assert not (tmp_path / "referee.db").exists()


@pytest.mark.unaudited
def test_an_import_warns_of_a_log_that_fails_its_audit(cli, records, tmp_path):
    find(records, "player_fell")["event"]["cause"] = "fire"
    assert "its audit ends in TAMPERED" in cli("import", saved(tmp_path, rechained(records))).out


def test_an_import_never_replaces_a_game(cli, running, tmp_path):
    before = list(running.game.lines())
    refusal = cli("import", saved(tmp_path, short_game().game.lines()), fails=True).err
    assert "already a game" in refusal
    assert "never replaces a game" in refusal
    assert list(running.game.lines()) == before
