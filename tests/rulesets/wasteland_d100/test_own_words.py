"""The rulebook's own words, and rolls beside a friend."""

import pytest

from tests.rulesets.wasteland_d100.wasteland import count, fight, party, target


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("/check agi neigh impossible", 7),
        ("/check Nigh-Impossible agi", 7),
        ("/check agi x1", 7),
        ("/check agi (x5) +2", 37),
        ("/check agi×3", 21),
        ("/roll agility x4", 28),
        ("/save fate x4", 30),
        ("/check fate save easy", 37),
        ("/roll fate neigh impossible", 7),
    ],
)
def test_a_difficulty_or_a_save_can_go_by_its_other_name(command, expected):
    assert target(party(), command) == expected


def test_they_can_be_asked_for_and_are_left_alone_in_a_skill_a_reason_and_dice():
    game = party()
    game.gm("/set Ember skill fate 55\n/ask Ember /save fate x1")
    assert target(game, "/answer") == 7
    rolled = game.say("Ann", "/check fate for a neigh impossible fate", [84]).one("percentile_rolled")
    assert (rolled.working.target, rolled.reason) == (55, "a neigh impossible fate")
    assert game.say("Ann", "/roll 1d6*3", [2]).one("dice_rolled").roll.total == 6
    assert "(x1)" in game.say("Ann", "/check agi x2", refused="needs-difficulty").text


def test_a_trot_is_a_canter_and_a_gallop_a_run():
    game = fight()
    reply = game.say("Ann", "/trot 4 m /gallop 9 m")
    assert ([each.gait for each in reply.all("ground_covered")], count(game, "Ember", "ap")) == (["canter", "run"], 3)


@pytest.mark.parametrize("scope", ["rank 3", "beside rank 3", "beside Moss"])
def test_a_roll_beside_a_friend_says_when_no_bonus_is_set(scope):
    game = party()
    assert "no friendship rank with Moss" in game.say("Ann", "/check sneak beside Moss", [84]).text
    game.gm("/set Ember friend Moss 3, bonus Pals = +2 rank 2")
    assert "No bonus has been set for a friend of rank 3" in game.say("Ann", "/check sneak beside Moss", [84]).text
    game.gm(f"/set Ember bonus Close = +5 {scope}")
    reply = game.say("Ann", "/check sneak beside Moss", [84])
    assert (reply.one("percentile_rolled").working.target, reply.all("friend_bonus_missing")) == (45, [])


def test_the_rank_on_a_private_sheet_is_told_only_to_its_player():
    game = party(more='sheets = "private"')
    game.gm("/set Ember friend Moss 3")
    reply = game.say("Ann", "/check sneak beside Moss", [84])
    assert ("rank 3" in reply.text, "rank 3" in reply.letters["Ann"]) == (False, True)
