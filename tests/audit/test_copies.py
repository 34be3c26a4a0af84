"""A GM must not be able to drop a message in secret by calling it a copy."""

import pytest
from msgspec.structs import replace

from tests.audit.forgery import audited, find, rechained, records_of, texts
from tests.table import table


@pytest.fixture
def records():
    game = table("Ann queen", first="day")
    post = replace(game.message("thread", "Ann", "[b]Vote: Uma[/b]"), id=None)
    game.game.feed([post])
    game.game.feed([replace(post, text="[b]Vote: Vic[/b]")])
    return records_of(game.game)


@pytest.mark.parametrize("doubt", ["edit", ""])
def test_a_copy_with_other_words_is_listed_whatever_the_log_calls_it(records, tmp_path, doubt):
    find(records, "copy_noticed")["event"]["doubt"] = doubt
    report = audited(tmp_path, rechained(records))
    assert report.fault is None
    assert texts(report.doubts) == ['Post from Ann came in again, and this copy never counted: "Vote: Vic"']


def test_a_copy_of_another_players_message_is_a_forgery(records, tmp_path):
    find(records, "copy_noticed")["event"]["message"]["author"] = "Uma"
    assert audited(tmp_path, rechained(records)).verdict == "tampered"
