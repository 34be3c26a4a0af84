"""Games that earlier editions played go on under this one, and under a later one that reads differently."""

import json
import lzma
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from referee.app import RefereeError
from referee.audit.files import log_of
from referee.audit.report import audit
from referee.game import acts, edition
from referee.kits.tabletop import running
from referee.kits.tabletop.system import Command
from tests.audit.forgery import find, rechained, records_of, texts
from tests.properties.any_game import RandomPlay
from tests.released import changed_reader
from tests.table import Table, only

GAMES = Path(__file__).parent / "games"
FROZEN = sorted(GAMES.glob("edition-*/*.jsonl.xz"))
WHAT_TO_DO = (
    "Today's rules decide a released game differently. Keep the old way for it: make the change a setting whose "
    "absence means the old way, or teach it to the reader and not to the rules. See events/README.md."
)


def lines_of(path):
    return lzma.decompress(path.read_bytes()).splitlines()


class Resumed(Table):
    """A frozen game of version 1.0.0, from where it stopped."""

    def __init__(self, name, edition=1):
        log = log_of(lines_of(GAMES / f"edition-{edition}" / f"{name}.jsonl.xz"))
        self.take_over(log.whole())

    def entry(self, number, channel="thread"):
        return self.game.entry(channel, str(number))

    def audit(self):
        return audit(log_of(self.game.lines()))


@pytest.fixture
def upgraded(monkeypatch):
    changed_reader.install(monkeypatch)


def each_frozen(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name.partition('.')[0]}")


@each_frozen(FROZEN)
def test_a_released_game_passes_the_audit(path):
    assert audit(log_of(lines_of(path))).fault is None, WHAT_TO_DO


@pytest.mark.slow
@each_frozen([path for path in FROZEN if path.parent.name in ("edition-1", f"edition-{edition.EDITION}")])
def test_a_released_game_goes_on_under_a_changed_reader_through_undos(path, upgraded):
    game = Resumed(path.name.partition(".")[0], int(path.parent.name.removeprefix("edition-")))
    play = RandomPlay(game.game, game.clock, 7)
    play.entries = [record.position for record in game.log if record.topic == "message_received"][-24::2]
    for _ in range(4):
        with suppress(RefereeError):
            play.undo()
    play.play(10)
    report = game.audit()
    assert (report.fault, report.editions[-1]) == (None, edition.EDITION)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(4))
def test_the_games_that_show_the_rules_of_the_first_edition_pass_the_audit(part):
    """They were picked from those that version 1.0.0's tests played, to reach as many lines of the rules as all did."""
    games = re.split(rb'(?m)^(?=\{"position":1,)', lzma.decompress((GAMES / "every-rule-1.jsonl.xz").read_bytes()))[1:]
    faults = [audit(log_of(game.splitlines())).fault for game in games[part::4]]
    assert faults == [None] * len(games[part::4]), WHAT_TO_DO
    assert len(faults) > 90


def test_chat_does_not_become_votes_nor_votes_chat_when_another_vote_is_voided(upgraded):
    game = Resumed("chatty-day")
    game.game.void(game.entry(1), anyway=True)
    day = next(record.event for record in reversed(game.log) if record.topic == "day_decided")
    assert [(wagon.target, [vote.seat for vote in wagon.votes]) for wagon in day.count.wagons] == [(4, [1, 2])]
    assert [vote.text for vote in day.count.unclear] == ["somepony"]
    assert len(game.living) == 5


def test_what_was_void_keeps_its_meaning_what_was_held_stays_held_and_what_waited_is_read_anew(upgraded):
    game = Resumed("chatty-day")
    game.game.admit(game.entry(5), anyway=True)
    day = next(record.event for record in reversed(game.log) if record.topic == "day_decided")
    assert 3 in [wagon.target for wagon in day.count.wagons]
    game = Resumed("chatty-day")
    game.play()
    assert [matter.entry for matter in game.game.inbox() if matter.kind == "held"] == [game.entry(9)]
    assert game.wagons == {"Eve": ["Ben"]}


