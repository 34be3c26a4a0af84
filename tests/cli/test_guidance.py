"""What a command tells the GM is true of the game in hand, and leads somewhere."""

import re

import pytest

START = ("--at", "2020-03-01 20:00")
MAFIA = """\
ruleset = "classic"
title = "Fog"
gm = "Quill"
[players]
Ann = "goon"
Ben = "cop"
Cat = "townie"
Dan = "townie"
Eve = "townie"
"""


@pytest.fixture
def mafia(cli, tmp_path):
    (tmp_path / "fog.toml").write_text(MAFIA)
    cli("start", "fog.toml")
    return cli


@pytest.fixture
def campaign(cli):
    cli("new", "mill.toml", "--ruleset", "freeform", "--title", "The Mill", "--gm", "Quill", "--players", "Ann, Ben")
    cli("start", "mill.toml")
    cli("post", "Ann", "/create Ember: hp 10")
    cli("do", "/npc Bandit: hp 8")
    return cli


@pytest.mark.parametrize("command", ["overrule spare Ann", "remove Ann", "assign Ann cop", "restore Ann", "prod"])
def test_a_hidden_role_command_in_a_campaign_names_one_that_works(campaign, command):
    error = campaign(*command.split(), fails=True).err
    [instead] = re.findall(r"`referee (.*?)`", error)
    assert "this is a campaign" in error
    assert campaign(*instead.replace("NAME", "Ember").split()).out


@pytest.mark.parametrize("command", ["close", "extend 2h", "extend --until 2099-01-01T20:00"])
@pytest.mark.parametrize(("order", "phase"), [("/status", "Free play"), ("/order Bandit, Ember", "An NPC's turn")])
def test_a_phase_with_no_deadline_says_that_a_command_ends_it(campaign, command, order, phase):
    campaign("do", order)
    assert f"{phase} has no deadline. It ends by a command" in campaign(*command.split(), fails=True).err


def test_only_a_numbered_phase_keeps_its_capital_within_a_sentence(campaign, tmp_path):
    assert "the post that opens the turn is" in campaign("do", "/order Ember, Bandit").out
    campaign("sent", "--all")
    campaign("pause")
    assert "left in the turn." in campaign("outbox").out
    (tmp_path / "fog.toml").write_text(MAFIA)
    assert "the post that opens Day 1 is" in campaign("start", "fog.toml").out


def test_a_letter_for_the_gm_is_headed_so(campaign):
    assert "PRIVATE, TO THE GM ONLY" in campaign("outbox", "--list").out


def test_every_kind_of_game_is_listed_with_its_phase(campaign, tmp_path):
    (tmp_path / "fog.toml").write_text(MAFIA)
    campaign("start", "fog.toml")
    assert sorted(campaign("games").out.splitlines()) == ["fog: Fog: Day 1", "mill: The Mill: Free play"]


@pytest.mark.parametrize("ruleset", ["changeling-mafia", "freeform"])
def test_what_a_demo_says_to_try_works(cli, ruleset):
    last = cli("demo", "--ruleset", ruleset, "--export", "demo.jsonl").out.splitlines()[-1]
    assert [bool(cli(*hint.split()[1:]).out) for hint in re.findall(r"`(.*?)`", last)] == [True, True]


def test_the_help_for_a_new_game_names_every_ruleset(cli):
    installed = cli("new", "--ruleset", "?", fails=True).err.partition("Choose from: ")[2].strip(".\n").split(", ")
    shown = re.sub(r"\s", "", cli("new", "--help").out)
    assert "freeform" in installed
    assert [name for name in installed if name not in shown] == []


def test_no_commands_summary_is_cut_short(cli):
    listed = dict(re.findall(r"(?m)^  (\w+)  +(.*)$", cli("--help").out))
    assert len(listed) > 50
    assert [name for name, summary in listed.items() if summary.endswith("...")] == []


