"""Who is awaited at night, and what the morning report says of votes that beat it."""

import pytest

from tests.audit.forgery import audited
from tests.table import only, table

EARLY = "Votes cast before this post"


def reminded(game):
    model = game.game.read()
    return game.names(model.rules.to_remind(model.state))


def report(game):
    return next(letter for letter in game.game.outbox() if letter.to == "thread")


@pytest.fixture
def dawn():
    game = table("Ann queen, Ben doctor")
    game.close()
    return game


def test_a_waiting_report_shows_the_votes_as_they_stand(dawn, tmp_path):
    assert EARLY not in report(dawn).body
    dawn.vote("Ben", "Uma")
    dawn.vote("Ben", "Ann")
    said, _, votes = dawn.send()["thread"].partition(EARLY)
    assert ("Day 1 begins" in said, "[b]Ann[/b] (1): Ben" in votes, "[b]Uma[/b]" in votes) == (True, True, False)
    dawn.game.void(dawn.game.entry("thread", "1"), dawn.game.entry("thread", "2"))
    assert [letter for letter in dawn.game.outbox() if letter.to == "thread"] == []
    assert audited(tmp_path, dawn.game.lines()).doubts == []


def test_a_vote_that_waited_for_the_night_to_close_is_shown_until_it_is_voided():
    game = table("Ann queen, Ben doctor")
    game.clock.now = game.game.view().phase.deadline
    game.vote("Ben", "Ann")
    game.close()
    assert "[b]Ann[/b] (1): Ben" in report(game).body
    game.game.void(game.game.entry("thread", "1"))
    assert EARLY not in report(game).body


def test_a_report_that_the_gm_has_edited_keeps_their_words(dawn):
    dawn.game.edit(report(dawn).number, "A quiet night.")
    dawn.vote("Ben", "Ann")
    assert report(dawn).body.startswith(f"A quiet night.\n\n[b]{EARLY}")
    dawn.game.edit(report(dawn).number, "Ben has voted already.")
    dawn.vote("Uma", "Ann")
    assert report(dawn).body == "Ben has voted already."


def test_a_queen_is_not_reminded_once_her_hives_kill_is_in():
    game = table("Ann queen, Ben drone, Cat seducer, Dan queen hive=ember")
    assert {"Ann", "Ben", "Cat", "Dan"} <= set(reminded(game))
    game.pm("Ben", "kill Uma")
    assert {"Ann", "Ben", "Cat", "Dan"} & set(reminded(game)) == {"Cat", "Dan"}
    game.pm("Ben", "pass")
    assert "Ann" in reminded(game)


def test_nor_is_a_goon_once_another_has_sent_the_kill():
    game = only("Ann goon, Ben goon, Cat cop, Dan doctor, Eve doctor", ruleset="classic")
    game.pm("Ben", "kill Cat")
    assert reminded(game) == ["Cat", "Dan", "Eve"]
