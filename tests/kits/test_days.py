from datetime import timedelta

import pytest
from msgspec.structs import replace

from referee.app import RefereeError
from referee.game import acts
from referee.kits.hidden_role.acts import GmRemovedPlayer
from tests.table import START, only, refusals

CAST = "Ann queen, Ben doctor, Cat mayor, Dan detective, Eve show-mare, Fay taxi-driver"


def day(house="", **options):
    return only(CAST, first="day", more=house and f"[house_rules]\n{house}", **options)


def votes(game, *pairs):
    for pair in pairs:
        game.vote(*pair.split(">"))


def test_v1_half_is_not_a_majority():
    assert day().day("Ben: vote Ann", "Cat: vote Ann", "Dan: vote Ann").removed == []


def test_v1_the_post_that_makes_a_majority_ends_the_day_however_late_it_is_read():
    game = day()
    posts = [game.message("thread", name, "[b]Vote: Fay[/b]") for name in ("Ann", "Ben", "Cat", "Dan")]
    game.game.feed([*posts, game.message("thread", "Dan", "[b]Unvote[/b]")])
    assert game.game.view().phase.deadline == posts[-1].time
    assert refusals(game.game.close()) == ["not-day"]
    assert "Fay" not in game.living


def test_v1_a_majority_for_no_lynch_ends_the_day():
    game = day()
    votes(game, "Ann>No lynch", "Ben>no lynch", "Cat>No Lynch", "Dan>no lynch")
    game.game.close()
    assert (game.phase, len(game.living)) == ("night 1", 6)


def test_v1_a_day_can_be_made_to_run_to_its_deadline():
    game = day('majority = false\nat_deadline = "plurality"')
    votes(game, "Ann>Fay", "Ben>Fay", "Cat>Fay", "Dan>Fay", "Ann>Eve", "Ben>Eve", "Cat>Eve")
    assert game.day().removed == ["Eve"]


@pytest.mark.parametrize(
    ("house", "removed"),
    [("", []), ('at_deadline = "plurality"', []), ('at_deadline = "plurality"\ntie = "first"', ["Eve"])],
)
def test_v2_a_tie_at_the_deadline(house, removed):
    assert day(house).day("Ann: vote Fay", "Ben: vote Eve", "Cat: vote Eve", "Dan: vote Fay").removed == removed


def test_v2_a_tie_by_lot_is_recorded_and_can_go_either_way():
    games = [day('at_deadline = "plurality"\ntie = "random"', secret=secret) for secret in "abcdefgh"]
    assert {game.day("Ann: vote Fay", "Ben: vote Eve").removed[0] for game in games} == {"Eve", "Fay"}
    assert "tie/day-1" in [record.event.cause for record in games[0].log if record.topic == "lot_drawn"]


@pytest.mark.parametrize(("late", "removed"), [(0, True), (1, False)])
def test_v3_a_post_at_the_deadline_counts_and_a_later_one_does_not(late, removed):
    game = day('at_deadline = "plurality"')
    deadline = game.game.view().phase.deadline
    game.clock.now = deadline + timedelta(days=3)
    game.game.feed(
        [replace(game.message("thread", "Ann", "[b]Vote: Fay[/b]"), time=deadline + timedelta(seconds=late))]
    )
    game.game.close()
    assert ("Fay" not in game.living) == removed


def test_v3_a_phase_waits_until_both_the_thread_and_the_inbox_are_read_past_its_deadline():
    game = day()
    game.clock.wait(days=3)
    game.game.feed([game.message("inbox", "Ann", "kill Ben")], polled={"thread": game.clock.now})
    assert game.phase == "day 1"
    game.clock.wait(minutes=1)
    game.game.feed(polled={"thread": game.clock.now, "inbox": game.clock.now})
    assert game.phase == "night 1"
    assert game.card("Ann").order.targets == (1,)


def test_v3_late_messages_fed_by_hand_do_not_show_that_all_the_earlier_ones_are_in():
    game = day()
    game.clock.wait(days=3)
    game.post("Ben", "Is it night yet?")
    game.pm("Ann", "kill Ben")
    assert game.phase == "day 1"


