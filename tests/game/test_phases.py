from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from referee.app import RefereeError
from referee.game import acts
from referee.game.schedule import Length
from tests.table import START, Table, refusals, table

SIGNUPS = 'ruleset = "changeling-mafia"\ngm = "Quill"\nroles = ["queen", "doctor"]'


def test_v12_the_clock_starts_when_the_opening_post_has_gone_out():
    game = table("Ann queen")
    game.close()
    game.clock.wait(hours=7)
    assert game.game.view().phase.deadline is None
    letters = game.send()
    assert game.game.view().phase.deadline == game.clock.now + timedelta(hours=48)
    assert "A note on the deadline" in letters["thread"]


def test_v12_a_report_posted_promptly_needs_no_correction():
    game = table("Ann queen")
    game.close()
    game.clock.wait(minutes=10)
    assert "A note on the deadline" not in game.send()["thread"]


def test_v12_lengths_can_differ_from_day_to_day():
    game = table("Ann queen", first="day", more='[phases]\nday = ["72h", "36h"]\n[house_rules]\nstalemate_cycles = 0')
    lengths = []
    for _ in range(3):
        lengths.append(game.game.view().phase.deadline - game.clock.now)
        game.night()
    assert lengths == [timedelta(hours=hours) for hours in (72, 36, 36)]


def test_v12_the_first_phase_can_wait_for_confirmations():
    game = table("Ann queen", more="confirmations = 2")
    game.pm("Ann", "Got it, confirming!")
    game.pm("Ann", "confirm")
    game.post("Vic", "Do I have to confirm? Confirm here, or by PM?")
    assert refusals(game.pm("Ann", "kill Uma")) == ["not-night"]
    game.post("Uma", "Hello all\n/confirm")
    assert game.phase == "night 1"


def test_the_gm_can_stop_waiting_for_confirmations():
    game = table("Ann queen", more="confirmations = 6")
    game.game.close()
    assert game.phase == "night 1"


@pytest.mark.parametrize(
    ("text", "start", "deadline"),
    [
        ("21:00", "2027-03-27 21:05", "2027-03-28 20:00"),  # the clocks go forward
        ("21:00", "2027-10-30 20:05", "2027-10-31 21:00"),  # and back
        ("21:00 after 36h", "2027-01-01 10:00", "2027-01-03 21:00"),
        ("01:30", "2027-03-27 12:00", "2027-03-28 01:30"),  # a time that the day skips
        ("1d 12h", "2027-03-27 12:00:20", "2027-03-29 00:01"),
    ],
)
def test_a_local_deadline_stays_local_across_a_clock_change(text, start, deadline):
    start, deadline = (datetime.fromisoformat(each).replace(tzinfo=UTC) for each in (start, deadline))
    assert Length.parse(text).deadline(start, ZoneInfo("Europe/London")) == deadline


def test_players_sign_up_and_withdraw_in_the_thread_and_the_opening_post_follows():
    game = Table(SIGNUPS, start=False)
    posts = {
        "Ann": "/in",
        "Ben": "[b]In![/b]",
        "Cat": "[quote]/in[/quote] not me",
        "Dan": "/in",
        "Quill": "Post /in to join",
    }
    for author, text in (*posts.items(), ("dan", "sorry, /out"), ("Ann", "/in")):
        game.post(author, text)
    game.game.act(acts.GmSignedUp("Eve"))
    [opening] = game.game.outbox()
    assert "[*]Ann\n[*]Ben\n[*]Eve\n" in opening.body
    game.game.start()
    assert game.living == ["Ann", "Ben", "Eve"]
    game.post("Fay", "/in")
    assert [matter.kind for matter in game.game.inbox()] == ["sign-ups-closed"]


def test_sign_up_posts_are_part_of_the_draw():
    queens = set()
    for word in "abcdefgh":
        game = Table(SIGNUPS, start=False)
        for name in ("Ann", "Ben", "Cat"):
            game.post(name, f"/in {word}")
        game.game.start()
        queens |= {name for name in game.living if game.card(name).role == "queen"}
    assert len(queens) > 1
    assert {record.event.on_gms_word for record in game.log if record.topic == "lot_drawn"} == {False}


def test_a_game_does_not_start_with_more_roles_than_players():
    game = Table(SIGNUPS, start=False)
    game.post("Ann", "/in")
    with pytest.raises(RefereeError, match="2 roles, and only 1"):
        game.game.start()
    assert game.phase == "signups 1"


def test_an_act_can_be_dated_but_not_into_a_closed_phase():
    game = table("Ann queen")
    game.night()
    with pytest.raises(RefereeError, match="before the open phase"):
        game.game.at(START).act(acts.GmSetNote("too early"))


def test_a_replacements_name_can_be_mended_in_the_same_phase():
    game = table("Ann queen", first="day")
    game.clock.wait(hours=1)
    game.game.act(acts.GmReplacedPlayer(0, "Zoee"))
    game.vote("Zoe", "Uma")
    game.game.act(acts.GmRenamedPlayer(0, "Zoe"))
    assert (game.wagons, game.game.view().seats[0].replaced) == ({"Uma": ["Zoe"]}, ("Ann",))