def test_with_no_database_both_ways_on_are_named(cli):
    cli("new")
    error = cli("status", fails=True).err
    assert ("folder" in error, "`referee open`" in error) == (True, True)


def test_an_undo_says_what_it_undid(mafia):
    mafia("sent", "--all")
    mafia("post", "Ben", "[b]Vote: Ann[/b]", "--id", "7")
    assert "Post #7 from Ben: Vote: Ann (void)" in mafia("void", "--post", "7").out
    assert "Post #7 from Ben: Vote: Ann\n" in mafia("admit", "--post", "7").out
    mafia("close", "--early")
    assert "Day 1 is open again." in mafia("reopen").out
    assert mafia("void", "--post", "7", "--json").json["withdrawn"] == []


def test_a_letter_that_is_edited_or_dropped_is_named(mafia):
    assert "Letter 3: PRIVATE, TO Ann ONLY: Fog" in mafia("edit", "3", "--file", "-", stdin=b"You are a goon.").out
    assert "Letter 4: PRIVATE, TO Ben ONLY (withdrawn): Fog" in mafia("drop", "4").out


def test_a_prod_that_finds_no_one_says_so(cli, tmp_path):
    (tmp_path / "fog.toml").write_text(MAFIA + '[phases]\nday = "96h"\n')
    cli("start", "fog.toml", *START)
    cli("sent", "--all", *START)
    said = ["No one is due" in cli("prod", "--at", at).out for at in ("2020-03-02 20:00", "2020-03-04 20:00")]
    assert said == [True, False]


@pytest.mark.parametrize(("at", "told"), [("2020-02-01 20:05", True), ("2020-03-01 20:00", False)])
def test_a_time_of_sending_from_before_the_phase_is_not_mended_in_silence(cli, tmp_path, at, told):
    (tmp_path / "fog.toml").write_text(MAFIA)
    cli("start", "fog.toml", "--at", "2020-03-01 20:00:30")
    assert ("before Day 1 began" in cli("sent", "--all", "--at", at).out) == told


def test_more_time_is_offered_after_a_deadline_and_not_after_a_majority(cli, tmp_path):
    (tmp_path / "fog.toml").write_text(MAFIA)
    cli("start", "fog.toml", *START)
    cli("sent", "--all", *START)
    assert "`referee extend`" in cli("status").out
    for voter in ("Ben", "Cat", "Dan"):
        said = cli("post", voter, "/vote Ann", "--at", "2020-03-02 09:00").out
    assert ("`referee close`" in said, "`referee extend`" in said) == (True, False)


def test_the_inbox_says_how_to_empty_it(campaign):
    assert ["--clear" in campaign("inbox", *more).out for more in ((), ("--clear",), ())] == [True, False, False]


def test_an_act_on_a_seat_is_not_pinned_on_its_later_holder(mafia):
    mafia("seek", "Eve")
    assert "asked for a replacement for Eve\n" in mafia("log").out
    mafia("replace", "Eve", "Zoe")
    assert "asked for a replacement for the seat of Eve, then Zoe\n" in mafia("log").out


def test_a_command_that_fails_does_not_first_say_that_it_worked(mafia):
    mafia("new", "other.toml")
    assert mafia("configure", "other.toml", fails=True).out == ""


def test_letters_that_the_terminal_could_not_decode_are_named_as_that(cli):
    refused = cli("tally", "-", "--players", "Zo\udceb, Ben", "--json", stdin=b"Ben: Hello.", fails=True)
    assert "unknown encoding" in refused.err


def test_a_template_can_be_printed_straight_into_the_folder_of_overrides(mafia, tmp_path):
    count = mafia("count").out
    (copy := tmp_path / "referee-templates" / "count.txt").parent.mkdir()
    copy.touch()  # as a shell does for `>`
    copy.write_text("Ours: " + mafia("templates", "count").out, "utf-8")
    assert mafia("count").out == "Ours: " + count
    assert mafia("templates", "count").out.startswith("Ours: ")
