"""Characters who join rounds that are under way."""

import pytest

MOSS = "Moss Thornback"


def order(game):
    now = game.game.view().board.round
    return [list(each) for each in now.turns], list(now.acting)


@pytest.fixture
def fight(game):
    game.gm("/npc Wolf: hp 9 /npc Alpha: hp 20 /npc Pup: hp 2")
    return game


@pytest.mark.parametrize(("face", "place"), [(20, 0), (15, 1), (12, 1), (7, 2), (1, 3)])
def test_an_arrival_is_placed_by_its_roll_and_no_one_loses_a_place_or_the_turn(fight, face, place):
    fight.gm("/initiative 1d20 one by one: Ember, Moss, Wolf", dice=[15, 10, 5])
    fight.gm("/initiative 1d20: Alpha", dice=[face])
    wanted = [["Ember"], [MOSS], ["Wolf"]]
    wanted.insert(place, ["Alpha"])
    assert order(fight) == (wanted, ["Ember"])


def test_the_rolls_of_an_earlier_fight_place_no_one(fight):
    fight.gm("/initiative 1d20: Ember, Wolf /stop /order Ember, Wolf", dice=[2, 1])
    fight.gm("/initiative 1d20: Pup, Alpha", dice=[9, 20])
    assert order(fight) == ([["Ember"], ["Wolf"], ["Alpha"], ["Pup"]], ["Ember"])


@pytest.mark.parametrize(
    ("start", "added", "wanted"),
    [
        ("/order (Ember, Moss), Wolf", "(Alpha, Pup)", [["Ember", MOSS], ["Wolf"], ["Alpha", "Pup"]]),
        ("/order Ember, Wolf, Moss", "Wolf", [["Ember"], [MOSS], ["Wolf"]]),
        ("/round Ember, Wolf", "Alpha, Moss", [["Ember", MOSS], ["Wolf", "Alpha"]]),
    ],
)
def test_those_who_are_added_go_last_or_with_their_side(fight, start, added, wanted, tmp_path):
    fight.gm(start)
    fight.gm(f"/order add {added}")
    assert order(fight) == (wanted, wanted[0])
    assert fight.audited(tmp_path).fault is None


def test_a_wrong_way_to_bring_one_in_is_told_the_right_one(fight):
    fight.gm("/order add Alpha", refused="no-rounds")
    fight.gm("/order Ember, Wolf")
    assert "/initiative 1d20: " in fight.gm("/initiative Alpha", refused="initiative-for").letters["gm"]
    assert "/order add Alpha" in fight.gm("/join alpha", refused="joiner-is-an-npc").letters["gm"]
    assert "Alpha joins the game" in fight.gm("/join @Alpha").text


def test_one_who_is_unseen_is_not_added(fight):
    fight.whisper("Quill", "/npc Ghost")
    fight.gm("/order Ember, Wolf")
    assert list(fight.whisper("Quill", "/order add Ghost", refused="unseen").letters) == ["gm"]
