"""Turns, deadlines, the absent, rolls asked of the group, and reports."""

import pytest

from referee.app import RefereeError
from tests.campaign import Campaign, party


def waiting(game):
    return game.game.view().phase.kind, list(game.game.view().board.waiting_for)


def test_turns_go_in_order_and_only_a_players_has_a_deadline(game):
    assert "It is the turn of Ember (Ann)" in game.gm("/npc Rat: hp 3 /order Ember, Rat and Moss").text
    assert game.game.view().phase.deadline is not None
    game.say("Ben", "/done", refused="not-your-turn")
    game.say("Ann", "/done")
    assert (waiting(game), game.game.view().phase.deadline) == (("npc-turn", ["Rat"]), None)
    game.gm("/damage Ember 2 /done")
    assert game.say("Ben", "/pass").text.startswith(
        "Moss Thornback is done.\n\nRound 1 is over.\n[list]\n[*]Ember: hp 10 → 8\n[/list]\n\nRound 2."
    )
    game.gm("/stop")
    assert waiting(game) == ("play", [])


def test_initiative_puts_the_highest_first_and_a_tie_in_the_order_named(game):
    reply = game.gm("/npc Rat: stealth 0 /initiative 1d20+{stealth}: Rat, Moss, Ember", dice=[9, 10, 7])
    assert reply.one("turn_order_set").characters == ("Ember", "Rat", "Moss Thornback")


def test_a_new_order_gives_no_one_a_second_turn(game):
    game.gm("/order Ember, Moss")
    game.say("Ann", "/done")
    game.say("Cat", "/create Ash")
    game.gm("/order Ember, Ash, Moss")
    game.say("Ben", "/done")
    assert waiting(game) == ("turn", ["Ash"])


def test_the_turn_moves_on_when_its_character_leaves_play(game):
    game.gm("/order Ember, Moss /retire Ember")
    assert waiting(game) == ("turn", ["Moss Thornback"])
    game.gm("/retire Moss")
    assert waiting(game) == ("play", [])


def test_an_absent_player_has_their_default_done_or_else_the_games():
    game = party('absent = "/check might"')
    assert set(game.say("Ann", "/default /roll 1d8 hide").letters) == {"Ann"}
    game.gm("/round")
    reply = game.deadline(dice=[5, 12])
    assert [(each.character, each.command) for each in reply.all("turn_missed")] == [
        ("Ember", "/roll 1d8 hide"),
        ("Moss Thornback", "/check might"),
    ]
    assert "Missed a turn: Ember and Moss Thornback." in reply.text
    assert game.game.view().board.round.number == 2


def test_one_who_has_posted_is_not_absent_though_they_never_said_done(game):
    game.gm("/round")
    game.say("Ann", "Ember runs for the door.")
    game.whisper("Ben", "/sheet")
    assert [each.character for each in game.deadline().all("turn_missed")] == ["Moss Thornback"]


def test_a_round_ends_early_once_all_are_done(game):
    game.gm("/round")
    game.say("Ben", "/done")
    assert waiting(game) == ("round", ["Ember"])
    assert "Round 2." in game.say("Ann", "/done").text
    game.gm("/order Ember", refused="other-rounds")


def test_a_post_after_the_deadline_is_not_the_turn_that_was_missed(game):
    game.gm("/order Ember, Moss")
    game.clock.wait(hours=25)
    assert game.say("Ann", "/done").events == []
    reply = game.deadline(refused="not-your-turn")
    assert reply.one("turn_missed").character == "Ember"


def test_a_default_has_only_a_players_rights(game):
    game.say("Ann", "/default /xp Ember 5", refused="not-a-default")
    game.say("Ann", "/default /done", refused="not-a-default")
    game.say("Ann", "/default /check might /help roll", refused="command-in-text")
    game.say("Ann", "/default /damage Moss 5")
    game.gm("/order Ember")
    game.gm("/next", refused="not-yours")
    with pytest.raises(RefereeError, match=r"absent: .* no command that could be done"):
        Campaign(more='absent = "/stop"')


def test_a_roll_asked_of_the_group_waits_for_each_answer(game):
    game.gm("/ask everyone /check stealth vs 12: the guards")
    assert waiting(game) == ("answers", ["Ember", "Moss Thornback"])
    assert game.say("Ann", "/answer +2", dice=[7]).text.endswith("+ 5 = 12 against 12: success.")
    game.say("Ann", "/answer", refused="not-asked")
    game.say("Ben", "/check might")
    assert waiting(game) == ("answers", ["Moss Thornback"])
    assert "is in." in game.say("Ben", "/check Stealth vs 12").text
    assert waiting(game) == ("play", [])


