from datetime import timedelta

import pytest
from msgspec.structs import replace

from referee.app import Message, RefereeError
from tests.table import START, table


def vote(author, target, **more):
    return Message("thread", author, f"[b]Vote: {target}[/b]", **more)


def verdicts(receipt):
    return [fed.verdict for fed in receipt.fed]


@pytest.mark.parametrize("has", [("id", "time"), ("id",), ("time",), ()])
def test_feeding_the_same_paste_again_changes_nothing(has):
    game = table("Ann queen", first="day")
    game.clock.wait(hours=1)
    known = [{"id": str(n), "time": START + timedelta(minutes=1)} for n in range(3)]
    paste = [
        vote("Ann", target, **{key: each[key] for key in has})
        for target, each in zip(("Uma", "Vic", "Uma"), known, strict=True)
    ]
    assert verdicts(game.game.feed(paste)) == ["new"] * 3
    before = list(game.game.lines())
    assert verdicts(game.game.feed(paste)) == ["seen"] * 3
    assert list(game.game.lines()) == before
    assert game.wagons == {"Uma": ["Ann"]}


def test_a_repeat_of_an_earlier_text_needs_the_gms_word():
    game = table("Ann queen", first="day")
    fed = [verdicts(game.game.feed([vote("Ann", target)])) for target in ("Uma", "Vic", "Vic", "Uma")]
    assert fed == [["new"], ["new"], ["seen"], ["doubtful"]]
    game.game.feed([vote("Ann", "Uma")], again=True)
    assert game.wagons == {"Uma": ["Ann"]}


def test_a_file_that_keeps_growing_adds_only_its_new_lines():
    game = table("Ann doctor")
    lines = [Message("inbox", "Ann", "protect Uma"), Message("inbox", "Zed", "pass")]
    game.game.feed(lines)
    game.day()
    assert verdicts(game.game.feed([*lines, lines[0]])) == ["seen", "seen", "new"]


@pytest.mark.parametrize("timed", [True, False])
def test_pages_fed_in_any_order_are_decided_in_the_forums_order(timed):
    game = table("Ann queen", first="day")
    game.clock.wait(hours=1)
    for number, target in ((3, "Wes"), (1, "Uma"), (2, "Vic")):
        game.clock.wait(minutes=1)
        game.game.feed([vote("Ann", target, id=str(number), time=START + timedelta(minutes=5) if timed else None)])
    assert game.wagons == {"Wes": ["Ann"]}


def test_a_straggler_can_take_a_majority_back_before_the_day_is_closed():
    game = table("Ann queen", first="day")
    posts = [game.message("thread", name, text) for name, text in (("Uma", "/vote Ann"), ("Uma", "/unvote"))]
    posts += [game.message("thread", name, "/vote Ann") for name in ("Vic", "Wes", "Yul")]
    game.game.feed([posts[0], *posts[2:]])
    assert game.game.view().board.majority == 0
    game.game.feed([posts[1]])
    assert game.game.view().board.majority is None
    assert game.game.view().phase.deadline == START + timedelta(hours=48)


def test_after_a_straggler_a_players_last_letter_is_the_order_that_stands():
    game = table("Ann queen")
    first, second = game.message("inbox", "Ann", "kill Uma"), game.message("inbox", "Ann", "kill Vic")
    game.game.feed([second])
    game.send()
    game.game.feed([first])
    assert "kill Vic" in game.game.outbox()[-1].body
    assert "correction" not in game.send()["Ann"]


def test_a_straggler_for_a_closed_phase_waits_for_the_gm_but_mere_talk_does_not():
    game = table("Ann queen")
    late = [game.message("inbox", "Ann", "kill Uma"), game.message("thread", "Vic", "Good night!")]
    game.close()
    game.game.feed(late)
    [matter] = game.game.inbox()
    assert (matter.kind, len(game.living)) == ("held", 6)
    game.game.clear_inbox()
    game.game.admit(matter.entry)
    assert "Uma" not in game.living
    assert game.game.inbox() == []


def test_an_order_with_no_time_that_is_pasted_late_is_in_time():
    game = table("Ann queen")
    game.clock.wait(days=4)
    game.game.feed([Message("inbox", "Ann", "kill Uma")])
    assert game.night().removed == ["Uma"]


def test_a_polled_channel_holds_the_others_back():
    game = table("Ann queen", first="day")
    post = game.message("thread", "Ann", "/vote Uma")
    game.game.feed([post], polled={"thread": post.time + timedelta(minutes=1), "inbox": START})
    assert game.wagons == {}
    game.game.feed(polled={"inbox": post.time + timedelta(minutes=1)})
    assert game.wagons == {"Uma": ["Ann"]}


def test_a_post_with_a_mistyped_time_can_be_voided_and_fed_again():
    game = table("Ann queen", first="day")
    post = game.message("thread", "Ann", "/vote Uma")
    [wrong] = game.game.feed([replace(post, time=START.replace(year=2072))]).fed
    assert verdicts(game.game.feed([post])) == ["redated"]
    game.game.void(wrong.entry)
    assert verdicts(game.game.feed([post])) == ["new"]
    assert (game.wagons, game.game.outbox()) == ({"Uma": ["Ann"]}, [])


def test_a_post_that_comes_again_with_an_id_and_no_time_counts_and_is_shown_to_the_gm():
    game = table("Ann queen", first="day")
    [typed] = game.game.feed([vote("Ann", "Uma")]).fed
    game.game.feed([vote("Ann", "Uma", id="7")])
    assert [(matter.kind, matter.detail) for matter in game.game.inbox()] == [("twin", str(typed.entry))]


def test_a_post_that_was_typed_in_and_then_comes_with_its_id_is_shown_to_the_gm():
    game = table("Ann queen", first="day")
    page = [game.message("thread", "Ann", f"[b]Vote: {name}[/b]") for name in ("Uma", "Vic")]
    game.clock.wait(hours=1)
    [typed] = game.game.feed([vote("Ann", "Uma")]).fed
    game.game.feed(page)
    assert [(matter.kind, matter.detail) for matter in game.game.inbox()] == [("copy-time", str(typed.entry))]
    game.game.admit(game.game.inbox()[0].entry)
    assert (game.wagons, game.game.inbox()) == ({"Vic": ["Ann"]}, [])


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (Message("inbox", "Uma", "lock", id="1"), "id of an earlier message from Ann"),
        (Message("inbox", "Uma", "x" * 500_001), "over the limit"),
        (Message("inbox", " ", "lock"), "A name needs"),
        (Message("inbox", "Uma", "lock", time=START.replace(tzinfo=None)), "no time zone"),
    ],
)
def test_a_paste_with_a_bad_message_is_refused_whole(bad, error):
    game = table("Ann queen")
    game.pm("Ann", "kill Uma")
    before = list(game.game.lines())
    with pytest.raises(RefereeError, match=error):
        game.game.feed([Message("inbox", "Vic", "lock"), bad])
    assert list(game.game.lines()) == before


def test_a_look_alike_account_is_not_the_player():
    game = table("Ann queen")
    game.pm("Ann_", "kill Uma")
    assert (game.send(), game.card("Ann").order) == ({}, None)


def test_an_id_that_was_given_to_the_wrong_message_is_freed_by_voiding_it():
    game = table("Ann queen", first="day")
    [wrong] = game.game.feed([vote("Uma", "Ann", id="7")]).fed
    game.game.void(wrong.entry)
    game.game.feed([vote("Vic", "Ann", id="7")])
    assert game.wagons == {"Ann": ["Vic"]}
