"""Shared by the test_contract_*.py files, which every connector must pass."""

from datetime import UTC, datetime
from uuid import uuid4

from referee.forums import Private, Public
from referee.reading.markup import read_spans
from referee.reading.spans import text_of


def reference():
    """A real board outlives a test, so no two may be the same."""
    return uuid4().hex[:10]


def letter(mark, kind=Public):
    return kind(f"A letter from the referee, with the reference {mark}")


def secret(mark):
    return letter(mark, Private)


def said(post):
    return text_of(read_spans(post.text, post.markup)).strip()


def copies(mark, texts):
    return sum(mark in text for text in texts)


def chatter(board, thread, count):
    return [board.post(("Ann", "Ben")[n % 2], thread, f"Some talk, number {n}") for n in range(count)]


def now():
    return datetime.now(UTC)


def this_second():
    return now().replace(microsecond=0)