@pytest.mark.parametrize(
    ("text", "wagons"),
    [
        ("[b]Vote: Ann[/b]", {"Ann": ["Ben"]}),
        ("/vote Ann", {"Ann": ["Ben"]}),
        ("[b]Vote: myself[/b]", {"Ben": ["Ben"]}),
        ("[b]Vote: Ann[/b] or rather [b]Vote: Cat[/b]", {"Cat": ["Ben"]}),
        ("[quote][b]Vote: Ann[/b][/quote]", {}),
        ("[s][b]Vote: Ann[/b][/s]", {}),
        ("[b]I will not vote Ann[/b]", {}),
    ],
)
def test_v4_what_casts_a_vote_in_a_live_game(text, wagons):
    game = day()
    game.post("Ben", text)
    assert game.wagons == wagons


def test_v5_an_unclear_vote_is_listed_and_the_gm_can_rule_on_it_and_keep_an_alias():
    game = day()
    votes(game, "Ben>Her Majesty", "Cat>Ann")
    assert 'Ben wrote "Her Majesty"' in game.game.count()
    assert "not clear enough" in game.game.outbox()[0].body
    [matter] = game.game.inbox()
    game.game.rule(matter.entry, "vote Ann", acts.GmSetAlias(0, "Her Majesty"))
    game.vote("Dan", "her majesty")
    assert game.wagons == {"Ann": ["Ben", "Cat", "Dan"]}
    assert game.game.inbox() == game.game.outbox() == []


def test_v6_only_the_living_vote_and_only_for_the_living():
    game = only(CAST)
    game.night("Ann: kill Fay")
    game.vote("Ben", "Ann")
    assert refusals(game.vote("Fay", "Ann")) == ["you-are-out"]
    assert refusals(game.vote("Ben", "Fay")) == ["vote-for-removed"]
    game.vote("Passer-by", "Ann")
    assert game.wagons == {"Ann": ["Ben"]}
    assert [matter.kind for matter in game.game.inbox()] == ["dead-posted", "stranger-voted"]


def test_v6_when_a_player_leaves_votes_lapse_and_the_majority_is_worked_out_again():
    game = day()
    votes(game, "Ben>Eve", "Cat>Eve", "Dan>Eve", "Fay>Ann", "Ann>Fay")
    game.game.act(GmRemovedPlayer(game.seat("Fay")))
    assert game.wagons == {"Eve": ["Ben", "Cat", "Dan"]}
    assert game.game.view().board.majority == game.seat("Eve")


@pytest.mark.parametrize(
    ("change", "matters"),
    [
        ({"text": "[b]Vote: Cat[/b]"}, ["edited"]),
        ({"deleted": True}, ["deleted"]),
        ({"text": "[s][b]Vote: Ann[/b][/s]"}, []),
        ({"text": "<b>Vote: Ann</b>", "markup": "html"}, []),
    ],
)
def test_v7_the_first_text_counts_and_the_gm_sees_a_change_but_not_a_strike_out(change, matters):
    game = day()
    post = game.message("thread", "Ben", "[b]Vote: Ann[/b]")
    for message in (post, replace(post, **change), replace(post, **change), post):
        game.game.feed([message])
    assert game.wagons == {"Ann": ["Ben"]}
    assert [matter.kind for matter in game.game.inbox()] == matters


def test_v8_a_replacement_takes_the_seat_whole_with_every_earlier_notice():
    game = only(CAST)
    game.night("Dan: follow Ann", "Ann: kill Fay", "Dan: will: remember me")
    votes(game, "Dan>Ann", "Ben>Dan")
    game.game.act(acts.GmReplacedPlayer(game.seat("Dan"), "Zoe"))
    letters = game.send()
    assert all(text in letters["Zoe"] for text in ("Zoe, your role is: Detective", "They visited Fay", "remember me"))
    assert "Zoe (replaced Dan)" in letters["opening"]
    votes(game, "Cat>Dan", "Dan>Eve")
    assert game.wagons == {"Zoe": ["Ben", "Cat"], "Ann": ["Zoe"]}


