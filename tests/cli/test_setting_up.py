from pathlib import Path

import pytest

GAME = (
    'ruleset = "classic"\ngm = "Quill"\ntitle = "Mine"\nroles = ["goon", "cop", "mason", "mason", "miller", "doctor"]\n'
)
THEN = ("--at", "2020-06-01 20:00")


@pytest.fixture
def opened(cli):
    Path("game.toml").write_text(f"{GAME}[house_rules]\nmajority = false")
    cli("open", "game.toml", *THEN)
    cli("signup", "1. Ann\n2. Ben", "• Cat", "Dan", "Eve", *THEN)
    return cli


@pytest.fixture
def started(cli):
    Path("game.toml").write_text(f'{GAME}players = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]')
    cli("start", "game.toml", *THEN)
    cli("sent", "--all", *THEN)
    return cli


def test_configure_takes_the_whole_file_before_the_start_and_says_what_came_of_it(opened):
    cli = opened
    assert "6 roles, and only 5 players have signed up" in cli("start", fails=True).err
    Path("game.toml").write_text(GAME.replace(', "mason", "mason"', "") + '[phases]\nday = "9pm"')
    said = cli("configure", "game.toml").out
    assert "day from “48 hours” to “until 21:00”" in said
    assert "so they stay as they were: majority." in said
    cli("start")
    assert [seat["name"] for seat in cli("view", "--json").json["seats"]] == ["Ann", "Ben", "Cat", "Dan", "Eve"]
    Path("game.toml").write_text(GAME.replace("Mine", "Ours"))
    assert "has started, so these stay as they were: title and roles." in cli("configure", "game.toml").out


def test_a_file_that_only_names_the_forum_changes_nothing_else(opened):
    Path("forum.toml").write_text('[service]\nforum = "home"\nthread = 1')
    assert "thread 1 of home" in opened("configure", "forum.toml", "--game", "game").out
    seen = opened("view", "--json").json
    assert (seen["title"], seen["gms"], seen["board"]["house"]["majority"]) == ("Mine", ["Quill"], False)
    assert "changed the settings" not in opened("log").out


def test_a_game_is_put_away_and_brought_back(opened):
    opened("put-away")
    assert "(put away)" in opened("games").out
    opened("put-away", "--back")
    assert opened("games", "--json").json[0]["put_away"] is False


@pytest.mark.parametrize(
    ("command", "question"),
    [(["extend", "24"], "Thu 4 Jun 2020, 20:00 UTC, which has already passed"), (["replace", "Fay", "Zoe"], "is out")],
)
def test_a_slip_is_refused_unless_it_is_meant(started, command, question):
    started("remove", "Fay", *THEN)
    assert question in started(*command, fails=True).err
    assert started(*command, "--yes", "--json").json["decided"]


def test_what_is_only_unusual_stops_a_person_and_warns_a_script(started, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("referee.cli.slips._is_a_person", lambda: True)
        assert "add --yes" in started("extend", "30 days", *THEN, fails=True).err
    assert "32 days away" in started("extend", "30 days", *THEN).err
