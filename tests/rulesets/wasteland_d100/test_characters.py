import pytest

from referee.errors import RefereeError
from tests.rulesets.wasteland_d100.wasteland import EMBER, count, empty, party, target, verdict

ROLLS = [6, 4, 1, 1, 3, 2, 3, 3, 4, 3, 2, 2, 5, 3, 2, 1]
ROLLED = {"str": 10, "per": 2, "end": 5, "cha": 6, "int": 7, "agi": 4, "luck": 8, "wis": 3}


def test_w1_attributes_start_at_5_with_6_to_spread_and_some_lowered_to_raise_others():
    game = empty()
    game.say("Ann", "/create Sky: Pegasus, CA Agility, Agility 10, luck 9, str 2.")
    sheet = game.sheet("Sky")
    assert list(sheet["attributes"].values()) == [2, 5, 5, 5, 5, 10, 9, 5]
    assert list(sheet["modifiers"].values()) == [0, 1, 1, 1, 1, 3, 3, 1]
    assert game.say("Ann", "/roll 1d6+{agi mod}", dice=[2]).one("dice_rolled").roll.total == 5


def test_w1_an_earth_pony_has_2_more_and_a_wrong_total_is_told_the_right_one():
    game = empty()
    reply = game.say("Ann", "/create Rock: earth, caster str, str 10, end 6", refused="attribute-total")
    assert "add up to 46, and must add up to 48" in reply.text
    game.say("Ann", "/create Rock: unicorn, caster int, str 10, end 8", refused="attribute-total")
    game.say("Ann", "/create Rock: race earth pony, caster str, str 10, end 8")


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("caster int, int 10, agi 6", "needs-race"),
        ("unicorn, pegasus, caster int, int 10, agi 6", "needs-race"),
        ("griffin, caster int, int 10, agi 6", "unknown"),
        ("unicorn, caster int, int 11", "attribute-range"),
        ("unicorn, caster int, int 10, agi 10, wis 6, str 0", "attribute-range"),
        ("unicorn, caster int, int 10, agi 6, skill luck 40", "skill-name-taken"),
        ("unicorn, caster int, int 10, agi 6, weapon Gun = 1d6 guns", "no-such-skill"),
        ("unicorn, caster int, int 10, agi 6, knack Dig = minor", "no-knacks"),
        ("pegasus, caster int, int 10, agi 6, spell Light 1", "no-spells"),
        ("pegasus, caster int, int 10, agi 6, knack Dig = huge", "needs-grade"),
        ("pegasus, caster int, int 10, agi 6, asleep", "use-sleep"),
    ],
)
def test_w1_a_character_that_breaks_a_rule_is_refused(entries, reason):
    empty().say("Ann", f"/create Sky: {entries}", refused=reason)


@pytest.mark.parametrize(
    "gift",
    ["xp 10", "level 2", "friendship 1", "max mana 90", "ap 12", "bonus Pet = +50", "lucky faces 9", "friend Bo 5"],
)
def test_a_player_cannot_start_with_what_is_the_gms_to_give(gift):
    game = empty()
    game.say("Ann", f"{EMBER}, {gift}", refused="gms-to-give")
    game.gm(f"{EMBER.replace('Ember', 'Ember for Ann')}, max ap 12, {gift}")


def test_w1_rolled_attributes_are_1d6_plus_1d4_in_order():
    game = empty()
    assert "Ann rolls str: 1d6 (6) + 1d4 (4) = 10" in game.say("Ann", "/attributes", dice=ROLLS).text
    game.say("Ann", "/create Sky: pegasus, caster int", dice=[])
    assert game.sheet("Sky")["attributes"] == ROLLED


def test_w1_an_earth_pony_adds_2_to_its_rolls():
    game = empty()
    game.say("Ann", "/attributes", dice=ROLLS)
    game.say("Ann", "/create Rock: earth, caster str", refused="not-as-rolled")
    game.say("Ann", "/create Rock: earth, caster str, str 9, per 5", refused="not-as-rolled")
    game.say("Ann", "/create Rock: earth, caster str, per 3, wis 4")
    assert game.sheet("Rock")["attributes"] == ROLLED | {"per": 3, "wis": 4}


def test_w1_a_player_can_neither_roll_again_nor_fall_back_on_points():
    game = empty()
    reply = game.whisper("Ann", "/secret /attributes", dice=ROLLS)
    assert "rolls wis" in reply.text
    assert reply.one("gm_alerted").matter == "attributes-rolled"
    game.say("Ann", "/attributes", refused="rolled-already")
    assert "str 10, per 2" in game.say("Ann", EMBER, refused="not-as-rolled").text
    game.say("Ann", "/create Sky: pegasus, caster int\n/retire Sky\n/attributes", dice=[], refused="rolled-already")


def test_w1_the_gm_can_roll_another_set_or_set_one_aside_and_it_is_seen():
    game = empty()
    game.say("Ann", "/attributes", dice=[1] * 16)
    assert "set aside" in game.gm("/attributes Ann", dice=ROLLS).text
    game.gm("/attributes Ann none", dice=[])
    game.gm("/attributes Ann none", refused="no-change")
    game.say("Ann", EMBER)


