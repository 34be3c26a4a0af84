"""Asked rolls that are typed out, late joiners, and several commands from the GM at once."""

import pytest

from referee.app import RefereeError
from referee.game.acts import GmSignedUp
from referee.kits.tabletop.tools import campaign
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.rulesets.pony_d20.stable import stable
from tests.rulesets.wasteland_d100 import wasteland


def players(game):
    return list(game.game.read().state.players)[3:]


def characters(game):
    return list(game.game.view().board.characters)[2:]


@pytest.mark.parametrize("typed", ["/check perception", "/roll perception +2", "/check percep for the smoke"])
def test_an_asked_check_that_is_typed_out_keeps_its_target(typed):
    game = stable()
    game.gm("/ask Clover /check perception vs 25")
    reply = game.ann(typed, [19])
    rolled = reply.one("pony_check_rolled")
    assert (rolled.target, rolled.passed, reply.one("roll_answered").character) == (25, False, "Clover")


def test_another_roll_gets_no_target_and_is_no_answer(game):
    game.gm("/ask Ember /check stealth vs 25")
    reply = game.say("Ann", "/check might /check stealth and slips past the guard")
    assert [each.target for each in reply.all("stat_checked")] == [None, 25]


@pytest.mark.parametrize("typed", ["/roll 1d20+5", "/roll 1d20+5 notice"])
def test_plain_dice_keep_their_target_too(game, typed):
    game.gm("/ask Ember /roll 1d20+5>=15 notice")
    reply = game.say("Ann", typed, [12])
    assert (reply.one("dice_rolled").roll.total, reply.one("roll_answered").character) == (1, "Ember")


def test_so_do_a_difficulty_degrees_and_an_obstacle():
    game = wasteland.party()
    game.gm("/ask Ember /check agi difficult needs 2 degrees")
    rolled = game.say("Ann", "/check agility", [84]).one("percentile_rolled")
    assert (rolled.working.target, rolled.needed) == (21, 2)
    game = Patrol(gm="/ask Ember /test scout ob 3")
    assert game.say("Ann", "/test scout gear rope", [4, 4, 1, 1]).one("obstacle_judged").margin == -1


@pytest.mark.parametrize("post", ["/create Dusk: might 2\n/roll 1d20", "/in\n/create Dusk: might 2"])
def test_a_character_that_was_posted_before_joining_is_made_on_joining(game, post, tmp_path):
    game.say("Dan", "/create Dawn: might 1")
    game.say("Dan", post)
    assert characters(game) == []
    reply = game.gm("/join Dan")
    assert (characters(game), game.sheet("Dusk")["stats"], reply.all("dice_rolled")) == (["Dusk"], {"might": 2}, [])
    assert "Make a character" not in reply.text
    assert game.audited(tmp_path).fault is None


def test_one_by_pm_is_refused_in_private_if_it_breaks_a_rule(game):
    game.whisper("Dan", "/create Ember: note Secret = a spy")
    game.game.act(GmSignedUp("Dan"))
    letters = game.send()
    assert ("cannot be used" in letters["Dan"], "spy" in letters["thread"], characters(game)) == (True, False, [])


def test_it_is_not_made_if_the_gm_makes_one_or_its_post_is_void(game):
    game.say("Dan", "/create Dusk")
    game.say("Eve", "/create Echo")
    game.game.void(game.game.entry("thread", "4"))
    assert "so it is not made" in game.gm("/join Dan, Eve\n/create Dawn for Dan").text
    assert characters(game) == ["Dawn"]


@pytest.mark.parametrize(
    ("names", "joined"),
    [
        ("Eve, Fay", ["Eve", "Fay"]),
        ("@Eve, @Fay and Gus Grey", ["Eve", "Fay", "Gus Grey"]),
        ('"Eve, the Bold", "Salt and Pepper"', ["Eve, the Bold", "Salt and Pepper"]),
    ],
)
def test_commas_part_late_joiners(game, names, joined):
    game.gm(f"/join {names}")
    assert players(game) == joined


def test_a_join_is_whole_and_never_a_guess(game):
    game.gm("/join Eve and Fay\n/join Eve, Ann", refused=["one-name-or-two", "cannot-join"])
    assert players(game) == []


def test_commands_that_are_given_as_one_name_every_refusal_and_say_that_none_was_done(game):
    with pytest.raises(RefereeError, match=r"(?s)Embr.*lots.*none of these commands was done"):
        campaign.give_command(game.game, "/xp Embr 5\n/damage Ember 2\n/xp Ember lots")
    assert game.sheet("Ember")["counters"]["hp"] == 10


def test_a_mouse_keeps_the_rival_that_was_named():
    game = Patrol(gm="/ask Ember /test scout vs Owl")
    assert game.say("Ann", "/test scout", [4, 4, 4, 1, 1, 1, 1, 1]).one("versus_judged").margin == 3
