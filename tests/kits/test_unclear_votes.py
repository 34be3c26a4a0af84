"""An unclear vote is put to its voter, and an unattended day waits for the answer if its result hangs on it."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from referee.app import RefereeError
from referee.game.outcomes import Outcome
from tests.table import events_of, only, refusals

CAST = "Ann cop, Ben townie, Cat townie, Marigold goon, Eve townie"
UNCLEAR = "Marzipan"


def day(more=""):
    return only(CAST, first="day", more=more, ruleset="classic")


def kinds(table):
    return [item.kind for item in table.game.inbox()]


def poll(table, *messages, **waited):
    """What the service does: it reads both channels up to now."""
    table.clock.wait(**waited or {"minutes": 1})
    messages = [table.message(*each) for each in messages]
    table.clock.wait(minutes=1)
    return table.game.feed(messages, polled=dict.fromkeys(("thread", "inbox"), table.clock.now))


def at_the_brink(more=""):
    """Marigold is one vote short at the deadline, and Cat's vote is unclear."""
    table = day(more)
    table.vote("Ann", "Marigold")
    table.vote("Ben", "Marigold")
    table.vote("Cat", UNCLEAR)
    table.send()
    table.clock.now = table.game.view().phase.deadline
    poll(table)
    return table


def test_the_voter_is_asked_at_once_and_offered_the_likeliest_name():
    table = day()
    table.vote("Ann", UNCLEAR)
    assert "Did you mean Marigold?" in table.send()["Ann"]
    assert kinds(table) == ["unclear-vote"]


@pytest.mark.parametrize(
    ("channel", "answer", "wagons"),
    [
        ("inbox", "yes", {"Marigold": ["Ann"]}),
        ("inbox", "Yes please, sorry. Autocorrect got me!", {"Marigold": ["Ann"]}),
        ("inbox", "[quote]Did you mean Marigold?[/quote]no, Eve", {"Eve": ["Ann"]}),
        ("inbox", "yes marigold obviously", {"Marigold": ["Ann"]}),
        ("inbox", "Vote: Eve", {"Eve": ["Ann"]}),
        ("inbox", "no lynch", {"no-lynch": ["Ann"]}),
        ("inbox", "unvote", {}),
        ("thread", "Yes", {"Marigold": ["Ann"]}),
        ("thread", "Oops, I meant Eve", {"Eve": ["Ann"]}),
    ],
)
def test_the_answer_is_taken_and_the_thread_is_told(channel, answer, wagons):
    table = day()
    table.vote("Ann", "Ben")
    table.vote("Ann", UNCLEAR)
    table.game.feed([table.message(channel, "Ann", answer)])
    assert table.wagons == wagons
    assert "now counts" in table.send()["thread"]
    assert not table.game.view().board.count.unclear
    assert kinds(table) == []


@pytest.mark.parametrize(
    ("channel", "texts"),
    [
        ("thread", ["Sorry, Eve"]),
        ("thread", ["[quote=Ben]Are you town?[/quote]Yes"]),
        ("thread", ["Back soon.", "yes"]),
        ("inbox", ["not Eve"]),
        ("inbox", ["yes, or Eve"]),
        ("inbox", ["Eve?"]),
    ],
)
def test_talk_is_no_answer(channel, texts):
    table = day()
    table.vote("Ann", UNCLEAR)
    table.game.feed([table.message(channel, "Ann", text) for text in texts])
    assert table.wagons == {}


def test_no_one_can_vote_in_private_without_having_been_asked():
    table = day()
    table.vote("Ann", UNCLEAR)
    table.pm("Ben", "Vote: Eve")
    assert table.wagons == {}


def test_no_leads_to_the_question_who_and_then_leaves_the_earlier_vote_standing():
    table = day()
    table.vote("Ann", "Ben")
    table.vote("Ann", UNCLEAR)
    table.send()
    table.pm("Ann", "no")
    assert "Whom did you mean?" in table.send()["Ann"]
    table.pm("Ann", "no")
    assert (table.wagons, table.game.view().board.count.unclear) == ({"Ben": ["Ann"]}, ())


def test_a_nickname_counts_for_whoever_explained_it_and_for_all_once_two_agree():
    table = day()
    table.vote("Ann", "moosey")
    table.pm("Ann", "Eve")
    table.post("Ann", "[b]Unvote[/b]")
    table.vote("Ann", "Moosey")
    table.vote("Ben", "moosey")
    assert table.wagons == {"Eve": ["Ann"]}
    assert "Did you mean Eve?" in table.send()["Ben"]
    table.pm("Ben", "yes")
    table.vote("Cat", "moosey")
    assert table.wagons == {"Eve": ["Ann", "Ben", "Cat"]}


def test_speaking_of_ones_standing_vote_raises_no_question():
    table = day()
    table.vote("Ann", "Ben")
    table.post("Ann", "I am voting Ben because he lied.")
    assert kinds(table) == []


