import subprocess
import sys
from pathlib import Path

import pytest

from referee.cli import referee
from referee.cli.sections import SECTIONS

GAME = """
ruleset = "changeling-mafia"
gm = "Quill"
time_zone = "Europe/London"
[players]
Ann = "queen"
Ben = "doctor"
Cat = "background-pony"
Dan = "detective"
Eve = "mayor"
Fay = "random"
"""


@pytest.fixture
def started(cli):
    Path("game.toml").write_text(GAME)
    cli("start", "game.toml", "--at", "2026-06-01 20:00")
    cli("sent", "--all", "--at", "2026-06-01 20:00")
    cli("sent", "--all", "--at", "2026-06-01 20:00")
    return cli


def outbox(cli):
    return {letter["to"]: letter["text"] for letter in cli("outbox", "--json").json}


def test_a_new_game_file_starts_a_game_as_it_is(cli):
    cli(
        "new",
        "ponies.toml",
        "--players",
        'Ann, Zoë "Z" \\, Cat, Dan, Eve',
        "--zone",
        "Europe/London",
        "--markup",
        "markdown",
    )
    assert "there already" in cli("new", "ponies.toml", fails=True).err
    cli("start", "ponies.toml")
    assert set(outbox(cli)) == {"opening", "thread", "Ann", 'Zoë "Z" \\', "Cat", "Dan", "Eve"}
    assert cli("games", "--json").json[0]["name"] == "ponies"


def test_open_sign_ups_run_from_the_thread_to_the_deal(cli):
    cli("new")
    cli("open", "game.toml")
    assert "Sign-ups are open" in cli("outbox", "1").out
    cli("feed", "--thread", stdin="".join(f"Pony {n}: /in\n" for n in range(12)).encode())
    cli("signup", "Late Pony")
    cli("start")
    assert len(cli("status", "--json").json["living"]) == 13


def test_a_game_runs_from_pasted_posts_to_the_ending(started):
    cli = started
    Path("day.txt").write_text(
        "#2 [2026-06-01 20:30] Ben: [b]Vote: Ann[/b]\n#3 [2026-06-01 20:45] Cat: [b]Vote: the tall one[/b]\n"
    )
    cli("feed", "--thread", "day.txt")
    assert "Already seen: #2 to #3" in cli("feed", "--thread", "day.txt").out
    assert "not counted" in cli("inbox").out
    cli("rule", "--post", "3", "vote Ann", "--alias", "Ann", "the tall one")
    assert "[b]Ann[/b] (2): Ben (#2), Cat (#3)" in cli("count").out
    assert "[b]Ann[/b] (1)" in cli("count", "--as-of", "2").out
    assert "Day 1 is over" in cli("status").out
    cli("close")
    assert "Nopony is lynched" in outbox(cli)["thread"]
    cli("sent", "--all")

    cli("feed", "--pm", stdin=b"Ann: kill Cat\nBen: Heal: Dan\nDan: follow Ann\n")
    assert cli("status", "--json").json["awaited"] == ["Cat", "Eve", "Fay"]
    assert "C21  Cat is removed by Ann" in cli("preview").out
    assert "add --early" in cli("close", fails=True).err
    cli("close", "--early", "--why", "all agreed")
    assert "They visited Cat" in outbox(cli)["Dan"]
    cli("sent", "--all")

    cli("replace", "Fay", "Zoe")
    for name in ("Ben", "Dan"):
        cli("post", name, "[b]Vote: Ann[/b] again")
    assert "That is a majority" in cli("enter", "Zoe", "vote Ann").out
    cli("close")
    assert "The town wins" in outbox(cli)["thread"]
    assert "Quill closed the phase early (all agreed)" in cli("log").out


def test_the_gm_can_write_edit_and_drop_letters(started):
    cli = started
    [letter] = cli("announce", "Hear ye", "--json").json["queued"]
    cli("tell", "ann", "--file", "-", stdin="Psst, Zoë".encode("utf-16"))
    cli("edit", letter["number"], "--file", "-", stdin=b"Hear ye, hear ye")
    assert cli("outbox", letter["number"]).out.startswith("Hear ye, hear ye\n\n[i]ref")
    assert "PRIVATE, TO Ann ONLY" in cli("outbox", "--list").out
    cli("drop", letter["number"])
    assert list(outbox(cli)) == ["Ann"]
    cli("note", "Be kind")
    assert "Be kind" in cli("count").out + cli("opening").out


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["extend", "12h"], "The deadline is now Thu 4 Jun 2026, 08:00 BST"),
        (["extend", "--until", "2026-06-05 09:00"], "Fri 5 Jun 2026, 09:00 BST"),
        (["pause"], "paused with 47 hours left"),
        (["away", "Ben", "2026-06-09 12:00"], "Ben is away until Tue 9 Jun"),
        (["seek", "Ben"], "now sought"),
        (["rename", "Ben", "Benjamin"], "now called Benjamin"),
        (["alias", "Ben", "Doc"], '"Doc" now means Ben'),
        (["remove", "Ben"], "Ben is removed"),
        (["assign", "Ben", "Royal Guard"], "Ben is now: Royal Guard"),
        (["assign", "Ben", "orphan", "--bond", "parent", "Cat"], "Ben's parent is Cat"),
        (["restore", "Cat"], "Cat gets a use back"),
        (["end", "Ann"], "Winners: Ann"),
    ],
)
def test_each_gm_command_says_what_it_did_and_shows_in_the_log(started, command, said):
    assert said in started(*command, "--at", "2026-06-01 21:00", "--why", "a reason").out
    assert "(a reason)" in started("log").out


