"""Many games on one forum."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from referee.game.acts import GmReplacedPlayer
from referee.service.forum_account import ForumAccount

PATIENCE = 600  # seconds; it only ends a test that has already failed


def test_in_a_crowd_the_report_goes_first_then_the_unlock_and_then_the_rest(stage):
    game = stage.open()
    stage.vote("Gus", "Cat", "Dan", "Eve", "Fay")
    stage.board.skew += timedelta(minutes=2)
    before = stage.board.inbox("Gus")
    wake = stage.runners["game"].round(threading.Event(), crowded=True)
    assert len(stage.posted("The end of Day 1")) == 1
    assert (stage.board.inbox("Gus"), stage.locked) == (before, True)
    assert wake <= stage.board.now()

    stage.board.requests.clear()
    wake = stage.runners["game"].round(threading.Event(), crowded=True)
    assert (len(stage.board.requests), stage.locked) == (1, False)
    assert wake <= stage.board.now()

    stage.runners["game"].round(threading.Event(), crowded=True)
    assert len(stage.board.inbox("Gus")) > len(before)
    assert (len(stage.posted("The end of Day 1")), game.outbox(), stage.locked) == (1, [], False)


def test_a_thread_that_cannot_be_unlocked_holds_up_no_letter_in_a_crowd(stage):
    game = stage.open()
    stage.vote("Gus", "Cat", "Dan", "Eve", "Fay")
    stage.board.skew += timedelta(minutes=2)
    stage.runners["game"].round(threading.Event(), crowded=True)
    stage.board.tick = timedelta()
    stage.board.fail("500")
    stage.runners["game"].round(threading.Event(), crowded=True)
    assert (game.outbox(), stage.locked) == ([], True)


def test_at_the_deadline_the_thread_is_locked_and_is_not_read_until_that_can_close_the_phase(stage):
    game = stage.open()
    deadline = game.view().phase.deadline
    stage.board.tick = timedelta()
    stage.board.skew += deadline - stage.board.now()
    stage.board.requests.clear()
    stage.runners["game"].round(threading.Event())
    assert (len(stage.board.requests), stage.locked) == (1, True)
    stage.round(seconds=2)
    assert (len(stage.posted("The end of Day 1")), stage.locked) == (1, False)


def test_a_round_sees_what_the_gm_did_while_the_forum_was_being_read(stage):
    game = stage.open()

    def replace_with_no_one(request):
        stage.board.before = lambda request: None
        game.act(GmReplacedPlayer(0, "Zoey"))

    stage.board.before = replace_with_no_one
    stage.round()
    stage.round()
    assert (stage.posted("Zoey"), game.view().seats[0].name) == ([], "Ann")


def test_games_with_a_connection_each_write_at_the_same_time(stage):
    with stage.board.connect() as spare:
        stage.sites["home"] = ForumAccount(stage.forum, timedelta(), [spare])
        for game in stage.open("one"), stage.open("two"):
            game.write("thread", "A word from the GM, to all of you.")
        both = threading.Barrier(2)

        def meet(request):
            if request.method == "POST":
                both.wait(PATIENCE)

        stage.board.before = meet
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda runner: runner.round(threading.Event()), stage.runners.values()))
    assert [len(stage.posted("A word from the GM", name)) for name in ("one", "two")] == [1, 1]


def test_only_a_game_that_needs_newer_mail_waits_for_a_reading_under_way(stage):
    stage.open()
    site = stage.sites["home"]
    known = site.mail(0, needed=stage.board.now())
    stage.board.skew += timedelta(minutes=1)
    stage.board.pm("Ann", "Tonight I will kill Gus")
    reading, finish = threading.Event(), threading.Event()

    def hold(request):
        reading.set()
        finish.wait(PATIENCE)

    stage.board.before = hold
    with ThreadPoolExecutor() as pool:
        first = pool.submit(site.mail, known.upto, known.before)
        reading.wait(PATIENCE)
        second = pool.submit(site.mail, known.upto, known.before)
        meanwhile = site.mail(known.upto, needed=known.before - timedelta(seconds=1))
        finish.set()
    assert meanwhile == ([], known.upto, known.before)
    assert [[post.text for post in each.result().posts] for each in (first, second)] == [
        ["Tonight I will kill Gus"]
    ] * 2


def test_a_game_at_its_deadline_reads_the_inbox_only_if_it_must(stage):
    stage.open()
    site = stage.sites["home"]
    known = site.mail(0, needed=stage.board.now())
    stage.board.skew += timedelta(minutes=1)
    assert site.mail(0, known.before - timedelta(seconds=1), hurried=True).before == known.before
    assert site.mail(0, known.before, hurried=True).before > known.before
