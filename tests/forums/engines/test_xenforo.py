import pytest

from referee.forums import LoginRefused, Refused
from tests.forums.contract import secret
from tests.forums.standins.xenforo import XenForo


@pytest.fixture
def board():
    with XenForo() as started:
        yield started


def test_another_accounts_key_is_refused(board):
    with board.connect(account="Ann") as forum, pytest.raises(LoginRefused, match="not a user key"):
        forum.me()


def test_the_checkup_names_the_scopes_that_the_key_lacks(board, forum, thread):
    board.scopes = ("thread:read", "thread:write", "user:read")
    faults = {finding.topic: finding.advice for finding in forum.checkup(thread) if finding.verdict == "failed"}
    assert set(faults) == {"key", "private messages"}
    assert "conversation:read, conversation:write" in faults["key"]


def test_a_moderator_who_may_not_edit_the_thread_cannot_lock_it_and_the_checkup_says_so(board, forum):
    board.manages_threads, thread = False, board.new_thread(by="Ann")
    [fault] = [finding for finding in forum.checkup(thread) if finding.verdict != "ok"]
    assert (fault.topic, fault.verdict, "Manage any thread" in fault.advice) == ("locking", "failed", True)
    with pytest.raises(Refused, match="Manage any thread"):
        forum.lock(thread, True)


def test_a_full_reading_passes_over_a_letter_of_ours_until_it_is_answered(board, forum):
    board.join("Ann")
    chat = forum.send_private(["Ann"], "Your role", secret("role"))
    cursor = forum.read_conversations().cursor
    board.requests.clear()
    assert (forum.read_conversations(cursor, everything=True).posts, len(board.requests)) == ([], 1)
    board.pm("Ann", "kill Ben", chat.id)
    assert [post.text for post in forum.read_conversations(cursor).posts] == ["kill Ben"]
