"""Slips that would otherwise be misread, or told in a way that misleads."""

import pytest

from tests.campaign import party


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Cat", "/create Fern might 1"),
        ("Cat", "/create Fern, item rope"),
        ("Cat", "/create Fern might 1, note Motto: Onward"),
        ("Quill", "/create Fern for Cat might 1"),
        ("Quill", "/npc Rat hp 3"),
    ],
)
def test_a_sheet_with_no_colon_after_the_name_is_told_so(author, text):
    letters = party().say(author, text, refused="missing-colon").letters
    assert "A colon is missing after the name" in "".join(letters.values())


def test_a_name_with_a_number_is_no_sheet():
    assert party().gm("/npc Rat 2\n/npc Cave Rat 3: hp 3").text.count("Enter") == 2


def test_a_zero_that_is_written_or_rubbed_out_is_not_told_as_a_change_from_zero_to_zero():
    game = party()
    assert "wits is now 0." in game.gm("/set Ember wits 0").text
    assert "wits is rubbed out." in game.gm("/set Ember wits none").text


@pytest.mark.parametrize("typed", ["stealth", "stealth +5 vs 12", "stealth -5 vs 2"])
def test_typing_out_an_asked_roll_sheds_neither_its_penalty_nor_its_target(typed):
    game = party()
    game.gm("/ask everyone /check stealth -5 vs 12")
    assert "1d20" not in game.say("Ann", f"/check {typed}", refused="answer-as-asked").text
    assert game.say("Ann", "/check stealth +1 - 5").one("roll_answered").character == "Ember"


@pytest.mark.parametrize("late", ["+2", "- 2", "vs 15", "(DC 15)"])
def test_a_number_of_the_roll_is_not_lost_at_the_end_of_the_reason(late):
    game = party()
    game.say("Ann", f"/check stealth for the guard {late}", refused="lost-in-reason")
    assert "the guard" in game.say("Ann", f'/check stealth for "the guard {late}"').text


def test_the_gm_cannot_name_an_unseen_npc_in_a_players_default():
    game = party()
    game.whisper("Quill", "/npc Lurker: hp 3")
    assert list(game.whisper("Quill", "/as Ember /default /give Lurker rope", refused="unseen").letters) == ["gm"]
    assert "Moss" in game.whisper("Quill", "/as Ember /default /give Moss rope").letters["Ann"]
