"""A host's day-to-day, in a game that the service runs."""

import pytest


@pytest.mark.parametrize("banned", [True, False])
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
