"""Games run through an account with no moderator's rights, under each forum's usual limits."""

import threading
from datetime import timedelta
from itertools import pairwise

import pytest

from referee.game.acts import GmSetNote
from tests.forums.standins.server import Response

NO_LOCK = "lock = false"
TOWN = ("Cat", "Dan", "Eve", "Fay", "Gus")
FLOOD = {"discourse": 5, "xenforo": 30, "phpbb": 15}
EACH = pytest.mark.parametrize(
    "any_stage",
    ["phpbb", *(pytest.param(each, marks=pytest.mark.slow) for each in ("discourse", "xenforo"))],
    indirect=True,
)


def as_member(stage):
    def a_second_passes(request):
        stage.board.skew += timedelta(seconds=1)

    if stage.board.engine == "discourse":  # with the clock stopped, it would soon have had its requests for the minute
        stage.board.before = a_second_passes
    stage.forum.close()
    stage.forum = stage.board.connect_as_member()
    stage.restart()
    return stage


@pytest.fixture
def member(any_stage):
    with as_member(any_stage).forum:
        yield any_stage


@pytest.fixture
def on_discourse(stage):
    with as_member(stage).forum:
        yield stage


def serve(stage, game, rounds=80):
    """Rounds when the service asks for them, until nothing is left to send. Returns every kind of alert raised."""
    kinds, site = set(), stage.sites["home"]
    site.poll = timedelta(minutes=1)
    for _ in range(rounds):
        wake = stage.runners[game.name].round(threading.Event())
        kinds |= {item.kind for item in game.inbox()}
        done = not game.outbox()
        stage.board.skew += max(wake - stage.board.now(), timedelta())
        if done:
            break
    site.poll = timedelta()  # so that the test's own rounds always read the inbox
    return kinds


def writes(board):
    return sum(map(board.is_write, board.requests))


@pytest.mark.slow
def test_a_whole_game_is_played_with_no_alert(member):
    game = member.open(service=NO_LOCK)
    alerts = serve(member, game)
    assert [len(member.told(name, "your role is")) for name in ("Ann", "Ben", *TOWN)] == [1] * 7
    member.vote("Ben", *TOWN[:4])
    member.round()
    alerts |= serve(member, game)
    member.board.pm("Ann", "kill Gus")
    member.board.pm("Cat", "protect Eve")
    member.round()
    alerts |= serve(member, game)
    member.board.skew += game.read().state.phase.deadline - member.board.now()
    member.round()
    alerts |= serve(member, game)
    member.vote("Ann", *TOWN[:3])
    member.round()
    alerts |= serve(member, game)
    assert [len(member.posted(words)) for words in ("The morning after Night 1", "The town wins")] == [1, 1]
    assert (alerts - {"opening-frozen"}, game.outbox()) == (set(), [])


@EACH
def test_a_deal_keeps_to_the_flood_limit_without_knocking_on_it(member):
    game, board = member.open(service=NO_LOCK), member.board
    assert serve(member, game) == set()
    times = [post.time for post in board.posts.values() if post.author is board.referee][1:]
    flood = timedelta(seconds=FLOOD[board.engine])
    assert max(later - earlier for earlier, later in pairwise(times)) <= flood + timedelta(seconds=3)
    # Discourse is asked once for each letter, since its answer says just how long to wait.
    refusals = len(times) if board.engine == "discourse" else 1
    assert writes(board) <= len(times) + refusals + 2  # and the edits of the opening post


@pytest.mark.parametrize("any_stage", ["xenforo", "phpbb"], indirect=True)
def test_a_post_that_has_waited_for_the_deal_names_the_deadline_that_holds(member):
    game = member.open(service=NO_LOCK)
    serve(member, game)
    [post] = (each for each in game.read().outbox.letters.values() if each.queued.opens is not None)
    assert abs(game.view().phase.deadline - post.promised) <= timedelta(minutes=1)
    assert member.posted(f"{post.promised:%H:%M}")


@pytest.mark.parametrize("any_stage", ["xenforo", "phpbb"], indirect=True)
def test_rounds_that_come_during_a_wait_write_nothing(member):
    member.open(service=NO_LOCK)
    before = writes(member.board)
    member.round(seconds=1)
    member.round(seconds=1)
    assert writes(member.board) == before


