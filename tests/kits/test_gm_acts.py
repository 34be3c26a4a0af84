from datetime import timedelta

import pytest

from referee.app import RefereeError
from referee.game import acts
from referee.kits.hidden_role.acts import GmAssignedRole, GmOverruledNight, GmRemovedPlayer, GmRestoredUse
from tests.table import START, table


def test_v13_each_act_is_logged_with_who_and_why():
    game = table("Ann queen")
    game.game.act(GmRemovedPlayer(1, by="Sage", why="quoted a role card"), acts.GmPausedClock())
    logged = [(record.event.by, record.event.why) for record in game.log if isinstance(record.event, acts.GmAct)]
    assert logged[-2:] == [("Sage", "quoted a role card"), ("Quill", "")]


def test_v13_a_deadline_can_be_extended_even_after_it_has_passed():
    game = table("Ann queen")
    game.clock.wait(hours=30)
    game.pm("Ann", "kill Uma")
    game.game.act(acts.GmMovedDeadline(1, START + timedelta(hours=40)))
    assert game.night().removed == ["Uma"]


def test_v13_a_pause_keeps_the_time_that_was_left():
    game = table("Ann queen")
    game.clock.wait(hours=20)
    game.game.act(acts.GmPausedClock())
    game.clock.wait(days=5)
    game.game.act(acts.GmResumedClock())
    assert game.game.view().phase.deadline == game.clock.now + timedelta(hours=4)


def test_v13_the_gm_can_vote_and_give_orders_for_a_player():
    game = table("Ann queen")
    game.game.act(acts.GmEnteredMessage(0, "kill Uma"))
    assert game.night().removed == ["Uma"]
    game.game.act(acts.GmEnteredMessage(0, "vote Zed"))
    assert game.wagons == {"Zed": ["Ann"]}


def test_v13_a_changed_role_comes_with_a_card_and_meets_its_brood():
    game = table("Ann queen")
    game.game.act(GmAssignedRole(game.seat("Uma"), "skulk"))
    letters = game.send()
    assert "your role is: Changeling Skulk" in letters["Uma"]
    assert "Uma: Changeling Skulk" in letters["Ann"]
    assert set(letters) == {"Ann", "Uma"}


def test_v13_a_new_parent_is_kept_from_the_orphan():
    game = table("Ann orphan parent=Uma")
    game.game.act(GmAssignedRole(0, bonds={"parent": game.seat("Vic")}))
    assert game.send() == {}
    assert game.night("Ann: visit Vic").announced == ["reunion"]


def test_v13_a_use_can_be_restored():
    game = table("Ann queen")
    game.night("Uma: lock")
    game.game.act(GmRestoredUse(game.seat("Uma")))
    assert game.night("Uma: lock").refused == []


def test_v13_a_nights_result_can_be_overruled():
    game = table("Ann queen, Ben luna")
    rulings = {"Uma": "spare", "Vic": "remove", "Ben": "silence"}
    game.game.act(*(GmOverruledNight(1, game.seat(name), ruling) for name, ruling in rulings.items()))
    night = game.night("Ann: kill Uma", "Ben: dreamwalk Ann")
    assert (night.removed, night.told("Ben")) == (["Vic"], [])
    assert game.night("Ann: kill Uma").removed == ["Uma"]


def test_v13_the_gm_can_declare_the_ending():
    game = table("Ann queen")
    game.game.act(acts.GmDeclaredEnding((2, 0)))
    assert game.winners == ["Ann", "Vic"]
    assert "Zed: Mad Mare" in game.send()["thread"]


def test_a_removal_can_keep_the_role_hidden():
    game = table("Ann queen, Ben drone")
    game.game.act(GmRemovedPlayer(0, reveal=False))
    letters = game.send()
    assert "Queen" not in letters["thread"] + letters["opening"]
    assert "gone crazed" in letters["Ben"]


@pytest.mark.parametrize(
    ("act", "error"),
    [
        (GmAssignedRole(0, "docter"), 'Did you mean "doctor"'),
        (GmAssignedRole(1, "orphan", bonds={"parent": 0}), "must be another player of the town"),
        (GmRestoredUse(0), "no ability with limited uses"),
        (acts.GmEnteredMessage(1, "kill Ann"), "not one of your role's orders"),
        (acts.GmResumedClock(), "not paused"),
        (acts.GmStartedGame(), "already started"),
        (acts.GmReplacedPlayer(0, "Quill"), "is the GM"),
        (GmRemovedPlayer(99), "no seat 99"),
    ],
)
def test_a_refused_act_leaves_the_log_as_it_was(act, error):
    game = table("Ann queen")
    before = list(game.game.lines())
    with pytest.raises(RefereeError, match=error):
        game.game.act(acts.GmSetNote("this goes too"), act)
    assert list(game.game.lines()) == before
    assert game.game.view().note == ""