def test_a_day_is_overruled_from_the_command_line(started):
    assert "Whatever the votes say: remove Cat" in started("overrule", "--day", "remove", "Cat", "--why", "a slip").out
    assert "The GM has overruled the vote" in started("preview").out
    started("close")
    assert "Whatever the votes say: remove Cat" in started("why", "--death", "Cat").out


def test_a_mistake_is_put_right_from_the_command_line(started):
    cli = started
    cli("close")
    cli("sent", "--all")
    cli("pm", "Ann", "kill Cat", "--id", "7")
    cli("close", "--early")
    cli("sent", "--all")
    assert "add --yes" in cli("reopen", fails=True).err
    assert "no longer holds" in cli("reopen", "--yes").out
    cli("overrule", "spare", "Cat")
    assert "spared by the GM" in cli("preview").out
    cli("void", "--pm", "7", "--yes")
    assert "order: kill Cat" not in cli("view").out
    cli("admit", "--pm", "7", "--yes")
    assert "order: kill Cat" in cli("view").out
    assert "kill Cat" not in cli("view", "--as", "Ben").out + cli("view", "--public", "--json").out


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (["replace", "Anne", "Zoe"], 'Did you mean "Ann"?'),
        (["feed", "--pm", "missing.txt"], "missing.txt"),
        (["feed", "game.toml"], "game.toml"),
        (["status", "--game", "gaem"], 'Did you mean "game"?'),
        (["status", "--db", "nowhere.db"], "no database at nowhere.db"),
        (["status", "--db", "game.toml"], "Cannot use the database"),
        (["extend", "soon"], "not a length of time"),
        (["sent", "999"], "no letter 999"),
        (["void", "2"], "not a post, a PM or a GM's act"),
        (["start", "game.toml"], "already a game"),
        (["count", "--as-of", "5"], "No post #5"),
        (["overrule", "spare", "Cat"], "Only an open night"),
        (["overrule", "--day", "silence", "Cat"], "A day gives no results"),
        (["clsoe"], "See `referee --help`"),
    ],
)
def test_a_command_that_cannot_be_used_says_why_and_changes_nothing(started, command, error):
    before = started("log", "--json").out, started("outbox", "--all", "--json").out
    assert error in started(*command, fails=True).err
    assert (started("log", "--json").out, started("outbox", "--all", "--json").out) == before
    assert not Path("nowhere.db").exists()


def test_the_table_of_sections_names_every_command():
    assert all(referee.get_command(None, name).name == name for name in referee.list_commands(None))
    assert set(referee.commands) == set(referee.list_commands(None))


def test_a_command_loads_no_other_section():
    script = "import sys; from referee.cli import run; run(['roll', '1d1']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert [name for _, name, _ in SECTIONS if f"referee.cli.{name}" in loaded] == ["dice"]


@pytest.mark.parametrize("name", referee.list_commands(None))
def test_every_command_has_help_with_an_example(cli, name):
    assert f"  referee {name}" in cli(name, "--help").out


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('roles = ["queen", "docter"]', 'roles: "docter" is not known. Did you mean "doctor"?'),
        ('time_zoen = "UTC"', 'time_zoen: there is no such setting here. Did you mean "time_zone"?'),
        ('time_zone = "Europe/Londn"', 'time_zone: "Europe/Londn" is not a time zone. Did you mean "Europe/London"?'),
        ('markup = "markdwn"', 'markup: "markdwn" is not known. Did you mean "markdown"?'),
        ('players = ["Ann", "ann"]', 'players: "ann" is listed twice'),
        ('players = ["Ann"]\nroles = ["queen", "doctor"]', "roles: there are 2 roles for 1 players"),
        ("phases.day = 48", 'phases.day: 48 needs a unit and quotes. Did you mean "48h"?'),
        ('phases.night = "25:00"', 'phases.night: "25:00" is not a time of day'),
        ('house_rules.tie = "randm"', 'house_rules.tie: "randm" is not known. Did you mean "random"?'),
        ('house_rules.majority = "perhaps"', "house_rules.majority: expected true or false"),
        ("house_rules.doctor_stop_superkill = true", 'Did you mean "doctor_stops_superkill"?'),
        ("title = ", "line 2"),
    ],
)
def test_a_mistake_in_a_game_file_gets_its_key_its_cause_and_the_nearest_value(cli, line, error):
    roles = "" if "roles" in line else 'roles = ["queen"]'
    Path("game.toml").write_text(f'ruleset = "changeling-mafia"\n{line}\n{roles}')
    assert error in cli("open", "game.toml", fails=True).err
    assert not Path("referee.db").exists()


def test_a_single_message_that_may_be_a_repeat_is_an_error_and_not_a_line_to_miss(started):
    for target in ("Ann", "Cat"):
        started("post", "Ben", f"/vote {target}")
    assert "--again" in started("post", "Ben", "/vote Ann", fails=True).err
    assert "Ben votes: Ann" in started("post", "Ben", "/vote Ann", "--again").out
