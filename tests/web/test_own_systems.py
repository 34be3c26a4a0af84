"""A system file in the console: choosing an example, changing it, and playing it by forms."""

import pytest

from tests.campaign import loaded
from tests.rulesets.freeform.test_example_systems import EXAMPLES, playing
from tests.web.visitor import GAME, GM, ME

CREATE = "Create the game"


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_offered_and_makes_a_game(site, name):
    gm = site.organiser()
    address = f"/new/freeform?system={name}"
    [offer] = gm.get("/new").all(f'a[href="{address}"] strong')
    gm.get(address).tap(CREATE, title="Mine", gm="Sage", players="Ann").tap("Start the game")
    assert site.table.referee.game("mine").view().board.system.name == offer


def test_a_mistake_keeps_what_was_typed_and_the_rules_can_change_until_the_start(site):
    gm, rules = site.organiser(), EXAMPLES["2d6-moves"]
    typed = {"title": "Mine", "gm": "Sage", "system_file": rules.replace("{keen}", "{kean}")}
    page = gm.get("/new/freeform").tap(CREATE, fails=True, **typed)
    assert 'system.rolls.study.dice: "kean"' in page.failure
    assert "{kean}" in page.all("textarea[name=system_file]")[0]
    assert "no such setting" in page.tap(CREATE, fails=True, system_file='gm = "Zoe"').failure

    page.tap(CREATE, system_file=rules)
    settings = "/games/mine/gm/settings"
    assert "nothing was changed" in gm.get(settings).tap("Save the settings").text
    gm.get(settings).tap("Save the settings", system_file=EXAMPLES["d6-pools"])
    assert site.table.referee.game("mine").view().board.system.name == "d6 pools"


def test_a_player_makes_a_named_roll_and_marks_a_condition_by_forms(console):
    site = console(playing, "d20-fantasy")
    page = site.player("Ann").get(ME).tap("Mark it", thing="prone")
    typed = {"entry": "dexterity", "bonus": "1", "target": "15", "boosts": "lucky", "reason": "+2 from flanking"}
    with loaded([10]):
        [result] = page.tap("Roll attack", **typed).all("#result .post")
    assert "counting prone and lucky, for +2 from flanking" in result
    assert "= 15 against 15: a hit" in result


def test_only_the_gms_page_has_a_hidden_clock(console):
    site = console(playing, "d6-pools")
    site.table.gm("/clock Alarm = 4")
    site.table.whisper("Quill", "/clock Betrayal = 6")
    pages = [site.gm().get(GM), site.player("Ann").get(ME), site.nobody().get(GAME)]
    assert [("Alarm" in page.text, "Betrayal" in page.text) for page in pages] == [(True, True), *[(True, False)] * 2]
