"""A forger who knows the secret, and makes every hash right again."""

import dataclasses

import pytest

from referee.dice.draws import commitment
from referee.game import acts
from referee.rulesets import changeling_mafia
from tests.audit.forgery import audited, find, rechained, records_of, short_game, texts
from tests.properties.play import play
from tests.table import table


def caught(folder, records, verdict="tampered"):
    report = audited(folder, rechained(records))
    assert report.verdict == verdict
    return report.fault.event, report.fault.what


def install_version(monkeypatch, version):
    monkeypatch.setattr(changeling_mafia, "RULESET", dataclasses.replace(changeling_mafia.RULESET, version=version))


def test_the_forgers_tools_leave_an_untouched_log_as_it_was(finished, records):
    assert rechained(records) == list(finished.lines())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300, 305))
def test_an_honest_game_passes_whatever_its_gm_undid(seed, tmp_path):
    report = audited(tmp_path, play(seed).game.lines())
    assert (report.verdict, report.fault) == ("consistent, not anchored", None)
    assert [text for text in texts(report.doubts) if "never counted" not in text] == []


def test_an_altered_death_is_caught(records, tmp_path):
    fall = find(records, "player_fell")
    fall["event"]["seat"] = 4
    what = "this player_fell is not what the rules give: seat is 4, and should be 3"
    assert caught(tmp_path, records) == (fall["position"], what)


def test_an_altered_draw_is_caught_under_any_version_of_the_rules(records, tmp_path, monkeypatch):
    lot = find(records, "lot_drawn", sides=2)
    fair = lot["event"]["number"]
    lot["event"]["number"] = 1 - fair
    fault = lot["position"], f'the draw "deal/3" gives {fair}, and the log has {1 - fair}'
    assert caught(tmp_path, records) == fault
    install_version(monkeypatch, 99)
    assert caught(tmp_path, records) == fault


@pytest.mark.parametrize(
    ("field", "value"), [("audience", "everyone"), ("causes", [1]), ("rule", "C99"), ("at", "2027-03-01T00:00:00Z")]
)
def test_an_outcome_is_compared_in_all_but_when_it_was_written(field, value, records, tmp_path):
    result = find(records, "told", kind="alignment")
    result[field] = value
    position, what = caught(tmp_path, records)
    assert position == result["position"]
    assert f"{field} is " in what


def test_any_outcome_that_is_dropped_or_doubled_is_caught_at_its_place(finished, records, tmp_path):
    outcomes = [record.position for record in finished.read().history.standing]
    for position in outcomes[::5]:
        assert caught(tmp_path, [*records[: position - 1], *records[position:]])[0] == position
        assert caught(tmp_path, [*records[:position], *records[position - 1 :]])[0] == position + 1


def test_a_message_that_was_never_decided_is_caught_before_the_next_comes_in(records, tmp_path):
    decided = find(records, "order_given", seat=1)["event"]["step"]
    later = next(each for each in records[decided:] if each["topic"] == "message_received")
    assert caught(tmp_path, [*records[: decided - 1], later]) == (
        decided,
        "the log has message_received where the rules give input_decided",
    )


def test_a_log_that_stops_in_the_middle_of_a_night_is_caught(records, tmp_path):
    last = find(records, "player_fell")["position"] - 1
    assert caught(tmp_path, records[:last]) == (last + 1, "the log ends, and the rules call for player_fell next")


def test_an_order_that_is_rewritten_without_its_outcomes_is_caught(records, tmp_path):
    find(records, "message_received")["event"]["message"]["text"] = "kill Eve"
    assert caught(tmp_path, records)[0] == find(records, "order_given")["event"]["step"]


def test_a_message_cannot_be_moved_in_the_order_and_keep_its_date(records, tmp_path):
    order = find(records, "message_received")
    order["at"] = "2027-03-09T00:00:00Z"
    position, what = caught(tmp_path, records)
    assert (position, what[:20]) == (order["position"], "the message is dated")


def test_another_secret_does_not_fit_the_commitment(records, tmp_path):
    records[1]["event"]["secret"] = "a luckier one"
    assert caught(tmp_path, records) == (3, "the commitment is not the hash of the game's secret")


def test_a_second_secret_cannot_be_slipped_in(records, tmp_path):
    lucky = [records[1] | {"event": {"secret": "x"}}, records[2] | {"event": {"commitment": commitment("x")}}]
    assert caught(tmp_path, [*records[:3], *lucky, *records[3:]]) == (
        4,
        "a game has one secret_drawn, and this is a second",
    )


def test_an_undo_cannot_reach_back_to_deal_again(records, tmp_path):
    start = find(records, "gm_started_game")["position"]
    void = records[-1] | {"topic": "gm_voided_input", "causes": [], "event": {"input": start}}
    rewind = void | {"topic": "rewound", "event": {"to": start + 1}}
    position, what = caught(tmp_path, [*records, void, rewind])
    assert position == len(records) + 2
    assert "never deals again" in what


def test_an_altered_role_is_caught_though_it_changed_nothing(records, tmp_path):
    records[0]["event"]["settings"]["setup"]["roles"]["doctor"]["traits"] = ["night-immune"]
    position, what = caught(tmp_path, records)
    assert position == 1
    assert what.endswith('setup.roles.doctor.traits is ["night-immune"], and should be nothing')


