from datetime import timedelta

import pytest

from referee.app import RefereeError
from referee.game import acts
from tests.table import table

LEASE = timedelta(minutes=2)


def test_a_letter_carries_its_reference_and_only_a_public_one_a_fingerprint():
    game = table("Ann queen")
    game.game.write("thread", "Hear ye")
    game.game.write(0, "Psst")
    public, private = game.game.outbox()
    assert f"ref {public.reference} · log " in public.text
    assert private.text == f"Psst\n\n[i]ref {private.reference}[/i]"


def test_an_unsent_report_can_be_edited_and_a_sent_one_cannot():
    game = table("Ann queen")
    report = game.close().queued[0]
    game.game.edit(report.number, f"My own [b]story[/b]\n\n{report.queued.footer}\n")
    assert game.game.outbox()[0].text == f"My own [b]story[/b]\n\n{report.queued.footer}"
    game.send()
    assert game.game.view().phase.deadline
    with pytest.raises(RefereeError, match="is sent"):
        game.game.edit(report.number, "Too late")


def test_the_post_that_starts_a_clock_cannot_be_dropped():
    game = table("Ann queen")
    with pytest.raises(RefereeError, match="starts its clock"):
        game.game.drop(game.close().queued[0].number)


def test_marking_a_letter_twice_changes_nothing():
    game = table("Ann queen")
    before = list(game.game.lines())
    game.clock.wait(hours=3)
    game.game.mark_sent(1, 2)
    assert list(game.game.lines()) == before


def test_a_letter_in_doubt_holds_up_its_reader_and_no_one_else():
    game = table("Ann queen")
    for seat, text in ((0, "first"), (0, "second"), (1, "other")):
        game.game.write(seat, text)
    first = game.game.claim("one sender", LEASE)
    other = game.game.claim("another", LEASE)
    game.game.mark_sent(other.reference)
    game.clock.wait(minutes=3)
    assert (first.body, other.body, game.game.claim("another", LEASE)) == ("first", "other", None)
    assert game.game.outbox()[0].standing(game.clock.now) == "in-doubt"
    game.game.release(first.reference)
    assert game.game.claim("another", LEASE).body == "first"


def test_an_unsent_notice_follows_the_seat_to_its_replacement():
    game = table("Ann queen")
    game.game.write(0, "For the queen")
    game.game.act(acts.GmReplacedPlayer(0, "Zoe"))
    letters = game.send()
    assert "Ann" not in letters
    assert letters["Zoe"].count("For the queen") == 1


def test_the_opening_post_is_kept_current_and_queued_only_when_it_changes():
    game = table("Ann queen")
    opening = game.night("Ann: kill Uma").letters["opening"]
    assert "Uma: Background Pony, drained on Night 1" in opening
    assert "[b]Now:[/b] Day 1" in opening
    game.vote("Ann", "Vic")
    assert game.game.outbox() == []