def test_w1_the_outside_facts_are_house_rules():
    game = empty('attributes = "rolled"\narrange_rolls = true\nattribute_dice = "1d20"\nhighest_attribute = 12')
    game.say("Ann", EMBER, refused="roll-first")
    assert "counts as 12" in game.say("Ann", "/attributes", dice=[20, 2, 3, 4, 5, 6, 7, 8]).text
    game.say("Ann", "/create Sky: pegasus, caster int, str 3, per 11", refused="not-as-rolled")
    game.say("Ann", "/create Sky: pegasus, caster int, str 2, per 12")

    game = empty('attributes = "spread"\nattribute_start = 4\nattribute_points = 3\nearth_points = 0')
    game.say("Ann", "/attributes", refused="no-rolled-attributes")
    game.say("Ann", "/create Rock: earth, caster str, str 7")


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("luck_limit = 101", "0 to 100"),
        ("round_seconds = 0", "1 to 3600"),
        ("attribute_start = 11", "1 to 10"),
        ('attribute_dice = "lots"', "attribute_dice"),
        ("lucky_bands = false", 'Did you mean "lucky_band"'),
        ('mishap_rows = { "20-40" = "x" }', "31 to 95"),
        ('mishap_rows = { "31-40" = "x", "40" = "y" }', "another row"),
        ('mishap_rows = { "31" = 4 }', "text in quotes"),
    ],
)
def test_a_bad_house_rule_is_refused_by_name(rules, told):
    with pytest.raises(RefereeError, match=told):
        empty(rules)


def test_a_toml_sheet_is_checked_as_a_post_is(cli, tmp_path):
    cli("new", "--ruleset", "wasteland-d100", "--gm", "Quill", "--players", "Ann, Ben")
    cli("start", "game.toml")
    sheet = 'name = "Sky"\nplayer = "Ann"\nrace = "Pegasus"\ncaster = "agi"\nhp = 20\n[attributes]\nagi = 10\nluck = {}'
    (tmp_path / "sky.toml").write_text(sheet.format(7))
    assert "must add up to 46" in cli("character", "sky.toml", fails=True).err
    (tmp_path / "sky.toml").write_text(sheet.format(6) + '\n[skills]\nguns = 40\n[weapons]\nGun = "1d8 guns 3 ap"')
    cli("character", "sky.toml")
    cli("do", "/as Sky /knack Glide minor /time 1 hour")
    found = cli("sheet", "Sky", "--history", "--json").json
    assert found["character"]["sheet"]["counters"]["max mana"] == 20
    assert [(line["topic"], line["rule"]) for line in found["history"][1:]] == [
        ("mana_paid", "W16"),
        ("mana_trickled", "W17"),
    ]


def test_a_sheet_that_the_gm_changes_stays_within_the_rules():
    game = party()
    game.gm("/set Ember int 2, agi 2")
    assert (count(game, "Ember", "mana"), count(game, "Ember", "ap")) == (18, 4)
    game.gm("/set Ember mana 19", refused="over-the-most")
    game.gm("/set Ember caster str", refused="bad-caster")
    game.gm("/set Ember str none", refused="needs-a-value")
    game.gm("/set Moss pegasus")
    assert game.sheet("Moss")["race"] == {"pegasus": True}
    game.say("Ann", "/set skill guns 99", refused="gms-to-set")


def test_an_npc_needs_only_what_it_uses():
    game = party()
    game.gm("/npc Rat\n/order Rat, Ember")
    game.gm("/as Rat /run 30\n/check 40", dice=[50])
    game.gm("/as Rat /check agi easy", refused="no-attribute")
    game.gm("/set Rat mana 4, agi 20")
    assert game.sheet("Rat")["counters"] == {"ap": 11, "max ap": 11, "mana": 4, "max mana": 4}


@pytest.mark.parametrize(
    ("attribute", "state"),
    [
        ("str", "limp"),
        ("per", "senseless"),
        ("end", "dead within minutes"),
        ("cha", "catatonic"),
        ("int", "vacant"),
        ("agi", "without motor control"),
        ("wis", "comatose"),
    ],
)
def test_w21_an_attribute_at_0_leaves_a_character_helpless(attribute, state):
    game = party()
    assert f"Ember is helpless: {state}." in game.gm(f"/set Ember {attribute} 0 because of the venom").text
    assert f"Helpless: {state}" in game.say("Ann", "/sheet").text
    game.say("Ann", "/check sneak\n/walk 1\n/attack Raider\n/cast Light", refused=["helpless"] * 4)
    assert target(game, "/save karma easy") == 37
    game.gm(f"/set Ember {attribute} 1")
    game.say("Ann", "/walk 1")


def test_w21_luck_0_is_not_helpless_but_has_no_criticals_twice_the_fumbles_and_no_rescue():
    game = party()
    game.gm("/award Ember 2 friendship")
    assert game.say("Ann", "/rescue for the beam").one("karma_rescued").now == 1
    game.gm("/set Ember luck 0, lucky faces 5")
    assert verdict(game, "/check sneak", 1) == "success"
    assert verdict(game, "/check sneak +60", 84) == "success"
    assert verdict(game, "/check sneak +60", 85, 1) == "setback"
    game.say("Ann", "/rescue", refused="no-luck")


def test_w21_can_be_switched_off():
    game = party("helplessness = false")
    game.gm("/set Ember str 0")
    game.say("Ann", "/walk 1")