def test_a_game_files_words_cast_votes():
    table = day('[words]\nvote = ["[X]"]')
    table.post("Ann", "[X] Ben")
    assert table.wagons == {"Ben": ["Ann"]}


def test_a_hidden_vote_reaches_no_public_event():
    table = day()
    table.post("Ann", "[hide][b]Vote: swordfish[/b][/hide]")
    table.post("Ben", "[hide][b]Vote: swordfish[/b]")
    assert "swordfish" not in repr([record.event for record in table.log if isinstance(record.event, Outcome)])
    assert kinds(table) == ["unclear-vote"]


def test_a_paste_that_lost_its_bold_goes_to_the_gm_and_makes_no_false_majority():
    table = day()
    table.vote("Ann", "Eve")
    table.vote("Ben", "Eve")
    pasted = replace(table.message("thread", "Ben", "Fair enough. I believe you now Unvote"), markup="text")
    assert refusals(table.game.feed([pasted])) == []
    table.vote("Cat", "Eve")
    assert table.game.view().board.majority is None
    assert table.send() == {}
    assert kinds(table) == ["lost-bold", "majority-in-doubt"]
    table.game.void(table.game.inbox()[0].entry)
    assert table.names([table.game.view().board.majority]) == ["Eve"]


def test_an_unattended_day_waits_for_the_voter_and_for_no_one_else():
    table = at_the_brink()
    assert table.phase == "day 1"
    assert "hangs on an unclear vote" in table.send()["thread"]
    assert refusals(poll(table, ("thread", "Eve", "[b]Vote: Marigold[/b]"))) == ["not-day"]
    poll(table, ("inbox", "Cat", "yes"))
    assert "Marigold" not in table.living
    assert "overtime" not in kinds(table)


def test_the_gms_ruling_ends_the_wait():
    table = at_the_brink()
    table.game.rule(table.game.inbox()[0].entry, "vote Marigold", anyway=True)
    poll(table)
    assert "Marigold" not in table.living


def test_no_one_can_stall_the_day_past_the_games_wait():
    table = at_the_brink('[house_rules]\nunclear_wait = "2h"')
    poll(table, ("thread", "Cat", "[b]Vote: zzz[/b]"), minutes=100)
    assert table.phase == "day 1"
    poll(table, minutes=20)
    assert (table.phase, len(table.living)) == ("night 1", 5)


def test_a_game_may_choose_not_to_wait():
    assert at_the_brink('[house_rules]\nunclear_wait = "off"').phase == "night 1"
    with pytest.raises(RefereeError, match="unclear_wait"):
        day('[house_rules]\nunclear_wait = "soon"')


def test_a_day_does_not_wait_for_a_vote_that_could_change_nothing():
    table = day()
    table.vote("Cat", UNCLEAR)
    poll(table, days=3)
    assert table.phase == "night 1"


def test_the_gms_own_word_closes_the_day_at_once():
    table = day()
    for voter, target in (("Ann", "Eve"), ("Ben", "Eve"), ("Cat", UNCLEAR)):
        table.vote(voter, target)
    table.close()
    assert table.phase == "night 1"


def test_the_day_goes_on_if_the_answer_undoes_its_majority():
    table = day()
    deadline = table.game.view().phase.deadline
    for voter, target in (("Ann", "Eve"), ("Ann", UNCLEAR), ("Ben", "Eve"), ("Cat", "Eve")):
        table.vote(voter, target)
    poll(table)
    assert table.game.view().phase.deadline - table.clock.now < timedelta(hours=6)
    receipt = poll(table, ("inbox", "Ann", "yes"))
    assert "majority_lapsed" in [event.topic for event in events_of(receipt)]
    assert (table.phase, table.game.view().phase.deadline) == ("day 1", deadline)
    poll(table, ("thread", "Marigold", "[b]Vote: Eve[/b]"))
    assert "Eve" not in table.living


def test_a_question_after_the_answer_reaches_the_gm():
    table = day()
    table.vote("Ann", UNCLEAR)
    table.send()
    table.pm("Ann", "Yes please. Could I have a new link?")
    assert table.wagons == {"Marigold": ["Ann"]}
    assert kinds(table) == ["question-with-order"]
    assert "passed your question" in table.send()["Ann"]


def test_a_reply_that_is_no_answer_is_told_that_the_vote_has_still_not_counted():
    table = day()
    table.vote("Ann", UNCLEAR)
    table.send()
    table.pm("Ann", "well who do you think I meant")
    assert "still not counted" in table.send()["Ann"]


def test_a_voter_who_is_refused_is_told_which_vote_stands():
    table = day()
    table.vote("Ann", "Ben")
    table.vote("Ann", UNCLEAR)
    table.vote("Cat", UNCLEAR)
    sent = table.send()
    assert "Your earlier vote, for [b]Ben[/b], still stands." in sent["Ann"]
    assert "earlier vote" not in sent["Cat"]
