import pytest

from referee.forums import LoginRefused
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
