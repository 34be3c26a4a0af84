"""The recipes in the architecture page work as they are written."""

import json

import pytest

from tests.packages import installed, section, write_package

SCENARIO = """
ruleset = "moonlit"
players = { Ann = "adder", Ben = "villager", Cat = "villager" }
[[phases]]
night = ["Ann: sting Ben"]
[[phases]]
night = []
"""


def test_an_effect_from_another_package_kills_a_night_later(tmp_path):
    write_package(tmp_path, section("how-to/own-roles.md", "A ruleset of your own"))
    write_package(tmp_path, section("architecture.md", "Adding an effect"))
    (tmp_path / "if.toml").write_text(SCENARIO)
    first, second = json.loads(installed(tmp_path)("rehearse", "--json", "if.toml"))["phases"]
    assert "poison" not in first["report"]
    assert "Ben has died of poison." in second["report"]


@pytest.mark.slow
def test_a_tabletop_system_from_another_package_pays_for_its_rolls(tmp_path):
    write_package(tmp_path, section("architecture.md", "Adding a tabletop system"))
    referee = installed(tmp_path)
    (tmp_path / "game.toml").write_text('ruleset = "lanterns"\nplayers = ["Ann"]')
    (tmp_path / "posts.txt").write_text("Ann: /create Moth: nerve 2, oil 1\nAnn: /delve deep\nAnn: /delve shallow")
    referee("open", "game.toml")
    referee("start")
    referee("feed", "--thread", "posts.txt")
    said = referee("outbox")
    assert "burns oil, and has 0 left." in said
    assert "goes deep" in said
    assert "goes shallow" not in said


def test_an_effect_can_take_a_vote_away(tmp_path):
    write_package(tmp_path, section("how-to/own-roles.md", "A ruleset of your own"))
    write_package(
        tmp_path, section("architecture.md", "Adding an effect").replace(".seat, marks=", ".seat, votes=0, marks=")
    )
    (tmp_path / "if.toml").write_text(SCENARIO.replace("night = []", 'day = ["Ben: vote Ann", "Cat: vote Ann"]'))
    assert "Ann (1)" in json.loads(installed(tmp_path)("rehearse", "--json", "if.toml"))["phases"][1]["report"]
