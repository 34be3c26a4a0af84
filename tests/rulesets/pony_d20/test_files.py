"""The game file, sheet files, and the manual's own examples."""

import re
from pathlib import Path

import pytest

from referee.app.rulesets import ruleset
from referee.errors import RefereeError
from referee.log.record import event_types
from referee.reports.template_loader import TemplateLoader
from tests.rulesets.pony_d20.stable import PLAIN, Stable, stable, with_moss

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "reference" / "pony-d20.md").read_text("utf-8")


def test_every_numbered_rule_has_a_test():
    tests = "\n".join(path.read_text("utf-8") for path in HERE.glob("test_*.py"))
    assert {int(each) for each in re.findall(r"^def test_d(\d+)_", tests, re.MULTILINE)} == set(range(1, 27))


def test_every_citation_is_of_something_that_can_happen():
    rules = ruleset("pony-d20")
    words = TemplateLoader(rules.templates).words
    known = {*event_types(), *(key.partition(".")[2] for key in words if key.startswith(("refusals.", "matters.")))}
    assert set(rules.citations) - known == set()


def test_the_manuals_game_file_sheet_and_commands_all_work(cli):
    sheet, house = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    Path("game.toml").write_text(f'ruleset = "pony-d20"\ngm = "Quill"\nplayers = ["Ann", "Ben"]\n{house}', "utf-8")
    Path("flint.toml").write_text(sheet, "utf-8")
    cli("start", "game.toml")
    cli("character", "flint.toml")
    cli("do", "/award Flint 4 discord for the lie")
    assert "Flint receives 4 Discord Points for the lie" in cli("sheet", "Flint", "--history").out

    game = Stable()
    posts = re.findall(r"^(Ann|Quill): +(/.*)$", MANUAL, re.MULTILINE)
    assert len(posts) > 10
    for author, text in posts:
        assert game.say(author, text).letters
    assert Stable(house).ann(re.search(r"`(/create Gale.*?)`", MANUAL)[1]).one("character_created")


def test_a_sheet_file_is_checked_against_the_rules(cli):
    cli("new", "--ruleset", "pony-d20", "--gm", "Quill", "--players", "Ann")
    cli("start", "game.toml")
    six = "str = 18\ndex = 16\ncon = 8\nint = 8\nwis = 8\ncha = 8"
    Path("a.toml").write_text(f'name = "Clover"\nplayer = "Ann"\nhit_die = "d8"\n{six}', "utf-8")
    assert "cost 26 points" in "".join(cli("character", "a.toml", fails=True)[1:])
    Path("b.toml").write_text(f'name = "Ogre"\nreflex = 9\n{six}', "utf-8")
    cli("character", "b.toml", "--npc")
    assert cli("sheet", "Ogre", "--json").json["character"]["sheet"]["defenses"]["reflex"] == 9


def test_the_opening_post_can_be_written_before_anyone_has_signed_up(cli):
    cli("new", "--ruleset", "pony-d20", "--gm", "Quill")
    cli("open", "game.toml")
    assert "/create Clover" in cli("outbox").out


def test_each_number_from_the_parent_system_can_be_replaced():
    house = """[house_rules]
        trained_bonus = 3
        focus_bonus = 2
        skill_level_divisor = 1
        defense_base = 8
        defense_level_divisor = 2
        armor_replaces_level = false
        surprise_loses_dex = false
        attacks_against = "will"
        damage_level_divisor = 0
        starting_hp = { d8 = 11 }
        xp_step = 100
        max_level = 5
        starting_points = 1"""
    game = with_moss(stable("trained jump, focus jump, armor 3, weapon Hoof 1d4", "level 4, dex 14", house))
    assert (game.of("skills")["jump"], game.hp(), game.points()) == (9, (11, 11), "H1")
    assert game.of("defenses") == {"reflex": 15, "surprised reflex": 15, "fortitude": 10, "will": 10}
    assert "against Will Defense 8: a hit" in game.ann("/attack Moss", dice=[8, 3]).text
    assert game.hp("Moss") == (8, 11)
    assert game.gm("/xp Clover 2000 for it").one("hero_level_offered").level == 5
    game.ann("/level\n/level", refused="highest-level")


def test_a_table_of_xp_takes_the_place_of_the_formula():
    game = Stable("[house_rules]\nxp_table = [10, 25]\ncrystal_points = 2")
    game.create(f"{PLAIN}, hit die d8, species Crystal Pony")
    assert game.points() == "H2"
    assert game.gm("/xp Clover 24 for it").one("hero_level_offered").level == 2
    assert game.gm("/xp Clover 999 for it").one("hero_level_offered").level == 3


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("trained = 5", "house_rules.trained: there is no such setting"),
        ("max_level = 0", "max_level: expected a whole number from 1 to 100"),
        ("focus_bonus = 99999", "focus_bonus: expected a whole number from 0 to 1,000"),
        ("xp_table = [10, 5]", "rising totals"),
        ("xp_table = [10]\nxp_step = 5", "not both"),
        ("xp_table = [10]\nmax_level = 20", "from 1 to 2"),
        ("starting_hp = { d7 = 5 }", "starting_hp.d7: expected one of d4"),
        ('skills.remove = ["Stelth"]', 'Did you mean "stealth"?'),
        ('skills.add = { Armor = "str" }', "cannot be the name of a skill"),
        ('skills.add = { Baking = "luck" }', '"luck" is not known'),
        ("classes.Scout = { reflex = 1 }", "classes.Scout.hit_die: expected one of d4"),
        ("classes.Scout = { hit_die = 12 }", "a class with a d12 needs this setting"),
        ("classes.Scout = { hit_die = 8, base_attack = [1, 2] }", "a list of 20 bonuses"),
        ('classes.Scout = { hit_die = 8, base_attack = "3/0" }', "base_attack: expected"),
        ("species.Pegasus = { dex = 2, dexterity = 1 }", "given twice"),
        ('species.Pegasus = { dex = "2" }', "species.Pegasus.dex: expected a whole number"),
        ('weapons.Bow = "sharp"', "weapons.Bow: expected dice"),
        ('talents.Hug = { tag = "nice" }', '"nice" is not known'),
        ('feats = ["Dodge", "dodge"]', "set twice"),
    ],
)
def test_a_mistake_in_the_house_rules_names_its_key_and_cause(line, said):
    with pytest.raises(RefereeError, match=re.escape(said)):
        Stable(f"[house_rules]\n{line}")


def test_the_gm_is_called_the_stablemaster():
    game = stable()
    shown = game.gm("/help").text + game.ann("/xp Clover 5", refused="gm-only").text
    assert "For the Stablemaster" in shown
    assert "GM" not in shown
