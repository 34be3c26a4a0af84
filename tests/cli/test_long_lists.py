"""A command prints the whole of a list, unless it is asked for part."""

from pathlib import Path

from tests.table import game_file


def start(cli, name):
    Path(f"{name}.toml").write_text(game_file("Ann queen, Ben doctor, Cat mayor, Dan detective"))
    cli("start", f"{name}.toml")


def test_the_outbox_can_be_read_a_few_letters_at_a_time(cli):
    start(cli, "ponies")
    everything = cli("outbox", "--json").json
    assert len(everything) > 4
    assert cli("outbox", "--json", "--first", "2").json == everything[:2]
    assert cli("outbox", "--json", "--last", "3").json == everything[-3:]
    assert f"These are 2 of {len(everything)} letters." in cli("outbox", "--first", "2").err


def test_the_list_of_games_can_leave_out_those_that_are_over(cli):
    for name in ("old", "new"):
        start(cli, name)
    cli("put-away", "--game", "old")
    assert [each["name"] for each in cli("games", "--json").json] == ["old", "new"]
    assert cli("games", "--in-play").out == "new: new: Night 1\n"
