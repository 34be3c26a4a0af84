"""The GM hears of posts by the dead, and of night talk where it is banned."""

import pytest

from tests.audit.forgery import audited
from tests.table import table

BAN = "[house_rules]\nban_night_talk = true"


def matters(game):
    return [(item.kind, item.detail) for item in game.game.inbox()]


def test_a_post_by_the_dead_is_shown_to_the_gm_until_it_is_seen(tmp_path):
    game = table("Ann queen, Ben doctor")
    game.night("Ann: kill Ben")
    game.post("Ben", "It was Ann!")
    game.post("Uma", "Good morning.")
    assert [(item.kind, item.message.text) for item in game.game.inbox()] == [("dead-posted", "It was Ann!")]
    game.game.clear_inbox()
    assert matters(game) == []
    assert audited(tmp_path, game.game.lines()).doubts == []


def test_no_one_is_blamed_for_a_post_before_their_death_was_announced():
    game = table("Ann queen, Ben doctor")
    game.pm("Ann", "kill Ben")
    game.close()
    early = game.message("thread", "Ben", "Is it morning yet?")
    game.clock.wait(minutes=5)
    game.send()
    game.game.feed([early])
    assert matters(game) == []


def test_a_death_that_is_undone_takes_its_alerts_with_it():
    game = table("Ann queen, Ben doctor")
    game.night("Ann: kill Ben")
    game.post("Ben", "Bah.")
    game.game.void(game.game.entry("inbox", "1"), anyway=True)
    assert matters(game) == []


@pytest.mark.parametrize(("more", "reported"), [("", []), (BAN, ["Uma", "Zoe"])])
def test_night_talk_is_reported_only_where_it_is_banned(more, reported):
    game = table("Ann queen, Ben doctor", more=more)
    for author in ("Uma", "Quill", "Zoe"):
        game.post(author, "Sleep well.")
    game.night("Ben: protect Uma")
    game.post("Vic", "Good morning.")
    assert matters(game) == [("posted-at-night", name) for name in reported]
    assert ("Do not post until the morning" in game.opening_letters["thread"]) == bool(reported)
    assert ("No one may post in this thread at night" in game.opening_letters["opening"]) == bool(reported)


def test_a_post_that_is_pasted_late_is_judged_by_its_own_time():
    game = table("Ann queen, Ben doctor", "day", BAN)
    by_day = game.message("thread", "Uma", "Good night, all.")
    game.day()
    by_night = game.message("thread", "Vic", "I cannot sleep.")
    game.night()
    game.game.feed([by_day, by_night])
    assert matters(game) == [("posted-at-night", "Vic")]
