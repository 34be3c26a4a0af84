"""Commands as players really type them, and what they must not gain or give away by it."""

import pytest

from tests.rulesets.wasteland_d100.wasteland import count, fight, party, target


@pytest.mark.parametrize(
    ("typed", "section", "name", "value"),
    [
        ("weapon 10mm Pistol 1d8+2 guns 3 AP", "weapons", "10mm Pistol", "1d8+2 guns 3 AP"),
        ("bonus Light step +10 sneak", "bonuses", "Light step", "+10 sneak"),
        ("pipbuck Radio free", "pipbuck", "Radio", "free"),
        ("pipbuck Map 2 ap", "pipbuck", "Map", "2 ap"),
        ("knack Cloud Walk minor", "knacks", "Cloud Walk", "minor"),
    ],
)
def test_the_equals_sign_may_be_left_out(typed, section, name, value):
    game = party()
    game.gm(f"/set Raider skill guns 40, skill sneak 30, {typed}")
    assert game.sheet("Raider")[section][name] == value


@pytest.mark.parametrize(
    ("typed", "due"),
    [("/check Agility (easy)", 35), ("/check sneak (+10)", 50), ("/roll sneak -5", 35), ("/r agi moderate", 28)],
)
def test_brackets_and_roll_by_name_are_understood(typed, due):
    assert target(party(), typed) == due


def test_plain_dice_still_roll():
    assert party().say("Ann", "/roll 1d6+{agi mod} sneak", dice=[3]).one("dice_rolled").roll.total == 5


@pytest.mark.parametrize(
    "text",
    [
        "/as Ember /check sneak for the guard 2 degrees",
        "/as Ember /check sneak for the guard 2 ap",
        "/as Ember /cast Light for reading 3 mana",
        "/as Moss /knack Green Hoof for the garden renew",
        "/injure Ember stunned for the blow 2 rounds",
    ],
)
def test_what_a_command_reads_is_not_lost_at_the_end_of_the_reason(text):
    party().gm(text, refused="lost-in-reason")


def test_w23_only_the_gm_lowers_a_weapons_cost():
    game = fight()
    game.say("Ann", "/attack Raider 0 ap", refused="cost-on-sheet")
    game.gm("/as Ember /attack Raider 1 ap", dice=[84])
    game.say("Ann", "/attack Raider 5 ap", dice=[84])
    assert count(game, "Ember", "ap") == 2


def test_w23_the_gm_is_told_of_a_hit_that_has_no_damage_dice():
    assert party().say("Ann", "/attack Raider with guns", dice=[30]).one("gm_alerted").matter == "damage-due"


def test_a_roll_that_takes_effect_cannot_be_tried_by_pm():
    game = party()
    game.say("Ann", "/task the lock 20 ap\n/work halves")
    game.gm("/interrupt Ember")
    game.whisper("Ann", "/attack Raider", refused="needs-a-witness")
    game.whisper("Ann", "/resume sneak", refused="needs-a-witness")


@pytest.mark.parametrize("typed", ["/check sneak", "/roll sneak +5"])
def test_a_player_cannot_shed_the_penalty_of_an_asked_roll(typed):
    game = party()
    game.gm("/ask Ember /check sneak -20")
    game.say("Ann", typed, refused="answer-as-asked")
    assert target(game, "/answer +5") == 25


@pytest.mark.parametrize(
    ("typed", "dice", "secret"),
    [
        ("/cast Light 1 ap for spying on Moss", [], "Light"),
        ("/check sneak 2 ap", [84], "sneak"),
        ("/attack Raider", [84], "Pistol"),
    ],
)
def test_a_secret_action_shows_its_cost_and_not_what_it_was(typed, dice, secret):
    reply = fight().say("Ann", f"/secret {typed}", dice=dice)
    assert "Ember spends" in reply.text
    assert secret not in reply.text
    assert secret in reply.letters["gm"]


@pytest.mark.parametrize("typed", ["/task poisoning the well 9 ap", "/knack Green Hoof"])
def test_a_secret_that_an_open_sheet_would_show_is_refused(typed):
    assert list(party().whisper("Ben", typed, refused="shows-on-the-sheet").letters) == ["Ben"]
    party(more='sheets = "private"').whisper("Ben", typed)


def test_a_correction_is_tried_as_the_players_own_command():
    game = party()
    game.say("Cat", "/atributes", refused="unknown")
    game.gm("/correct Cat /attributes")
    game.say("Cat", "/attributes", refused="rolled-already")


@pytest.mark.parametrize("typed", ["w/ Pistol", "W/pistol"])
def test_with_may_be_written_short(typed):
    assert "attacks Raider with Pistol" in fight().say("Ann", f"/attack Raider {typed}", dice=[90]).text


def test_a_weapon_on_a_line_of_a_sheet_may_have_its_numbers_in_brackets():
    game = party()
    game.gm("/npc Guard\nHP: 9\nWeapons: Pistol (2d6, 40, 4 AP), Old Pipe (d6 45 3 ap)")
    assert game.sheet("Guard")["weapons"] == {"Pistol": "2d6, 40, 4 AP", "Old Pipe": "d6 45 3 ap"}
    assert "attacks Moss with Pistol" in game.gm("/as Guard /attack Moss with Pistol", dice=[90]).text


def test_a_skill_without_its_word_is_shown_how_to_write_it():
    assert '"skill guns 45' in party().gm("/npc Guard: melee 50", refused="unknown").letters["gm"]


def test_an_attack_with_nothing_to_roll_is_shown_how_to_name_it():
    game = party()
    game.gm("/set Ember weapon Rifle = 2d8")
    assert '"using guns"' in game.say("Ann", "/attack Raider with Rifle", refused="missing").text
