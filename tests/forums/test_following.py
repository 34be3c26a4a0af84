"""Random threads on a failing forum: what the readings add up to is what the forum shows."""

import random
from contextlib import suppress

import pytest

from referee.forums import Presence, ResultUnknown, TryLater
from tests.forums.contract import copies, letter, secret
from tests.forums.standins.discourse import Discourse
from tests.forums.standins.phpbb import PhpBB
from tests.forums.standins.xenforo import XenForo

pytestmark = pytest.mark.parametrize("kind", [Discourse, XenForo, PhpBB])


def patiently(call, *arguments, **options):
    for _ in range(50):
        with suppress(TryLater):
            return call(*arguments, **options)
    raise AssertionError("It never went through.")


@pytest.mark.parametrize("moderator", [True, False])
def test_no_post_is_missed_whatever_happens_between_polls(kind, moderator):
    chance = random.Random(1)
    with kind(moderator=moderator) as board, board.connect(backoff=0) as forum:
        board.chunk = board.per_page = 7
        thread, cursor, seen = board.new_thread(), None, {}
        posts = board.topics[int(thread)].posts
        for n in range(30):
            board.post("Ben", thread, "Early talk", held=n % 2)
        board.chaos(0.1)
        for _ in range(10):
            for _ in range(chance.choice([0, 1, 2, 9])):
                board.post("Ann", thread, "Some talk", held=chance.random() < 0.15)
            post = chance.choice(posts[1:20])
            post.state = "visible" if post.state == "held" else "deleted"
            reading = patiently(forum.read_thread, thread, cursor)
            cursor = reading.cursor
            seen |= {post.id: not post.deleted for post in reading.posts}
            assert all(seen.get(board.key(post)) for post in posts if post.state == "visible")
        seen |= {
            post.id: not post.deleted for post in patiently(forum.read_thread, thread, cursor, everything=True).posts
        }
    assert {key for key in seen if seen[key]} == {board.key(post) for post in posts if post.state == "visible"}


def test_a_sender_that_looks_before_it_repeats_delivers_each_letter_once(kind):
    def deliver(send, find):
        with suppress(ResultUnknown):
            return patiently(send)
        unknown.append(patiently(find).presence)
        return unknown[-1] == Presence.FOUND or deliver(send, find)

    marks, unknown = [f"mark-{n:02}" for n in range(4)], []
    with kind() as board, board.connect(backoff=0) as forum:
        board.join("Ann")
        thread = board.new_thread()
        board.fail("dropped")
        board.fail("lost")
        board.chaos(0.3)
        for mark in marks:
            deliver(lambda m=mark: forum.reply(thread, letter(m)), lambda m=mark: forum.find(m, thread))
            deliver(lambda m=mark: forum.send_private(["Ann"], "Role", secret(m)), lambda m=mark: forum.find_private(m))
    assert [(copies(mark, board.texts(thread)), copies(mark, board.inbox("Ann"))) for mark in marks] == [(1, 1)] * 4
    assert set(unknown) == {Presence.FOUND, Presence.ABSENT}
