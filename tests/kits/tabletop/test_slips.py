"""Slips that would otherwise be misread, or told in a way that misleads."""

import pytest

from tests.campaign import Campaign, party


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


@pytest.mark.parametrize(("slip", "reason"), [("/check stelth", "unknown"), ("/roll 1d", "bad-dice")])
def test_a_mistyped_action_does_not_cost_the_turn(game, slip, reason):
    game.gm("/order Ember, Moss")
    assert "The turn goes on" in game.say("Ann", f"{slip} /done", refused=[reason, "turn-kept"]).text
    assert "Ember is done" in game.say("Ann", "/check stealth /done").text


@pytest.mark.parametrize(
    ("post", "reason"), [("If it comes closer, /check might", "on-a-condition"), ("[hide]/roll 1d[/hide]", "bad-dice")]
)
def test_an_action_that_is_for_later_or_hidden_does_not_hold_up_the_turn(game, post, reason):
    game.gm("/order Ember, Moss")
    assert "Ember is done" in game.say("Ann", f"{post}\n/done", refused=reason).text


@pytest.mark.parametrize("typed", ["1d20+3", "d20+3 Stealth check", "1d20+{stealth} vs 12"])
def test_plain_dice_for_a_roll_that_was_asked_by_name_do_not_lead_to_two_rolls(game, typed):
    game.gm("/ask everyone /check stealth vs 12")
    assert '"/answer"' in game.say("Ann", f"/roll {typed}", refused="may-be-the-answer").text
    game.say("Ann", "/roll 1d6 for the coins", dice=[4])


def test_a_name_in_place_of_dice_is_pointed_to_the_roll_by_name(game):
    assert 'use "/check"' in game.say("Ann", "/roll sneaking", refused="bad-dice").text


def test_a_sheet_that_cannot_be_read_is_told_how_one_is_written():
    reply = Campaign("mouse-guard").say("Ann", "/create Ash: snake-wise 2", refused="unknown")
    assert '"wise owl-wise 2"' in reply.text


@pytest.mark.parametrize("typed", ["Wolf Pup x2: hp 4", "Wolf (x3): hp 4", "Wolf 2x", "Wolf ×2\nHP: 4"])
def test_a_count_after_the_name_of_an_npc_is_asked_about(typed):
    reply = party().gm(f"/npc {typed}", refused="several-npcs")
    assert ("once for each" in reply.letters["gm"], reply.text) == (True, "")


@pytest.mark.parametrize("typed", ['"Wolves x3": hp 9', "Unit X2B: hp 4", "Rex 2", "Fox: hp 4, item arrow x2"])
def test_other_names_of_npcs_are_no_counts(typed):
    assert "Enter" in party().gm(f"/npc {typed}").text


@pytest.mark.parametrize("text", ["oops / answer", "Ember ducks. / check stealth", "That is all / done!"])
def test_a_space_after_the_slash_is_asked_about_within_a_line(text):
    assert "no space after the slash" in party().say("Ann", text, refused="needs-a-slash").text


@pytest.mark.parametrize("text", ["We could give / drop it.", "A question / answer session.", "Hm. / me shrugs"])
def test_a_slash_that_means_or_is_talk(text):
    assert not party().say("Ann", text).letters


@pytest.mark.parametrize("typed", ["full", "to full", "fully for the rest", "max hp"])
def test_healing_in_full_gives_each_what_they_lack(typed):
    game = party()
    game.gm("/damage Ember 3 /damage Moss 9")
    assert [each.amount for each in game.gm(f"/heal everyone {typed}").all("damage_healed")] == [3, 9]


def test_healing_in_full_tells_nothing_of_a_closed_sheet():
    game = party()
    game.gm("/npc Troll: hp 17 /damage Troll 50")
    assert game.gm("/heal Troll full").text == ""
    assert game.sheet("Troll")["counters"]["hp"] == 17


def test_a_newcomer_to_a_campaign_is_no_replacement():
    game = party()
    text = game.say("Dan", "/in").text
    assert ("Dan is on the waiting list" in text, "replacement" in text.lower()) == (True, False)
