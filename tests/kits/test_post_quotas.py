"""A minimum and a cap of posts a day."""

from datetime import timedelta

import pytest

from referee.game.acts import GmNotedAbsence, GmReplacedPlayer
from tests.kits.test_switches import every_ruleset, fault_in, game_with


def inbox(game):
    return [(item.kind, item.detail) for item in game.game.inbox()]


def chat(game, **posts):
    for author, times in posts.items():
        for number in range(times):
            game.post(author, f"Thought number {number} at {game.clock.now}")


@every_ruleset
def test_a_player_is_told_on_reaching_the_cap_and_the_gm_only_once_it_is_passed(ruleset):
    game = game_with("max_posts = 2", ruleset=ruleset)
    assert "Post at most twice each day" in game.opening_letters["opening"]
    chat(game, Bea=2, Cal=1, Quill=3)
    letters = game.send()
    assert (list(letters), inbox(game)) == (["Bea"], [])
    assert "posted twice on Day 1, which is the most" in letters["Bea"]
    chat(game, Bea=1)
    assert "gone over the cap on Day 1" in game.send()["Bea"]
    chat(game, Bea=1)
    assert (game.send(), inbox(game)) == ({}, [("too-many-posts", "Bea")])
    assert fault_in(game) is None


def test_a_vote_over_the_cap_counts_and_each_day_starts_afresh():
    game = game_with("max_posts = 1")
    chat(game, Bea=1)
    game.vote("Bea", "Ann")
    assert game.wagons == {"Ann": ["Bea"]}
    assert "most that this game allows" not in game.send()["Bea"]
    game.game.clear_inbox()
    game.night()
    chat(game, Bea=1)
    assert "once on Day 2" in game.send()["Bea"]
    assert inbox(game) == []


def test_voiding_a_post_takes_back_the_word_of_it():
    game = game_with("max_posts = 1")
    chat(game, Bea=1)
    game.send()
    game.game.void(game.post("Bea", "Sorry, a double post").fed[0].entry)
    assert (game.send(), inbox(game)) == ({}, [])


@every_ruleset
def test_those_who_fall_short_of_the_minimum_are_told_and_so_is_the_gm(ruleset):
    game = game_with("min_posts = 2", ruleset=ruleset)
    assert "Post at least twice each day" in game.opening_letters["opening"]
    chat(game, Ann=2, Bea=3, Cal=2, Dot=2, Eli=1)
    assert (game.send(), inbox(game)) == ({}, [])
    day = game.play()
    assert "You posted only once on Day 1" in day.letters["Eli"]
    assert "You did not post on Day 1" in day.letters["Fay"]
    assert day.letters.keys() == {"thread", "opening", "Eli", "Fay"}
    assert inbox(game) == [("too-few-posts", "Eli (1), Fay (0)")]
    assert fault_in(game) is None


def test_the_absent_the_new_and_the_removed_are_excused():
    game = game_with('min_posts = 1\nat_deadline = "plurality"')
    game.vote("Ann", "Bea")
    away = GmNotedAbsence(game.seat("Cal"), game.clock.now + timedelta(hours=9))
    game.game.act(away, GmReplacedPlayer(game.seat("Dot"), "Zed"))
    game.play()
    assert inbox(game) == [("too-few-posts", "Eli (0), Fay (0)")]


def test_a_day_that_a_majority_ended_has_no_minimum():
    game = game_with("min_posts = 3")
    game.day(*(f"{voter}: vote Fay" for voter in ("Ann", "Bea", "Cal", "Dot")))
    assert inbox(game) == []


@pytest.mark.parametrize("hours", [0, 5])
def test_reopening_the_day_withdraws_the_letters_that_have_not_gone(hours):
    game = game_with("min_posts = 1")
    game.close()
    game.game.reopen(until=game.clock.now + timedelta(hours=hours) if hours else None)
    assert not any("did not post" in text for text in game.send().values())
    assert inbox(game) == []
    assert "did not post" in game.play().letters["Bea"]
