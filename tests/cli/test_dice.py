import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from referee.dice.draws import draw


def test_a_roll_shows_its_label_every_die_and_the_total(cli):
    assert cli("roll", "3d1kh2", "+", "6", "Dex", "save").out == "Dex save: 3d1kh2 (1, 1, 1 dropped) + 6 = 8\n"


def test_json_gives_the_total_and_the_dice(cli):
    rolled = cli("roll", "4d6kh3", "--json", "strength").json
    assert (rolled["expression"], rolled["label"]) == ("4d6kh3", "strength")
    assert [die["sides"] for die in rolled["dice"]] == [6] * 4
    kept = sorted(die["face"] for die in rolled["dice"] if die["kept"])
    assert kept == sorted(die["face"] for die in rolled["dice"])[1:]
    assert rolled["total"] == sum(kept)


def test_without_a_secret_each_roll_is_new_and_every_face_comes_up(cli):
    first, second = ([die["face"] for die in cli("roll", "1000d6", "--json").json["dice"]] for _ in range(2))
    assert first != second
    assert set(first) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("words", "total"),
    [(["1d1", "-3"], -2), (["1d1", "-", "3"], -2), (["-2d1kh1"], -1), (["-d1"], -1), (["-(2)"], -2), (["--1"], 1)],
)
def test_a_minus_is_part_of_the_roll_and_not_an_option(cli, words, total):
    assert cli("roll", *words, "--json").json["total"] == cli("odds", "--json", *words).json["mean"] == total


@pytest.mark.parametrize("salt", ["", "-5alt"])
def test_a_published_secret_gives_each_die_again(cli, salt):
    options = ("--secret", "S", "--cause", "post 7", *(("--salt", salt) if salt else ()))
    dice = cli("roll", "2d20+1d1000", *options, "--json").json["dice"]
    assert [die["face"] for die in dice] == [
        draw("S", salt, f"post 7/{place}", sides) + 1 for place, sides in enumerate([20, 20, 1000])
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roll", "EXPRESSION"),
        ("roll 1d20+", "must come at its end"),
        ("roll 1000000d6", "1,000"),
        ("roll 1d20 --secret S", "both --secret and --cause"),
        ("roll 1d20 --cause C --salt X", "both --secret and --cause"),
        ("roll 1d20 dex --secrte S", "--secrte"),
        ("odds 1000d1000", "too long"),
        ("odds 1d6 --at-least 5 --at-most 2", "No total"),
        ("odds 1d6e6 --depth 0", "--depth"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, words, cause):
    assert cause in cli(*words.split(), fails=True).err


def test_odds_are_a_chart_with_the_mean_and_the_chance_asked_for(cli):
    assert cli("odds", "2d2", "--at-least", 3).out == (
        "2d2: from 2 to 4, with a mean of 3.00\n"
        "\n"
        "        total    chance  at least\n"
        f"            2    25.00%   100.00%  {'#' * 20}\n"
        f"            3    50.00%    75.00%  {'#' * 40}\n"
        f"            4    25.00%    25.00%  {'#' * 20}\n"
        "\n"
        "The chance of 3 or more is 75.00% (3 in 4).\n"
    )


@pytest.mark.parametrize(
    ("options", "exact", "said"),
    [
        ("--at-least 5", "1/4", "5 or more is 25.00%"),
        ("--at-most 0", "1/4", "0 or less is 25.00%"),
        ("--at-least -1 --at-most 1", "3/8", "-1 to 1 is 37.50%"),
        ("--at-least 7", "0/1", "7 or more is 0.00%"),
    ],
)
def test_a_bound_is_included_in_the_chance(cli, options, exact, said):
    found = cli("odds", "1d8-2", "--json", *options.split()).json
    assert (found["exact"], found["chance"]) == (exact, float(Fraction(exact)))
    assert said in cli("odds", "1d8-2", *options.split()).out


def test_json_gives_every_total_exactly(cli):
    found = cli("odds", "4d6kh3", "--json").json
    assert (found["min"], found["max"], found["mean"], found["depth"]) == (3, 18, 15869 / 1296, None)
    assert found["totals"][-1] == {"total": 18, "chance": 21 / 1296, "exact": "7/432"}
    assert sum(Fraction(each["exact"]) for each in found["totals"]) == 1


def test_a_slim_chance_is_never_shown_as_none_nor_a_near_certainty_as_sure(cli):
    assert "is <0.01%" in cli("odds", "8d6", "--at-least", 48).out
    assert "is >99.99%" in cli("odds", "8d6", "--at-least", 9).out


def test_odds_say_when_explosions_are_cut_off(cli):
    assert "cut off at a depth of 10" in cli("odds", "1d6e6").out
    assert "cut off" not in cli("odds", "1d6rr1ra6").out
    found = cli("odds", "1d6e6", "--depth", 2, "--json").json
    assert (found["depth"], found["max"]) == (2, 18)


@pytest.mark.parametrize("expression", ["1d100", "1d1000", "10d100", "3d6e6", "1d20*1d20-200", "1d20000"])
def test_a_long_chart_is_grouped_and_loses_no_total(cli, expression):
    rows = re.findall(r"(?m)^ *(-?\d+)(?: to (-?\d+)| or (less|more))? +(\S+)% ", cli("odds", expression).out)
    totals = cli("odds", expression, "--json").json["totals"]
    assert len(rows) <= 102
    covered = []
    for first, last, tail, percent in rows:
        least = -1e99 if tail == "less" else int(first)
        most = 1e99 if tail == "more" else int(last or first)
        band = [each for each in totals if least <= each["total"] <= most]
        assert float(percent.lstrip("<")) == pytest.approx(100 * sum(each["chance"] for each in band), abs=0.011)
        covered += band
    assert covered == totals


def test_neither_command_makes_a_database(cli):
    cli("roll", "1d6")
    cli("odds", "1d6")
    assert not list(Path().iterdir())


def test_only_odds_loads_icepool():
    script = "import sys; from referee.cli import run; run(['roll', '1d1']); print('icepool' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines() == ["1d1 (1) = 1", "False"]


def test_several_rolls_are_a_line_each(cli):
    assert cli("roll", "Claws:", "2#2d1", "drop", "lowest").out == "Claws: 2d1kh1 (1, 1 dropped) = 1\n" * 2


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_keeping_the_threes_says_what_was_probably_meant(cli, command):
    assert 'probably meant "4d6kh3"' in cli(command, "4d6k3").err
