"""Block initiative, and what every system does with an action out of turn, after /done or at 0 hit points."""

import pytest

from tests.campaign import party
from tests.rulesets.mouse_guard.patrol import Patrol
from tests.rulesets.pony_d20.stable import PLAIN, Stable
from tests.rulesets.wasteland_d100 import wasteland

MOSS = "Moss Thornback"


def waiting(game):
    return game.game.view().phase.kind, list(game.game.view().board.waiting_for)


def marks(reply):
    return [each.slip for each in reply.all("action_marked")]


@pytest.fixture
def game():
    game = party()
    game.gm("/npc Wolf: hp 9 /npc Rat (big): hp 3")
    return game


def test_a_block_acts_in_any_order_and_one_done_ends_the_gms_side(game, tmp_path):
    text = game.gm("/order (Ember, Moss), (Wolf, Rat (big))").text
    assert f"The order: (Ember, {MOSS}), (Wolf, Rat (big))." in text
    assert "Act in any order" in text
    deadline = game.game.view().phase.deadline
    assert "Still to act: Ember." in game.say("Ben", "/done").text
    assert (waiting(game), game.game.view().phase.deadline) == (("turn", ["Ember"]), deadline)
    game.say("Ann", "/done")
    assert (waiting(game), game.game.view().phase.deadline) == (("npc-turn", ["Wolf", "Rat (big)"]), None)
    assert f"Order: (Ember, {MOSS}), (Wolf, Rat (big))." in game.say("Ann", "/status").text
    assert "Round 2." in game.gm("/done").text
    assert waiting(game) == ("turn", ["Ember", MOSS])
    assert game.audited(tmp_path).fault is None


@pytest.mark.parametrize(
    ("command", "blocks"),
    [
        ("/order Ember, Moss, Wolf", [["Ember"], [MOSS], ["Wolf"]]),
        ("/order Ember, Moss, Wolf in blocks", [["Ember", MOSS], ["Wolf"]]),
        ("/order Wolf, then ( Ember and Moss )", [["Wolf"], ["Ember", MOSS]]),
        ("/order (everyone), Wolf. The fight begins!", [["Ember", MOSS], ["Wolf"]]),
        ("/round", [["Ember", MOSS], ["Wolf", "Rat (big)"]]),
        ("/round Wolf, Ember, Moss", [["Ember", MOSS], ["Wolf"]]),
        ("/round Wolf, (Ember, Moss)", [["Wolf"], ["Ember", MOSS]]),
    ],
)
def test_blocks_are_as_the_gm_writes_them(game, command, blocks):
    assert [list(each) for each in game.gm(command).one("turn_order_set").blocks] == blocks


def test_no_name_or_bracket_is_dropped_in_silence(game):
    game.gm("/order (Ember, Moss, Wolf\n/order ((Ember), Moss)", refused=["bad-brackets"] * 2)
    game.gm("/order Wolf, (Embr, Moss)", refused="unknown")
    game.gm("/order (Ember, Moss), Ember", refused="given-twice")
    assert waiting(game) == ("play", [])


@pytest.mark.parametrize(
    ("words", "blocks"),
    [
        (": Ember, Wolf, Moss", (("Wolf",), (MOSS, "Ember"))),
        (" one by one: Ember, Wolf, Moss", (("Wolf",), (MOSS,), ("Ember",))),
        (": (Ember, Wolf), Moss", (("Ember", "Wolf"), (MOSS,))),
    ],
)
def test_initiative_joins_neighbours_on_one_side(game, words, blocks):
    assert game.gm(f"/initiative 1d20{words}", dice=[3, 15, 9]).one("turn_order_set").blocks == blocks


