from pathlib import Path

import pytest

POSTS = """\
#2 Ann: Hello!
/create Ember: might 1, hp 10, counter luck 2
#3 Ann: /spend luck for a second try
/secret 1d20 listen
#4 Quill: /damage Ember 3 for the fall
/roll 2d6 weather
"""


@pytest.fixture
def referee(cli):
    cli("new", "--ruleset", "freeform", "--gm", "Quill", "--players", "Ann, Ben")
    cli("start", "game.toml")
    cli("feed", "--thread", "-", stdin=POSTS.encode())
    return cli


def test_a_sheet_is_shown_now_or_as_of_a_post_with_its_history(referee):
    assert "hp 7/10, luck 1" in referee("sheet", "Ember").out
    shown = referee("sheet", "ember", "--as-of", "3", "--history").out
    assert ("hp 10/10" in shown, "#3: Ember spends 1 luck for a second try" in shown, "fall" in shown) == (
        True,
        True,
        False,
    )
    assert 'Did you mean "Ember"?' in referee("sheet", "Embr", fails=True).err


def test_the_public_roll_history_leaves_out_hidden_rolls(referee):
    assert [line["event"]["label"] for line in referee("rolls", "--json").json] == ["listen", "weather"]
    assert ["listen" in referee("rolls", *more).out for more in ((), ("--public",))] == [True, False]


def test_the_gms_command_is_done_and_a_refused_one_is_an_error(referee):
    assert "Ember earns 50 XP for luck" in referee("do", "/xp", "Ember", "50", "for", "luck").out
    assert "1d20 (" in referee("do", "/roll", "1d20", "-2").out
    assert "is not a whole number" in referee("do", "/xp Ember 5 /xp Ember lots", fails=True).err
    assert "no command" in referee("do", "hello", fails=True).err
    assert referee("sheet", "Ember", "--json").json["character"]["sheet"]["counters"]["xp"] == 50


def test_what_the_gm_asks_only_to_read_is_printed_and_not_queued(referee):
    referee("sent", "--all")
    assert '"/chapter' in referee("do", "/help").out
    assert referee("outbox", "--json").json == []


def test_an_unseen_npc_comes_from_a_sheet_as_windows_saves_it(referee):
    Path("dragon.toml").write_text('name = "Drágon"\r\nhp = 90\r\n', "utf-16")
    referee("character", "dragon.toml", "--unseen")
    assert "hp 90/90" in referee("sheet", "dragon").out
    assert "no character" in referee("sheet", "dragon", "--public", fails=True).err


def test_the_commands_that_every_game_has_work_on_a_campaign(referee):
    referee("do", "/order Ember")
    for command in ("status", "count", "view", "log", "inbox", "preview", "outbox", "replay"):
        assert "Ember" in referee(command).out
        referee(command, "--json")
    assert "from the secret of chapter 1" in referee("why", "--post", "4").out
    referee("enter", "Ann", "/done")
    referee("close", "--early")
    referee("end")
    referee("export", "all.jsonl")
    assert "CONSISTENT" in referee("audit", "all.jsonl").out


@pytest.mark.parametrize("command", ["remove Ann", "assign Ann cop", "restore Ann x", "overrule spare Ann"])
def test_a_hidden_role_command_is_refused_in_a_campaign(referee, command):
    assert "campaign" in referee(*command.split(), fails=True).err


@pytest.mark.parametrize("command", ["do /help", "sheet Ann", "rolls"])
def test_a_campaigns_command_is_refused_in_a_hidden_role_game(cli, command):
    cli("new", "--ruleset", "classic", "--players", "A1, B1, C1, D1, E1, F1, G1")
    cli("start", "game.toml", "--anyway")
    assert "this game is not one" in cli(*command.split(), fails=True).err
