"""What the kit does for a rule system's own commands and phases."""

import pytest

from referee.kits.tabletop.commands import COMMON
from referee.kits.tabletop.running import verbs
from referee.kits.tabletop.system import Command, System
from referee.log.record import EVERYONE
from referee.rulesets.freeform import Freeform
from tests.campaign import party


def test_a_system_may_go_on_in_public_after_each_command_and_deadline(monkeypatch):
    game, seen = party(), []
    monkeypatch.setattr(Freeform, "go_on", lambda _, play: seen.append((play.to, play.turn.state.phase.kind)))
    game.whisper("Ann", "/roll 1d6")
    game.gm("/ask everyone /roll 1d6")
    game.deadline()
    assert seen == [(EVERYONE, "play"), (EVERYONE, "answers"), (EVERYONE, "play")]


def test_the_words_of_a_private_command_are_not_repeated_in_the_thread():
    game = party()
    assert "the back door" not in game.say("Ann", "/default /done the back door", refused="not-a-default").text
    assert (
        "the back door" in game.whisper("Ann", "/default /done the back door", refused="not-a-default").letters["Ann"]
    )


def test_a_verb_that_a_system_takes_over_is_still_typed_and_treated_as_before():
    class Own(System):
        commands = (*COMMON, *(Command(verb, print) for verb in ("create", "default", "roll")))

    known = verbs(Own())
    assert {known[verb].run for verb in ("create", "default", "r")} == {print}
    assert all((known["create"].lists, known["create"].moves_on, known["default"].private, known["default"].wraps))
    assert known["roll"].may_be_default


def test_an_award_stops_where_the_system_says(monkeypatch):
    game = party()
    monkeypatch.setattr(System, "most", lambda *_: 4)
    assert game.gm("/award Ember 9 luck").one("points_awarded").now == 4


def test_nor_are_they_under_a_misspelt_verb_or_inside_another_command():
    game = party()
    misspelt = game.say("Ann", "/defualt the back door", refused="unknown").text
    assert ('"/defualt" was not done' in misspelt, "the back door" in misspelt) == (True, False)
    assert "the back door" not in game.say("Ann", "/secret default done the back door", refused="not-a-default").text


def test_a_phases_call_and_deadline_end_the_letter():
    text = party().gm("/ask everyone /roll 1d6\n/award Ember 1 luck").text
    assert text.index("luck") < text.index("The referee rolls for whoever") < text.index("Deadline:")


@pytest.mark.unaudited  # its system changes halfway
def test_the_limit_on_a_messages_dice_does_not_stop_what_falls_due(monkeypatch):
    game, rolled = party(), []
    monkeypatch.setattr(Freeform, "go_on", lambda _, play: rolled.append(play.draw("1d6")))
    game.say("Ann", "/roll 1000d6\n" * 4, refused="too-many-dice")
    assert len(rolled) == 3


def test_a_name_may_have_the_before_it():
    game = party()
    game.gm("/npc Bandit: hp 8\n/damage the Bandit 3")
    assert game.sheet("Bandit")["counters"]["hp"] == 5
