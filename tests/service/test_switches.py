"""Shared seats and the first post's links, on each kind of forum."""

import re

import pytest

pytestmark = pytest.mark.slow


def test_both_accounts_of_a_seat_get_its_letters_and_its_chat_and_either_can_order(any_stage):
    stage = any_stage
    stage.board.join("Zed", "Yul")
    game = stage.open(first="night", more='second_accounts = { Ben = "Zed", Cat = "Yul" }')
    stage.round()
    assert stage.told("Zed", "Drone") == stage.told("Ben", "Drone") != []
    assert stage.told("Zed", "Only your") == stage.told("Ann", "Only your") != []
    stage.board.pm("Yul", "protect Fay")
    stage.round()
    assert [order.targets for order in game.view("gm").board.cards[2].orders] == [(game.seat("Fay"),)]
    assert stage.told("Cat", "protect Fay") == stage.told("Yul", "protect Fay") != []
    assert game.inbox() == []


def test_the_first_post_links_to_each_days_start_and_report_and_a_count_names_its_post(any_stage):
    stage = any_stage
    game = stage.open()
    asking = stage.post("Ann", "/count")
    stage.round()
    assert re.search(rf"as of \S*#{asking}\b", stage.posted("Vote count")[0])
    stage.round(hours=49)
    stage.round()
    ours = stage.forum.read_thread(str(stage.threads["game"]), None).posts
    start, report = (next(post for post in ours if words in post.text) for words in ("Day 1 begins", "end of Day 1"))
    first = stage.posted("The days so far")[-1]
    assert re.search(rf"Day 1: start \S*#{start.id}\b\S*, report \S*#{report.id}\b", first)
    assert game.outbox() == []