@pytest.mark.slow
@pytest.mark.parametrize("any_stage", ["xenforo"], indirect=True)
def test_a_run_of_letters_that_takes_longer_than_the_gms_patience_is_no_failure(member):
    game = member.open(service=NO_LOCK)
    for number in range(25):
        game.write("thread", f"Here is letter {number}")
    game.write(6, "Here is the last")
    began = member.board.now()
    assert serve(member, game) == set()
    assert member.board.now() - began > timedelta(minutes=15)
    assert len(member.told("Gus", "Here is the last")) == 1


@pytest.mark.slow
def test_a_letter_that_keeps_failing_does_not_hold_up_the_others(stage):
    game = stage.open()
    game.write(2, "Here is one that is stuck")
    game.write(3, "Here is one that is not")
    stuck = f"/t/{game.read().forum_state.conversations[2]}.json"
    stage.board.before = lambda request: request.path == stuck and Response("Down", 503)
    serve(stage, game, rounds=10)
    assert len(stage.told("Dan", "one that is not")) == 1


@EACH
def test_an_opening_post_that_can_no_longer_be_edited_is_left_and_the_gm_is_told_once(member):
    member.board.edit_window = timedelta(hours=1)
    game = member.open(service=NO_LOCK)
    serve(member, game)
    opening = member.posted("The living")
    for note in ("Be kind.", "Be kinder."):
        member.round(hours=2)
        game.act(GmSetNote(note))
        assert serve(member, game) == {"opening-frozen"}
    assert (member.posted("The living"), game.outbox()) == (opening, [])
    assert [item.lasting for item in game.inbox()] == [False]
    assert len(member.told("Quill", "The opening post could not")) == 1


@pytest.mark.slow
def test_an_account_that_may_never_edit_posts_the_opening_post_as_a_reply(member):
    member.board.edit_window = timedelta()
    game = member.open(service=NO_LOCK)
    assert serve(member, game) <= {"opening-frozen"}
    assert (len(member.posted("SHA-256 hash")), game.outbox()) == (1, [])


@pytest.mark.slow
@pytest.mark.parametrize("any_stage", ["xenforo", "phpbb"], indirect=True)
def test_a_chat_that_is_too_large_for_the_account_is_left_to_the_gm(member):
    member.board.room = 2
    game = member.open(service=NO_LOCK)
    assert serve(member, game) == {"chat-too-large"}
    assert (len(member.told("Quill", "Open that chat yourself")), game.outbox()) == (1, [])


@pytest.mark.slow
def test_a_member_who_cannot_put_the_dead_out_of_a_chat_opens_another(on_discourse):
    stage = on_discourse
    cast = "Ann queen, Ben drone, Hal skulk, Cat mayor, Dan mayor, Eve mayor, Fay mayor, Gus mayor"
    game = stage.open(cast=cast, service=NO_LOCK)
    serve(stage, game)
    stage.vote("Ben", *TOWN)
    stage.round()
    assert serve(stage, game) == set()
    game.write("chat/team/hive", "For the living only")
    serve(stage, game)
    assert [len(stage.told(name, "For the living only")) for name in ("Ann", "Ben")] == [1, 0]


@pytest.mark.slow
def test_discourses_daily_cap_is_told_as_a_wait_and_is_not_asked_about_until_it_is_over(on_discourse):
    stage = on_discourse
    for _ in range(17):
        stage.board.wait_for("conversation", 20, 86_400)
    game = stage.open(service=NO_LOCK)
    assert serve(stage, game, rounds=25) == {"waiting"}
    before = writes(stage.board)
    stage.round(hours=1)
    assert (writes(stage.board), len(game.inbox())) == (before, 1)
    stage.round(days=1)
    serve(stage, game)
    assert [len(stage.told(name, "your role is")) for name in TOWN] == [1] * 5
    assert "waiting" not in [item.kind for item in game.inbox()]


@pytest.mark.slow
def test_after_three_posts_in_a_row_on_discourse_the_gm_is_asked_to_post(on_discourse):
    stage = on_discourse
    game = stage.open(service=NO_LOCK, by="Quill")
    for number in range(3):
        game.write("thread", f"Here is a notice, number {number}")
    assert serve(stage, game, rounds=30) == {"waiting"}
    assert len(stage.told("Quill", "Post anything there")) == 1
    stage.post("Quill", "Carry on, referee.")
    serve(stage, game)
    assert (len(stage.posted("Here is a notice")), game.inbox()) == (3, [])
