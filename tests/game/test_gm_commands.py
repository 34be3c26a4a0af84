"""The GM extends, pauses, resumes, replaces and counts from the thread or by PM."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.audit.forgery import audited
from tests.campaign import Campaign
from tests.table import table


@pytest.fixture
def game():
    return table("Ann queen, Ben doctor", "day")


def deadline(game):
    return game.game.view().phase.deadline


def answers(game):
    return " ".join(item.detail for item in game.game.inbox())


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("/extend 24h", 24),
        ("It has been quiet.\n[b]/Extend by 2 days[/b], please.", 48),
        ("/extend 12 because the forum was down", 12),
        ("/extend the deadline until 11pm", 3),
        ("/extend to 2027-03-05 21:00", 49),
        ("[quote=Ann]/pause[/quote]/extend 1h", 1),
        ("/extend 1h\n/extend 2h", 3),
        ("/extend 30d anyway", 720),
    ],
)
@pytest.mark.parametrize("channel", ["thread", "inbox"])
def test_the_gm_extends_a_deadline_once_however_often_it_is_read(game, channel, text, hours):
    before, message = deadline(game), game.message(channel, "Quill", text)
    game.game.feed([message])
    game.game.feed([message])
    assert (deadline(game) - before, answers(game)) == (timedelta(hours=hours), "")
    assert "The deadline has moved" in game.send()["thread"]


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Ann", "/extend 24h"),
        ("Zoe", "/pause"),
        ("Quill", "[quote=Ann]\n/extend 24h\n[/quote]No."),
        ("Quill", "> /extend 24h\nNo."),
        ("Quill", "[code]/pause[/code]"),
        ("Quill", "[s]/pause[/s]"),
        ("Quill", "If you all ask, I may /extend 24h."),
        ("Quill", "Vote like this:\n/vote Ann"),
        ("Quill", "Her will:\n/pause\n[i]ref 0123456789[/i]"),
    ],
)
def test_only_the_gms_own_words_are_commands(game, author, text):
    before = deadline(game)
    game.post(author, text)
    assert (deadline(game), game.game.outbox(), answers(game)) == (before, [], "")


def test_an_edit_gives_no_command(game):
    before, post = deadline(game), game.message("thread", "Quill", "Hello.")
    game.game.feed([post])
    game.game.feed([replace(post, text="/pause")])
    assert deadline(game) == before


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("/extend", "Write it like /extend 24h"),
        ("/extend a bit", "Write it like /extend 24h"),
        ("/extend until 2027-02-01 21:00", "That time has passed"),
        ("/extend 99999999999999d", "was not done"),
        ("/extend 30d", 'with "anyway" at the end'),
        ("/extned 24h", "The commands that a GM can give"),
        ("/resume", "The clock is not paused"),
        ("/replace Ann", "Write it like /replace Ann with Zoe"),
        ("/replace Ann with", "Write it like /replace Ann with Zoe"),
        ("/replace Nobody with Zoe", '"Nobody" is not a player'),
        ("/replace Ann with Ben", "already names the seat"),
        ("/replace Ann Quill", "is the GM"),
    ],
)
def test_a_command_that_cannot_be_done_is_answered_and_changes_nothing(game, text, why):
    before = game.game.view("gm")
    game.post("Quill", text)
    assert why in answers(game)
    assert (game.game.view("gm"), game.game.outbox()) == (before, [])


@pytest.mark.parametrize("words", ["Ann with Zoe Quinn", "Ann Zoe Quinn", "@ann -> @Zoe Quinn."])
def test_a_replacement_holds_from_the_command_on(game, words):
    command = game.message("thread", "Quill", f"/replace {words}")
    game.game.feed([command, game.message("thread", "Zoe Quinn", "[b]Vote: Ben[/b]")])
    assert (game.wagons, answers(game)) == ({"Ben": ["Zoe Quinn"]}, "")


def test_a_command_for_a_phase_that_has_closed_does_not_touch_the_next(game):
    late = game.message("thread", "Quill", "/extend 24h")
    game.day()
    before = deadline(game)
    game.game.feed([late])
    assert deadline(game) == before
    assert "before Night 1 was announced" in answers(game)


def test_a_count_never_runs_ahead_of_a_report(game):
    game.close()
    waiting = game.game.outbox()
    game.pm("Quill", "/count")
    assert (game.game.outbox(), "A report is waiting" in answers(game)) == (waiting, True)


def test_commands_are_logged_as_the_gms_acts_and_pass_the_audit(game, tmp_path):
    before = deadline(game)
    game.post("Quill", "/pause because the forum is slow")
    game.clock.wait(hours=5)
    game.pm("Quill", "/resume")
    game.vote("Ben", "Ann")
    game.post("Quill", "/replace Ben with Zoe\n/count")
    assert deadline(game) - before == timedelta(hours=5, minutes=1)
    assert "[b]Ann[/b] (1): Zoe" in game.send()["thread"]
    [paused] = [record.event for record in game.log if record.topic == "gm_paused_clock"]
    assert (paused.by, paused.why) == ("Quill", "the forum is slow, by post #1")
    game.game.void(game.game.entry("thread", "3"), anyway=True)
    assert (game.game.view().seats[1].name, deadline(game) - before) == ("Zoe", timedelta(hours=5, minutes=1))
    assert audited(tmp_path, game.game.lines()).doubts == []


def test_a_campaigns_own_commands_go_on_beside_them(tmp_path):
    game = Campaign("wasteland-d100")
    reply = game.gm("/replace Ann with Zoe\n/roll 1d6\n/pause\n/resume", dice=[4])
    assert "Zoe replaces Ann" in reply.text
    assert [item.detail.split('"')[1] for item in game.game.inbox()] == ["/pause", "/resume"]  # free play has no clock
    assert game.game.feed([game.message("thread", "Quill", "/resume lockpick")]).queued  # a character's, so refused
    assert len(game.game.inbox()) == 2
    game.audited(tmp_path)
