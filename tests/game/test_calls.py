import pytest

from referee.app import Message
from tests.table import events_of, table


@pytest.mark.parametrize(
    ("author", "text", "matters"),
    [
        ("Ann", "[b]@Mod[/b]: is the deadline right?", ["calls-the-gm"]),
        ("Onlooker", "@mod can I replace in?", ["calls-the-gm"]),
        ("Ann", "Sorry all, requesting replacement.", ["wants-replacing"]),
        ("Ann", "V/LA until Monday", ["declares-absence"]),
        ("Ann", "[quote]@mod help[/quote] mail me at ann@mod.example", []),
        ("Ann", "@mod can we get a vote count", []),
    ],
)
def test_what_needs_a_human_reaches_the_inbox(author, text, matters):
    game = table("Ann queen", first="day")
    game.post(author, text)
    assert [matter.kind for matter in game.game.inbox()] == matters


@pytest.mark.parametrize("text", ["/count", "@mod vote count please", "Lost track. /votecount"])
def test_a_player_can_ask_for_a_count(text):
    assert "count_requested" in [event.topic for event in events_of(table("Ann queen", first="day").post("Ann", text))]


@pytest.mark.parametrize(
    ("text", "removed"),
    [
        ("We should kill Uma", []),
        ("[b]Great idea![/b]", []),
        ("Fine. [b]Kill: Uma[/b]", ["Uma"]),
        ("ok\n/kill Uma", ["Uma"]),
    ],
)
def test_in_a_teams_chat_only_a_marked_order_counts(text, removed):
    game = table("Ann queen, Ben drone")
    game.game.feed([Message("chat", "Ben", text)])
    night = game.night()
    assert (night.removed, "not taken" in night.letters.get("Ben", "")) == (removed, False)