def test_v8_a_player_cannot_replace_into_a_second_seat():
    game = day()
    with pytest.raises(RefereeError, match="already names the seat"):
        game.game.act(acts.GmReplacedPlayer(0, "ben"))


def test_v8_a_renamed_account_stays_the_same_player_even_for_posts_already_read():
    game = day()
    game.vote("Benjamin", "Ann")
    game.game.act(acts.GmRenamedPlayer(game.seat("Ben"), "Benjamin"))
    assert game.wagons == {"Ann": ["Benjamin"]}


def test_v9_a_count_keeps_the_order_of_votes_and_links_each():
    game = only(CAST, first="day", more='post_link = "https://forum.example/p/{id}"')
    votes(game, "Dan>Ann", "Ben>Ann", "Dan>Ann")
    count = game.game.count()
    assert "(2): Dan ([url=https://forum.example/p/1]#1[/url]), Ben ([url=https://forum.example/p/2]#2[/url])" in count
    assert "Not voting (4): Ann, Cat, Eve and Fay" in count
    assert "it takes [b]4[/b] votes" in count
    assert "Wed 3 Mar 2027, 20:00 UTC" in count


def test_v9_a_count_as_of_a_post_has_the_roster_of_that_moment():
    game = day()
    game.vote("Dan", "Ann")
    then = game.game.count()
    game.game.act(acts.GmReplacedPlayer(game.seat("Dan"), "Zoe"), GmRemovedPlayer(game.seat("Fay")))
    game.vote("Zoe", "Ben")
    assert game.game.count(game.game.entry("thread", "1")) == then != game.game.count()


def test_v10_the_silent_are_prodded_once_and_then_reported():
    game = day('prod_after = "10h"')
    game.game.act(acts.GmNotedAbsence(game.seat("Eve"), START + timedelta(hours=30)))
    for hours, prodded, reported in ((9, [], []), (2, ["Fay"], []), (2, [], []), (9, [], ["Fay"])):
        game.clock.wait(hours=hours)
        game.game.feed([game.message("thread", name, "Still here") for name in ("Ann", "Ben", "Cat", "Dan")])
        assert list(game.send()) == prodded
        assert [matter.detail for matter in game.game.inbox()] == reported


def test_v10_nights_do_not_count_as_silence():
    game = day('prod_after = "50h"')
    game.night()
    game.clock.wait(hours=1)
    assert game.game.prod().queued == []
    game.clock.wait(hours=1)
    assert len(game.game.prod().queued) == 6


def test_v10_counts_show_absences_and_seats_that_need_filling():
    game = day()
    game.game.act(
        acts.GmNotedAbsence(1, START + timedelta(hours=5)), acts.GmSoughtReplacement(2), acts.GmSetNote("Be kind.")
    )
    assert all(text in game.game.count() for text in ("Ben is away until", "replacement for Cat", "Be kind."))
    game.clock.wait(hours=6)
    assert "away" not in game.game.count()


def test_v11_a_night_runs_its_length_with_every_order_in():
    game = only("Ann queen, Ben doctor, Cat mayor")
    for sender in ("Ann", "Ben", "Cat"):
        game.pm(sender, "pass")
    assert game.game.view("gm").board.awaited == ()
    with pytest.raises(RefereeError, match="Night 1 runs until"):
        game.game.close()


def test_v10_no_one_is_prodded_in_a_day_that_is_over():
    game = day()
    game.clock.wait(hours=49)
    assert game.post("Ben", "Did I miss it?").queued == []


def test_v12_a_majority_before_the_day_was_announced_is_shown_to_the_gm():
    game = only(CAST)
    game.close()
    votes(game, "Ann>Fay", "Ben>Fay", "Cat>Fay", "Dan>Fay")
    assert [matter.kind for matter in game.game.inbox()] == ["early-majority"]
