"""A field of a form is a value, and a form that is refused is its player's business alone."""

import pytest

from referee.kits.tabletop.tools import campaign
from tests.campaign import Campaign, loaded, party
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.web.visitor import GM, ME

AWKWARD = [
    "rope, 50 ft",
    "+2 from flanking",
    "2 for 1; vs 15",
    'a 12" ruler – “borrowed”',
    "I have advantage here, if it works (?)",
    "[[1d20]] !roll 1d6 {might} [hide]",
    "none",
]
CLOVER = (
    "/create Clover: hit die d8, str 12, dex 15, con 13, int 10, wis 14, cha 8, weapon Hooves 1d6, talent Kind Word"
)
PONY = "int 8, agi 7, wis 6, hp 30, skill guns 45, weapon Pistol = 2d6 guns 4 ap, caster int"


def rolls(site):
    return [line.event for line in campaign.rolls(site.game.read(), "gm")]


def playing(console, system, sheet, gm):
    site = console(Campaign, system)
    site.table.say("Ann", sheet)
    site.table.gm(gm)
    return site, site.player("Ann").get(ME)


@pytest.mark.parametrize("text", AWKWARD)
def test_an_item_and_a_reason_are_taken_as_they_were_typed(console, text, tmp_path):
    site = console(party)
    site.gm().get(GM).tap("Give it", characters="Ember", thing=text, reason=text)
    assert site.table.sheet("Ember")["inventory"] == {"rope": 1, text: 1}
    page = site.player("Ann").get(ME).tap("Part with it", thing=text, taker="Moss Thornback")
    assert site.table.sheet("Moss")["inventory"] == {text: 1}
    page.tap("Roll the dice", dice="1d20", label=text).tap("Roll the check", entry="might", modifier="2", reason=text)
    plain, check = rolls(site)
    assert (plain.label, plain.roll.total - plain.roll.dice[0].face) == (text, 0)
    assert (check.reason, check.target, check.roll.total - check.roll.dice[0].face) == (text, None, 3)
    assert site.table.audited(tmp_path).fault is None


@pytest.mark.parametrize("amount", ["2, 3 swords", "1 for free"])
def test_an_amount_is_a_number_or_dice_and_nothing_more(console, amount):
    page = console(party).gm().get(GM).tap("Give it", fails=True, characters="Ember", thing="torch", amount=amount)
    assert "neither a number nor dice" in page.failure


def test_a_refused_form_makes_no_public_post(console, tmp_path):
    site = console(party)
    page = site.player("Ann").get(ME).tap("Spend it", fails=True, amount="3")
    assert "Ember does not have 3 luck" in page.failure
    assert site.game.outbox() == []
    page = page.tap("Do it", text="/roll 1d20 leap\n/spend 9 luck")
    [post] = site.game.outbox()
    assert ("leap" in post.body, "not done" in post.body, "does not have 9 luck" in page.text) == (True, False, True)
    assert site.table.audited(tmp_path).fault is None


def test_a_pony_attacks_uses_a_talent_and_takes_levels(console):
    site, page = playing(console, "pony-d20", CLOVER, "/npc Wolf: hp 20, reflex 14\n/xp Clover 6000 for the harvest")
    with loaded([11, 4]):
        page = page.tap("Roll the attack", modifier="2", reason="+2 from flanking")
    assert (rolls(site)[0].roll.total, site.table.sheet("Wolf")["counters"]["hp"]) == (14, 15)
    page = page.tap("Pay a point and use it", reason="Wolf, be calm")
    assert site.table.sheet("Clover")["progress"]["points"] == 4
    page = page.tap("Take the level", feat="Flight Training", **{"base-attack": "1"})
    page = page.tap("Learn the flight maneuver", name="Dive, then roll").tap("Take the level", talent="Plan 9, b")
    page = page.tap("Take the level", abilities=["dexterity", "charisma"], focus="stealth")
    sheet = site.table.sheet("Clover")
    assert (sheet["progress"]["level"], sheet["abilities"]["dexterity"], sheet["focus"]) == (4, 16, {"stealth": True})
    assert (sheet["flight_maneuvers"], [*sheet["talents"]]) == ({"Dive, then roll": 1}, ["Kind Word", "Plan 9, b"])
    assert "Take the level" not in page.all("button")


def test_a_unicorn_attacks_saves_casts_and_sleeps(console):
    site, page = playing(console, "wasteland-d100", f"/create Ember: unicorn, {PONY}, spell Light 2", "/npc Rat: hp 12")
    full = site.table.sheet("Ember")["counters"]["mana"]
    with loaded([30, 2, 3, 50]):
        page = page.tap("Roll the attack", modifier="-10", reason="-20 for 3 ap").tap("Roll the save", save="reflex")
    assert site.table.sheet("Rat")["counters"]["hp"] == 7
    page = page.tap("Cast it").tap("Cast it", other="Mend, 5 mana", mana="1").tap("Do so", how="sleep 3")
    sheet = site.table.sheet("Ember")
    assert (full - sheet["counters"]["mana"], sheet["conditions"]) == (3, {"asleep": True})
    page.tap("Do so")
    assert "conditions" not in site.table.sheet("Ember")


def test_a_pegasus_starts_and_ends_a_knack(console):
    site, page = playing(console, "wasteland-d100", f"/create Ember: pegasus, {PONY}", "/npc Rat: hp 12")
    page = page.tap("Use the knack", other="Take off", grade="minor")
    assert list(site.table.sheet("Ember")["running"]) == ["Take off"]
    page.tap("End the knack")
    assert "running" not in site.table.sheet("Ember")


def test_a_mouse_recovers(console):
    site = console(Patrol, gm="/damage Ember angry\n/award Ember 2 checks\n/turn")
    assert "Tend to Ember" not in site.player("Ben").get(ME).all("button")
    site.player("Ann").get(ME).tap("Roll to recover", more="+5s")
    assert "conditions" not in site.table.sheet("Ember")
