from datetime import timedelta

import pytest

from referee.app import RefereeError
from referee.app.undo import AlreadyLearned
from referee.game import acts
from tests.campaign import party
from tests.table import only, table


def test_voiding_an_order_brings_back_the_one_before_and_adds_to_the_log():
    game = table("Ann queen")
    game.pm("Ann", "kill Uma")
    game.pm("Ann", "kill Vic")
    before = list(game.game.lines())
    receipt = game.game.void(game.game.entry("inbox", "2"))
    assert list(game.game.lines())[: len(before)] == before
    assert ["kill Vic" in letter.body for letter in receipt.withdrawn] == [True]
    assert game.night().removed == ["Uma"]


def test_a_void_can_itself_be_undone():
    game = table("Ann queen")
    game.pm("Ann", "kill Uma")
    entry = game.game.entry("inbox", "1")
    game.game.void(entry)
    game.game.admit(entry)
    assert game.night().removed == ["Uma"]


def test_a_letter_with_no_subject_of_its_own_is_named_by_its_first_words():
    game = party()
    entry = game.post("Quill", "/xp Ember 5").fed[0].entry
    game.send()
    with pytest.raises(AlreadyLearned, match='"Ember earns 5 XP'):
        game.game.void(entry)


def test_the_gm_is_shown_what_players_have_learned_before_it_is_taken_back():
    game = table("Ann queen, Ben luna")
    game.night("Ann: kill Uma", "Ben: dreamwalk Ann")
    entry, before = game.game.entry("inbox", "1"), list(game.game.lines())
    with pytest.raises(AlreadyLearned, match=r"the end of Night 1\" \(thread\)"):
        game.game.void(entry)
    assert list(game.game.lines()) == before
    game.game.void(entry, anyway=True)
    letters = game.send()
    assert "Uma" in game.living
    assert letters["thread"].index("A correction") < letters["thread"].index("Nopony died")
    assert "Ben" not in letters  # nothing that Ben was told has changed


def test_a_second_undo_finds_the_letters_that_the_first_one_kept():
    game = table("Ann queen")
    game.pm("Uma", "lock")
    game.pm("Ann", "kill Vic")
    game.game.void(game.game.entry("inbox", "1"))
    assert [letter.to for letter in game.game.outbox()] == [0]
    game.game.void(game.game.entry("inbox", "2"))
    assert game.game.outbox() == []


def test_a_reopened_night_takes_a_missed_order_and_closes_again():
    game = table("Ann queen, Ben doctor")
    missed = game.message("inbox", "Ben", "protect Uma")
    game.pm("Ann", "kill Uma")
    game.close()
    game.game.reopen()
    game.game.feed([missed])
    assert game.phase == "night 1"
    assert game.night().removed == []


def test_a_phase_that_was_closed_early_gets_its_deadline_back():
    game = table("Ann queen")
    deadline = game.game.view().phase.deadline
    game.game.close(early=True)
    game.game.reopen()
    assert (game.phase, game.game.view().phase.deadline) == ("night 1", deadline)


def test_reopening_with_more_time_counts_what_had_been_late():
    game = table("Ann queen")
    game.night()
    game.pm("Ann", "kill Uma")
    game.game.reopen(until=game.clock.now + timedelta(hours=5), anyway=True)
    assert game.night().removed == ["Uma"]


def test_voiding_the_deciding_vote_brings_the_day_back():
    game = only("Ann queen, Ben doctor, Cat mayor", first="day")
    game.day("Ben: vote Ann", "Cat: vote Ann")
    game.game.void(game.game.entry("thread", "2"), anyway=True)
    assert (game.phase, game.winners, game.wagons) == ("day 1", None, {"Ann": ["Ben"]})


def test_an_undo_never_rerolls():
    game = table("Ann queen", first="day", more='[house_rules]\nat_deadline = "plurality"\ntie = "random"')
    first = game.day("Uma: vote Vic", "Vic: vote Wes", "Wes: vote Yul", "Yul: vote Uma").removed
    for _ in range(4):
        game.game.reopen(anyway=True)
        game.post("Ann", "One more post, to shift the log")
        assert game.day().removed == first


def test_no_undo_reaches_back_past_the_deal():
    game = table("Ann queen")
    start = next(record.position for record in game.log if isinstance(record.event, acts.GmStartedGame))
    with pytest.raises(RefereeError, match="never deals again"):
        game.game.void(start, anyway=True)
    with pytest.raises(RefereeError, match="none to reopen"):
        game.game.reopen(anyway=True)


def test_an_act_that_no_longer_fits_after_an_undo_is_reported():
    game = table("Ann queen")
    game.game.act(acts.GmPausedClock(), acts.GmResumedClock())
    game.game.void(next(record.position for record in game.log if isinstance(record.event, acts.GmPausedClock)))
    assert [(matter.kind, matter.detail) for matter in game.game.inbox()] == [("lapsed", "The clock is not paused.")]


def test_a_preview_gives_each_steps_rule_and_stores_nothing():
    game = table("Ann queen, Ben doctor")
    game.pm("Ann", "kill Uma")
    game.pm("Ben", "protect Uma")
    before = list(game.game.lines())
    preview = game.game.preview()
    assert ("attack_stopped", "C17") in [(record.topic, record.rule) for step in preview.steps for record in step]
    assert list(game.game.lines()) == before
    assert game.phase == "night 1"


def test_a_report_that_was_taken_back_starts_no_clock():
    game = table("Ann queen")
    game.night()
    game.game.reopen(anyway=True)
    game.clock.wait(hours=5)
    game.game.close()
    assert game.game.view().phase.deadline is None
    assert "A note on the deadline" not in game.send()["thread"]
    assert game.game.view().phase.deadline == game.clock.now + timedelta(hours=48)


def test_voiding_a_replacement_names_who_has_seen_the_role_and_corrects_no_one_else():
    game = table("Ann queen")
    entry = game.game.act(acts.GmReplacedPlayer(0, "Zoe")).steps[0][0].event.input
    game.send()
    with pytest.raises(AlreadyLearned, match=r"your role\" \(Zoe\)"):
        game.game.void(entry)
    game.game.void(entry, anyway=True)
    assert "Ann" not in game.send()


def test_undoing_anywhere_in_a_long_day_leaves_the_state_that_a_fresh_reading_gives():
    game = table("Ann queen", first="day", more="house_rules.majority = false")
    names = game.living
    votes = [(names[post % 5], names[post * post % 6]) for post in range(400)]
    game.game.feed([game.message("thread", voter, f"[b]Vote: {target}[/b]") for voter, target in votes])
    voided = []
    for post in (400, 399, 298, 128, 127, 2):
        game.game.void(game.game.entry("thread", str(post)))
        voided.append(post)
        assert game.game.read().state == game.referee.game().read().state
        for earlier in (1, 129, 300):
            wagons = game.game.view(as_of=game.game.entry("thread", str(earlier))).board.count.wagons
            standing = {names[vote.seat]: names[wagon.target] for wagon in wagons for vote in wagon.votes}
            assert standing == dict(vote for number, vote in enumerate(votes[:earlier], 1) if number not in voided)


def test_an_undo_does_not_send_the_gm_again_a_later_note_that_still_holds():
    game = party()
    game.whisper("Quill", "/npc Wolf: hp 9")
    wrong = game.pm("Quill", "/damage Wolf 1d4").fed[0].entry
    game.whisper("Quill", "/npc Bear: hp 20")
    queued = game.game.rule(wrong, "/damage Wolf 7", anyway=True).queued
    assert ("Wolf" in (told := " ".join(letter.body for letter in queued)), "Bear" in told) == (True, False)
