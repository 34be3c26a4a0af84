from datetime import timedelta

import pytest

from tests.forums.standins.discourse import forbidden
from tests.forums.standins.server import FAULTS


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("to", ["thread", pytest.param(2, marks=pytest.mark.slow)])
def test_after_any_fault_a_letter_arrives_once_and_in_order(any_stage, fault, to):
    stage = any_stage
    game = stage.open()
    for text in ("Here is the first letter", "Here is the second letter"):
        game.write(to, text)
    stage.board.fail(fault)
    for _ in range(3):
        stage.round()
    arrived = stage.posted("Here is the") if to == "thread" else stage.told("Cat", "Here is the")
    assert [text.split()[3] for text in arrived] == ["first", "second"]


def test_a_letter_is_not_sent_again_while_its_request_may_still_arrive(stage):
    game = stage.open()
    game.write("thread", "Here is a letter")
    stage.board.fail("dropped")
    stage.round()
    stage.round(seconds=5)
    assert stage.posted("Here is a letter") == []
    stage.round()
    assert len(stage.posted("Here is a letter")) == 1


def test_a_letter_held_for_approval_waits_for_the_gm_and_is_never_doubled(any_stage):
    stage = any_stage
    game = stage.open()
    game.write("thread", "Here is a letter")
    stage.board.referee.queued = True
    stage.round()
    stage.board.referee.queued = False
    stage.round(minutes=6)
    stage.round(minutes=6)
    assert [matter.kind for matter in game.inbox()] == ["in-doubt"]
    [held] = [post for post in stage.board.posts.values() if post.state == "held"]
    stage.board.approve(stage.board.key(held))
    stage.round(minutes=6)
    assert (len(stage.posted("Here is a letter")), game.inbox(), game.outbox()) == (1, [], [])


def test_one_full_inbox_holds_up_no_one_else_and_the_gm_is_told(any_stage):
    stage = any_stage
    stage.board.user("Cat").takes_pms = False
    game = stage.open()
    stage.round()
    assert stage.told("Dan", "your role is")
    assert len(stage.told("Quill", "to Cat cannot be sent")) == 1
    stage.board.user("Cat").takes_pms = True
    stage.round(minutes=6)
    assert (len(stage.told("Cat", "your role is")), game.inbox()) == (1, [])


def test_a_notice_never_follows_a_conversation_that_someone_else_has_joined(stage):
    game = stage.open()
    stage.board.invite(game.read().forum_state.conversations[2], "Dan")
    game.write(2, "For the doctor's eyes only")
    stage.round()
    assert (len(stage.told("Cat", "eyes only")), stage.told("Dan", "eyes only")) == (1, [])


def test_a_long_letter_goes_in_parts_each_of_them_once(stage):
    game = stage.open()
    paragraphs = [f"Paragraph {number}. " + "All work and no play. " * 40 for number in range(100)]
    game.write("thread", "\n\n".join(paragraphs))
    for fault in ("lost", "500", "429", "lost"):
        stage.board.fail(fault)
        stage.round()
    stage.restart()
    stage.round()
    parts = stage.posted("Paragraph")
    assert len(parts) == 3
    assert ["".join(parts).count(f"Paragraph {number}.") for number in range(100)] == [1] * 100


def test_the_alert_about_a_letter_in_doubt_is_not_taken_for_the_letter(stage):
    game = stage.open()
    game.write(2, "For the doctor's eyes only")
    game.claim("a sender that was killed", timedelta(seconds=1))
    stage.board.before = lambda request: "private-messages" in request.path and forbidden()
    stage.round()
    stage.round()
    stage.board.before = lambda request: None
    assert stage.told("Quill", "may have gone out")
    stage.round(minutes=6)
    assert len(stage.told("Cat", "eyes only")) == 1


@pytest.mark.parametrize("hermit", ["Hal", "Quill"])
def test_a_chat_opens_without_one_who_takes_no_pms_and_they_join_later(any_stage, hermit):
    stage = any_stage
    stage.board.user(hermit).takes_pms = False
    game = stage.open(cast="Ann queen, Ben drone, Hal skulk, Cat mayor, Dan mayor, Eve mayor, Fay mayor")
    stage.round()  # a GM is found to take no PMs only when the first alert fails
    stage.round(minutes=6)
    assert all(stage.told(name, "Only your team") for name in ("Ann", "Ben"))
    stage.board.user(hermit).takes_pms = True
    stage.round(minutes=6)
    assert stage.told(hermit, "Here now: Ann, Ben and Hal")
    assert game.outbox() == game.inbox() == []


def test_a_chats_letter_that_outlasts_its_lease_is_not_sent_by_both_services(stage, monkeypatch):
    game = stage.open()
    stage.round()
    game.write("chat/team/hive", "Only once, please.")
    set_members = stage.forum.set_members

    def so_slowly_that_another_service_takes_over(*arguments):
        monkeypatch.undo()
        set_members(*arguments)
        stage.restart()
        stage.round(hours=1)
        stage.round()

    monkeypatch.setattr(stage.forum, "set_members", so_slowly_that_another_service_takes_over)
    stage.round()
    assert (len(stage.told("Ann", "Only once")), game.outbox()) == (1, [])
