"""A host's day-to-day, in a game that the service runs."""

from datetime import timedelta

import pytest

from referee.forums import TryLater
from referee.game.acts import GmReplacedPlayer
from tests.audit.forgery import audited


@pytest.mark.parametrize("banned", [True, False])
@pytest.mark.slow
def test_the_thread_is_locked_all_night_if_night_talk_is_banned(stage, banned):
    stage.open(more=f"[house_rules]\nban_night_talk = {str(banned).lower()}")
    assert not stage.locked
    stage.vote("Gus", "Ann", "Ben", "Cat", "Dan")
    stage.round()
    stage.restart()
    stage.round(hours=3)
    assert (len(stage.posted("Night 1 begins")), stage.locked) == (1, banned)
    stage.round(hours=24)
    assert (len(stage.posted("Day 2 begins")), stage.locked) == (1, False)


def test_the_gm_is_told_once_when_the_dead_post(stage):
    stage.open()
    stage.vote("Gus", "Ann", "Ben", "Cat", "Dan")
    stage.round()
    stage.post("Gus", "You will all regret this, I promise.")
    stage.round()
    stage.round()
    assert len(stage.told("Quill", "Gus is out of the game, and has posted")) == 1


@pytest.mark.slow
def test_an_extension_that_was_in_time_counts_however_late_it_is_read(stage, tmp_path):
    game = stage.open()
    before = game.view().phase.deadline
    stage.board.skew += timedelta(hours=47)
    stage.vote("Gus", "Ann")
    stage.post("Quill", "You need more time, I think.\n/extend 24h")
    stage.board.skew += timedelta(hours=2)
    stage.vote("Gus", "Ben")
    stage.round()
    stage.restart()
    stage.round()
    view = game.view()
    assert (view.phase.kind, view.phase.deadline - before) == ("day", timedelta(hours=24))
    assert (view.board.count.wagons[0].total, len(stage.posted("The deadline has moved")), stage.locked) == (
        2,
        1,
        False,
    )
    assert audited(tmp_path, game.lines()).doubts == []


def test_an_extension_after_the_deciding_vote_is_refused_in_private(stage):
    game = stage.open()
    stage.vote("Gus", "Ann", "Ben", "Cat", "Dan")
    stage.post("Quill", "You need more time, I think.\n/extend 24h")
    stage.round()
    assert (game.view().phase.kind, stage.posted("The deadline has moved")) == ("night", [])
    assert len(stage.told("Quill", "was not done")) == 1


def test_a_command_by_pm_is_answered_by_pm(stage):
    game = stage.open()
    stage.board.pm("Quill", "/count\n/pause\n/close")
    stage.round()
    [answer] = stage.told("Quill", "The clock is paused")
    assert "The count is being posted" in answer
    assert "The commands that a GM can give" in answer
    assert (len(stage.posted("Vote count")), game.view().phase.deadline, game.inbox()) == (1, None, [])


@pytest.mark.slow
def test_a_command_from_the_gm_of_two_games_is_asked_about(stage):
    games = stage.open("first"), stage.open("second")
    stage.board.pm("Quill", "/pause for a while")
    stage.round()
    assert [game.view().phase.paused for game in games] == [None, None]
    assert len(stage.told("Quill", "which game it was for")) == 2


def test_a_replacement_with_no_account_is_never_announced(stage, tmp_path):
    game = stage.open()
    stage.board.join("Zoe")
    stage.post("Quill", "We have a newcomer today.\n/replace Ann with Zoey\n/count")
    stage.vote("Gus", "Ann")
    stage.round()
    assert (stage.posted("Zoey"), game.view().seats[0].name, game.view().board.count.wagons[0].total) == ([], "Ann", 1)
    assert len(stage.told("Quill", "The seat was not given to Zoey")) == 1
    stage.post("Quill", "Let me try that again.\n/replace Ann with Zoe")
    stage.round()
    assert (len(stage.posted("Zoe replaces Ann")), len(stage.told("Zoe", "Queen")) > 0) == (1, True)
    assert stage.told("Ben", "Here now: Zoe and Ben")
    assert audited(tmp_path, game.lines()).doubts == []


def test_a_replacement_from_the_console_waits_while_it_cannot_be_checked(stage, monkeypatch):
    def busy(name):
        raise TryLater("The forum is busy.", 1)

    game = stage.open()
    game.act(GmReplacedPlayer(0, stage.board.account))
    with monkeypatch.context() as patch:
        patch.setattr(stage.forum, "account", busy)
        stage.round()
    assert (stage.posted("replaces"), game.view().seats[0].name) == ([], stage.board.account)
    stage.round()
    assert (stage.posted("replaces"), game.view().seats[0].name) == ([], "Ann")
    assert stage.told("Ben", f"Here now: {stage.board.account}") == []