@pytest.mark.parametrize(
    ("asked", "total"), [("/check might for the 2 doors", 13), ("/roll 1d20 notice", 12), ("/roll 1d20+{might}", 13)]
)
def test_a_bonus_in_an_answer_is_never_lost_in_the_gms_words(game, asked, total):
    game.gm(f"/ask Ember {asked}")
    reply = game.say("Ann", "/answer +2", dice=[10])
    assert [event.roll.total for event in reply.events if hasattr(event, "roll")] == [total]


@pytest.mark.parametrize("how", ["deadline", "collect"])
def test_whoever_has_not_answered_is_rolled_for(game, how):
    game.gm("/ask /check might")
    game.say("Ann", "/answer")
    reply = game.deadline(dice=[4]) if how == "deadline" else game.gm("/collect", dice=[4])
    assert (reply.one("stat_checked").roller, waiting(game)) == ("Moss Thornback", ("play", []))


def test_a_roll_that_no_one_could_make_is_not_asked(game):
    game.gm("/ask everyone /check flying", refused="unknown")
    game.gm("/ask everyone /spend luck", refused="not-a-roll")
    game.whisper("Quill", "/ask everyone /check might", refused="ask-in-public")
    assert waiting(game) == ("play", [])


def test_the_gm_rolls_for_the_whole_group_in_secret(game):
    reply = game.whisper("Quill", "/group everyone /check stealth vs 10", dice=[8, 8])
    assert ([each.passed for each in reply.all("stat_checked")], set(reply.letters)) == ([True, False], {"gm"})


def test_a_sessions_report_sums_up_what_changed_in_it(game):
    game.gm("/damage Ember 4 /heal Ember 1 /xp Moss 20")
    assert game.say("Ann", "/report").text.startswith("Session 1 so far.")
    text = game.gm("/session Two").text
    assert "[*]Ember: hp 10 → 7\n[*]Moss Thornback: xp 0 → 20" in text
    assert "No open sheet has changed." in game.gm("/session").text


@pytest.mark.parametrize(
    ("asked", "posted", "answers"),
    [
        ("/check might vs 12", "/check might+2 vs 12", True),
        ("/roll 1d20 notice", "/roll d20+2 Notice", True),
        ("/roll 1d20 notice", "/roll 1d20", True),
        ("/roll 1d20 notice", "/roll 1d20 attack", False),
        ("/roll 1d20 notice", "/roll 2d20kh1", False),
        ("/roll 1d20 notice", "/secret 1d20 notice", False),
    ],
)
def test_the_asked_roll_typed_out_is_the_answer_and_is_said_to_be(game, asked, posted, answers):
    game.gm(f"/ask everyone {asked}")
    said = "That is the roll that was asked of Ember." in game.say("Ann", posted).text
    assert (said, "Ember" not in waiting(game)[1]) == (answers, answers)


def test_an_answer_is_public_and_its_bonus_never_raises_the_target(game):
    game.gm("/ask everyone /roll 1d20+5>=15")
    game.whisper("Ann", "/answer", refused="answer-in-public")
    game.say("Ben", "/retire Moss /answer", refused="not-asked")
    assert game.say("Ann", "/answer +2", dice=[8]).one("dice_rolled").roll.total == 1


def test_a_player_who_acts_for_two_characters_in_one_post_is_absent_for_neither(game):
    game.say("Ann", "/create Ash")
    game.gm("/order Ember, Ash")
    game.say("Ann", "/done /roll 1d20")
    assert game.deadline().all("turn_missed") == []


def test_reopen_names_the_post_that_moved_the_game_on(game):
    game.gm("/order Ember, Moss")
    game.say("Ann", "/done")
    with pytest.raises(RefereeError, match=f"entry {game.game.entry('thread', '4')} moved the game on"):
        game.game.reopen()


def test_wording_for_another_ruleset_does_not_stop_a_campaign_but_a_slip_does(tmp_path):
    (tmp_path / "words.toml").write_text('[deaths]\ndrain = "Gone."')
    (tmp_path / "wagons.txt").write_text("Wagons.")
    assert party(templates=tmp_path).say("Ann", "/roll 1d1").text.endswith("= 1")
    (tmp_path / "words.toml").write_text('[deaths]\ndrian = "Gone."')
    with pytest.raises(RefereeError, match="no such line"):
        party(templates=tmp_path)