def test_a_house_rule_that_changes_a_definition_is_no_forgery(tmp_path):
    game = table("Ann queen", more="[house_rules]\ndoctor_stops_superkill = true")
    assert audited(tmp_path, game.game.lines()).fault is None


@pytest.mark.parametrize(
    ("topic", "event"),
    [
        ("gm_reopened_phase", {"step": 7777}),
        ("letter_sent", {"reference": "nothing"}),
        ("message_deleted", {"input": 7777}),
        ("message_deleted", {"input": 2}),
        ("gm_ruled_on_message", {"input": -1, "text": ""}),
        ("input_decided", {"input": 7777}),
        ("letter_queued", {"reference": "x", "to": 77, "subject": "", "body": "", "footer": ""}),
        ("gm_act", {}),
        ("no_such_thing", {}),
    ],
)
def test_nonsense_is_named_like_any_other_fault(topic, event, records, tmp_path):
    assert caught(tmp_path, [*records, records[-1] | {"topic": topic, "event": event}])[0] == len(records) + 1


def test_a_fingerprint_left_as_it_was_gives_a_change_away(records, tmp_path):
    records[0]["event"]["settings"]["title"] = "Another"
    report = audited(tmp_path, rechained(records, footers=False))
    assert report.fault.event == find(records, "letter_queued", to="thread")["position"]


def test_a_difference_under_older_rules_is_not_verified_and_never_a_pass(cli, records, tmp_path, monkeypatch):
    install_version(monkeypatch, records[0]["event"]["rules_version"] + 1)
    assert "nothing in it comes out differently" in audited(tmp_path, rechained(records)).text()
    fall = find(records, "player_fell")
    fall["event"]["cause"] = "fire"
    assert caught(tmp_path, records, "not verified")[0] == fall["position"]
    assert "NOT VERIFIED" in cli("audit", "game.jsonl", fails=True).out


def test_claiming_an_older_version_does_not_get_altered_roles_a_pass(records, tmp_path):
    records[0]["event"]["rules_version"] -= 1
    records[0]["event"]["settings"]["setup"]["roles"]["queen"]["immune_to"] = ["fire"]
    assert caught(tmp_path, records, "not verified")[0] == 1


def test_newer_rules_or_a_newer_format_are_not_verified(finished, records, tmp_path):
    records[0]["event"]["rules_version"] += 1
    assert caught(tmp_path, records, "not verified")[0] == 1
    records = records_of(finished)
    records[20]["format"] = 77
    assert caught(tmp_path, records, "not verified")[0] == 21
    records[20]["format"] = 0
    assert caught(tmp_path, records) == (21, "there has never been a format 0")


def test_a_letter_that_says_other_than_its_outcome_is_shown(records, tmp_path):
    letter = next(each for each in records if "Ann is a changeling" in each["event"].get("body", ""))
    letter["event"]["body"] = letter["event"]["body"].replace("Ann is a changeling", "Ann is a townspony")
    report = audited(tmp_path, rechained(records))
    [doubt] = report.doubts
    assert doubt.event == letter["position"]
    assert doubt.text.index("to Cat") < doubt.text.index("townspony") < doubt.text.index("changeling")
    assert "with 1 doubt" in report.text().splitlines()[0]


def test_words_cannot_be_slipped_into_a_letter_as_a_revision_or_as_copies(records, tmp_path):
    letter = next(each for each in records if "Ann is a changeling" in each["event"].get("body", ""))["event"]
    revision = records[-1] | {"topic": "letter_revised", "event": {"reference": letter["reference"], "body": "Psst"}}
    assert ["Psst" in text for text in texts(audited(tmp_path, rechained([*records, revision])).doubts)] == [True]
    letter |= {"body": f"{letter['body']} Psst", "copies": True}
    assert ["Psst" in text for text in texts(audited(tmp_path, rechained(records)).doubts)] == [True]


def test_a_letter_that_went_to_another_player_is_shown(records, tmp_path):
    next(each for each in records if "Ann is a changeling" in each["event"].get("body", ""))["event"]["to"] = 0
    uncalled, missing = texts(audited(tmp_path, rechained(records)).doubts)
    assert uncalled.startswith("No outcome calls for this letter to Ann")
    assert missing == "This step calls for a letter to Cat, and none was written."


def test_a_gms_own_wording_raises_no_doubt_once_the_auditor_has_it(tmp_path):
    (tmp_path / "words.toml").write_text('[flavour]\ndawn = "Cock-a-doodle-doo."\n')
    lines = list(short_game(templates=tmp_path).game.lines())
    assert ["Cock-a-doodle-doo" in text for text in texts(audited(tmp_path, lines).doubts)] == [True]
    assert audited(tmp_path, lines, templates=tmp_path).doubts == []


def test_a_gms_reason_cannot_pass_for_a_line_of_the_report(tmp_path):
    game = table("Ann queen")
    game.game.act(acts.GmSetNote("hi", why="x\n\nDoubts (none)\x1b[2J [b]{{ 7 * 7 }}"))
    text = audited(tmp_path, game.game.lines()).text()
    assert "(x Doubts (none)[2J [b]{{ 7 * 7 }})" in text