def test_the_audit_lists_both_readings_with_the_edition_and_exits_0(upgraded, cli, tmp_path):
    game = Resumed("chatty-day")
    game.game.void(game.entry(1), anyway=True)
    (tmp_path / "game.jsonl").write_bytes(b"\n".join(game.game.lines()))
    said = cli("audit", "game.jsonl").out
    assert f"It was run by editions 1, then {edition.EDITION} of referee" in said
    [note] = [line for line in said.splitlines() if line.startswith(f"  event {game.entry(2)}:")]
    assert "J'accuse Ann" in note
    assert note.endswith("Edition 1 made this of it: Nothing. Today it would be: Ben votes: Ann.")


def test_orders_that_were_taken_or_refused_stay_so(upgraded):
    game = Resumed("night-of-orders")
    game.game.void(game.entry(1, "inbox"))
    night = game.night()
    assert (night.removed, night.told("Cat")) == (["Dan"], ["alignment mafia"])


def test_a_new_message_meets_the_new_reader_at_once(upgraded):
    game = Resumed("night-of-orders")
    game.pm("Ben", "Psst~ not not protect Dan")
    assert game.night().removed == []


def rolls(game):
    return [str(record.event.roll) for record in game.game.read().history.standing if record.topic == "dice_rolled"]


def test_commands_keep_their_meaning_and_a_new_verb_reaches_no_old_slip_or_help(upgraded, monkeypatch):
    game = Resumed("table-talk")
    before, verbs = rolls(game), running.verbs(game.game.read().rules.system)
    later = {**verbs, "rolls": Command("rolls", verbs["roll"].run)}
    monkeypatch.setattr(running, "verbs", lambda system: later)
    receipt = game.game.void(game.entry(1), anyway=True)
    assert rolls(game) == before[1:]
    assert (receipt.news, len(receipt.learned)) == ([], 1)
    game.post("Ann", "<<1d6>>\n/rolls 1d6")
    assert len(rolls(game)) == len(before) + 1
    assert len([text for text in texts(game.audit().earlier_editions) if "made this of it" in text]) == 5


def test_a_meaning_that_this_edition_recorded_outlasts_the_next(monkeypatch):
    game = only("Ann goon, Ben doctor, Cat cop", first="day", ruleset="classic")
    game.post("Ann", "Good morning.")
    game.post("Ben", "J'accuse Ann")
    game.post("Cat", "[b]Lynch Ann[/b]")
    changed_reader.install(monkeypatch)
    game.game.void(game.game.entry("thread", "1"))
    assert game.wagons == {"Ann": ["Cat"]}


def test_a_vote_that_was_refused_for_its_hour_keeps_its_target(monkeypatch):
    game = only("Ann goon, Ben doctor, Cat cop, Dan townie", first="day", ruleset="classic")
    game.play()
    game.post("Cat", "[b]Lynch Ann[/b]")
    changed_reader.install(monkeypatch)
    game.game.reopen(until=game.clock.now.replace(year=2028), anyway=True)
    assert game.wagons == {"Ann": ["Cat"]}


def test_voiding_an_alias_reaches_the_votes_that_used_it_if_the_readers_agree_on_them(upgraded):
    game = Resumed("chatty-day")
    game.game.void(next(record.position for record in game.log if record.topic == "gm_set_alias"), anyway=True)
    day = next(record.event for record in reversed(game.log) if record.topic == "day_decided")
    assert [vote.text for vote in day.count.unclear] == ["Sparky", "somepony"]


def test_where_they_do_not_agree_the_vote_stands_and_the_gm_is_asked(monkeypatch):
    game = only("Ann goon, Ben doctor, Cat cop", first="day", ruleset="classic")
    alias = game.game.act(acts.GmSetAlias(0, "Sparky")).steps[0][0].event.input
    game.post("Ben", "J'accuse Sparky")
    changed_reader.install(monkeypatch)
    game.game.void(alias)
    assert (game.wagons, [matter.kind for matter in game.game.inbox()]) == ({}, ["meaning-in-doubt"])