def test_a_round_gives_the_npcs_in_sight_their_turn_after_the_deadline(game):
    game.whisper("Quill", "/npc Ghost")
    game.gm("/round")
    game.say("Ann", "/done")
    assert [each.character for each in game.deadline().all("turn_missed")] == [MOSS]
    assert waiting(game) == ("npc-turn", ["Wolf", "Rat (big)"])
    assert "Still to act: Rat (big)." in game.gm("/as Wolf /done").text
    game.gm("/retire Rat")
    assert (waiting(game), game.game.view().board.round.number) == (("round", ["Ember", MOSS]), 2)


def test_a_block_has_a_deadline_for_just_as_long_as_a_player_is_awaited(game):
    game.gm("/order Wolf, Ember, Moss /order (Wolf, Ember), Moss")
    assert waiting(game) == ("turn", ["Wolf", "Ember"])
    game.say("Ann", "/done")
    assert waiting(game) == ("npc-turn", ["Wolf"])


def pony():
    game = Stable()
    game.say("Ann", f"/create Ember: {PLAIN}, hit die d8")
    game.gm("/npc Raider: hp 50")
    return game


@pytest.mark.parametrize("start", [pony, wasteland.party])
def test_an_attack_is_refused_out_of_turn_after_done_and_at_0_hp(start, tmp_path):
    game = start()
    game.gm("/order Raider, Ember")
    assert "It is not the turn of Ember" in game.say("Ann", "/attack Raider", refused="not-your-turn").text
    game.gm("/order Ember, Raider /stop /order Ember, Raider")
    assert "has ended" in game.say("Ann", "/done /attack Raider", refused="not-your-turn").text
    game.say("Ann", "/secret /attack Raider", refused="not-your-turn")
    game.gm("/damage Ember 99 /done")
    game.say("Ann", "/attack Raider /default /attack Raider", refused="is-down")
    game.gm("/done Ember /done")
    game.deadline(refused="is-down")
    game.gm("/stop")
    game.say("Ann", "/attack Raider", refused="is-down")
    assert game.audited(tmp_path).fault is None


@pytest.mark.parametrize(("start", "miss"), [(pony, 1), (wasteland.party, 84)])
@pytest.mark.parametrize("answer", ["/answer", "/attack Raider"])
def test_an_attack_that_the_gm_gives_or_asks_for_is_done_and_marked(start, miss, answer):
    game = start()
    game.gm("/order Raider, Ember")
    assert "Ember did that out of turn." in game.gm("/as Ember /attack Raider", [miss]).text
    game.gm("/ask Ember /attack Raider")
    assert marks(game.say("Ann", answer, [miss])) == ["early"]


def test_any_other_roll_is_marked_unless_it_was_called_for(game):
    game.gm("/order Ember, Moss, Wolf")
    assert marks(game.say("Ann", "/roll 1d20+5 to hit")) == []
    assert marks(game.say("Ben", "/roll 1d20+5 to hit")) == ["early"]
    assert marks(game.say("Ann", "/done /check might")) == ["done"]
    assert marks(game.whisper("Ann", "/roll 1d20")) == []
    game.gm("/damage Ember 10 /ask Ember /check stealth")
    assert marks(game.say("Ann", "/check stealth")) == []
    assert marks(game.say("Ann", "/check might")) == ["down", "done"]


def test_a_save_and_the_answer_to_a_versus_test_are_never_out_of_turn():
    game = wasteland.fight()
    assert marks(game.say("Ben", "/save reflex easy", [84])) == []
    game = Patrol(gm="/order Ember, Moss")
    assert marks(game.say("Ben", "/test scout ob 1", [1, 1])) == ["early"]
    game.say("Ann", "/test scout vs Moss")
    assert marks(game.say("Ben", "/test scout vs Ember", [4, 4, 4, 1, 1])) == []


def test_only_the_gm_is_told_that_a_closed_sheet_is_at_0_hp():
    game = party('sheets = "private"')
    game.gm("/damage Ember 10")
    reply = game.say("Ann", "/roll 1d20")
    assert ("0 hp" in reply.text, "Ember did that at 0 hp" in reply.letters["gm"]) == (False, True)