def test_the_campaign_that_1_0_0_damaged_opens_and_goes_on(cli):
    with closing(sqlite3.connect("referee.db")) as database:
        database.executescript(lzma.decompress((GAMES / "edition-1" / "damaged-campaign.sql.xz").read_bytes()).decode())
    assert "must stay so" in cli("log").out
    assert "Ben rolls" in cli("post", "Ben", "/roll 1d100").out
    cli("export", "--full", "game.jsonl")
    assert cli("audit", "game.jsonl", "--json").json["verdict"] == "consistent, not anchored"


def test_a_game_that_a_later_edition_has_run_is_read_and_not_changed(monkeypatch):
    game = only("Ann goon, Ben doctor, Cat cop", ruleset="classic")
    with monkeypatch.context() as later:
        changed_reader.install(later)
        game.pm("Ann", "kill Ben")
    assert game.referee.game().view().phase.kind == "night"
    with pytest.raises(RefereeError, match=f"run by edition {edition.EDITION + 1} of referee.*Upgrade it"):
        game.pm("Ann", "kill Cat")
    records = records_of(game.game)
    assert audit(log_of(rechained(records))).verdict == "not verified"
    records[-1]["topic"] = "poison_given"
    assert audit(log_of(rechained(records))).verdict == "not verified"
    changed_reader.install(monkeypatch)


def frozen_records(name):
    return [json.loads(line) for line in lines_of(GAMES / "edition-1" / f"{name}.jsonl.xz")]


@pytest.mark.parametrize(
    ("name", "topic", "forged"),
    [
        ("chatty-day", "day_decided", {"target": 0}),
        ("classic", "role_taken", {"role": "cop", "uses": {"forged": 1}}),
        ("night-of-orders", "order_given", {"seat": 1}),
        ("table-talk", "dice_rolled", {"roller": "Ben"}),
    ],
)
def test_an_outcome_that_no_reading_gives_is_caught_in_an_earlier_editions_log(name, topic, forged):
    records = frozen_records(name)
    find(records, topic)["event"].update(forged)
    assert audit(log_of(rechained(records))).verdict == "tampered"


def test_a_forged_vote_in_an_earlier_editions_log_is_listed():
    records = frozen_records("chatty-day")
    records = records[: find(records, "vote_cast")["position"]]
    records[-1]["event"]["target"] = 2
    [note] = [each for each in texts(audit(log_of(rechained(records))).earlier_editions) if "made this of it" in each]
    assert note.endswith("made this of it: Ann votes: Cat. Today it would be: Ann votes: Ben.")


def test_a_late_vote_cannot_be_slipped_into_an_earlier_editions_log():
    records = frozen_records("chatty-day")
    held = next(each for each in records if each["event"].get("message", {}).get("id") == "9")
    step = find(records, "input_decided", seat=0) | {"at": held["at"], "recorded": held["recorded"]}
    step |= {"causes": [held["position"]], "event": step["event"] | {"input": held["position"]}}
    refusal = step | {"topic": "message_refused", "audience": [0], "causes": [held["position"] + 1], "rule": "V3"}
    refusal["event"] = {"seat": 0, "reason": "not-day", "detail": ""}
    report = audit(log_of(rechained([*records[: held["position"]], step, refusal])))
    assert (report.verdict, report.fault.event) == ("tampered", held["position"] + 2)


def test_a_meaning_that_is_forged_along_with_its_outcomes_is_caught():
    game = only("Ann goon, Ben doctor, Cat cop", first="day", ruleset="classic")
    game.vote("Ann", "Ben")
    records = records_of(game.game)
    find(records, "input_decided", seat=0)["event"]["meaning"]["play"]["ballot"]["target"] = 2
    find(records, "vote_cast")["event"]["target"] = 2
    assert audit(log_of(rechained(records))).verdict == "tampered"
    back = records[-1] | {"topic": "upgraded", "event": {"edition": 1}}
    assert "never does" in audit(log_of(rechained([*records_of(game.game), back]))).fault.what
