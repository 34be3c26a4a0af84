from datetime import timedelta

import pytest

from referee.forums import NotFound, Refused, TryLater
from referee.reading.markup import read_spans
from referee.reading.spans import BOLD
from tests.forums.contract import chatter, letter, now, said, this_second


def test_a_post_comes_with_its_author_time_markup_and_link(board, forum, thread):
    bold = "**Vote: Ben**" if forum.limits.markup == "markdown" else "[b]Vote: Ben[/b]"
    began = this_second()
    key = board.post("Ann", thread, f"Żółć & 1 < 2 🦄 {bold}")
    opening, post = forum.read_thread(thread).posts
    assert (opening.own, opening) == (True, forum.first_post(thread))
    assert (post.id, post.author, post.own, post.conversation) == (key, forum.account("ann"), False, None)
    assert (post.author.name, said(post)) == ("Ann", "Żółć & 1 < 2 🦄 Vote: Ben")
    assert [span.text for span in read_spans(post.text, post.markup) if span.style & BOLD] == ["Vote: Ben"]
    assert began <= post.time <= now()
    assert post.url.startswith(board.url)
    assert key in post.url


def test_a_long_thread_is_followed_through_growth_edits_deletions_and_late_approval(board, forum, thread):
    early = chatter(board, thread, 3)
    waiting = board.post("Cat", thread, "This one waits for approval", held=True)
    middle = chatter(board, thread, 24)
    reading = forum.read_thread(thread)
    assert [post.id for post in reading.posts[1:]] == early + middle

    def news(**options):
        nonlocal reading
        reading = forum.read_thread(thread, reading.cursor, **options)
        return [(post.id, None if post.deleted else said(post)) for post in reading.posts]

    late = chatter(board, thread, 24)
    assert [key for key, _ in news()] == late
    board.approve(waiting)
    assert news() == [(waiting, "This one waits for approval")]

    board.requests.clear()
    assert news() == []
    assert len(board.requests) <= 2

    board.edit(late[-10], "Changed, with no mark")
    board.edit(early[0], "Changed long after")
    assert news() == [(late[-10], "Changed, with no mark")]
    assert news(everything=True) == [(early[0], "Changed long after")]

    board.delete(late[-2])
    fresh = board.post("Ann", thread, "It takes the place of the one deleted")
    assert news() == [(late[-2], None), (fresh, "It takes the place of the one deleted")]
    board.delete(early[1])
    assert news() + news(everything=True) == [(early[1], None)]

    for key in late[4:-2]:
        board.delete(key)
    assert sorted(news() + news(everything=True)) == sorted((key, None) for key in late[4:-2])


def test_a_deletion_between_two_pages_hides_no_other_post(board, forum, thread):
    doomed, *others = chatter(board, thread, 44)
    forum.me()
    board.requests.clear()
    board.before = lambda request: board.delete(doomed) if len(board.requests) == 3 else None
    try:
        reading = forum.read_thread(thread)
    except TryLater:
        reading = forum.read_thread(thread)
    assert len(board.requests) >= 3
    assert [post.id for post in reading.posts[1:] if post.id != doomed] == others


def test_a_reading_that_was_not_recorded_can_be_had_again(board, forum, thread):
    cursor = forum.read_thread(thread).cursor
    key = board.post("Ann", thread, "Not to be lost")
    for _ in range(2):
        assert [post.id for post in forum.read_thread(thread, cursor).posts] == [key]


@pytest.mark.parametrize("read", ["read_thread", "read_conversations"])
def test_what_has_surely_been_read_goes_by_the_forums_clock(board, forum, thread, read):
    forum.me()
    board.skew = timedelta(hours=-3)
    asked, began = board.now(), []
    board.before = lambda request: began.append(board.now())
    before = getattr(forum, read)(*([thread] if read == "read_thread" else [])).before
    took = board.now() - asked
    assert asked - took - timedelta(seconds=1) < before <= began[0]


def test_a_renamed_account_keeps_its_id(board, forum, thread):
    board.post("Cat", thread, "Before my new name")
    reading = forum.read_thread(thread)
    board.rename("Cat", "Kitty")
    [post] = forum.read_thread(thread, reading.cursor).posts
    assert (post.id, post.author.id, post.author.name) == (reading.posts[1].id, reading.posts[1].author.id, "Kitty")


def test_a_thread_that_is_not_there_is_an_error_and_not_an_empty_reading(forum):
    with pytest.raises(NotFound):
        forum.read_thread("999999")
    with pytest.raises(Refused, match="not a thread's id"):
        forum.read_thread("../admin")


@pytest.mark.parametrize("fault", ["429", "429-text", "500", "dropped"])
def test_a_read_is_tried_again_and_then_given_up(board, forum, thread, fault):
    forum.me()
    board.fail(fault, on="read", times=2)
    assert len(forum.read_thread(thread).posts) == 1
    board.fail(fault, on="read", times=3)
    with pytest.raises(TryLater):
        forum.read_thread(thread)


def test_an_ended_session_is_begun_again(board, forum, thread):
    if not hasattr(board, "end_sessions"):
        pytest.skip("A key has no session.")
    cursor = forum.read_conversations().cursor
    board.pm("Ann", "Are you still there?")
    board.end_sessions()
    assert [said(post) for post in forum.read_conversations(cursor).posts] == ["Are you still there?"]
    board.end_sessions()
    forum.reply(thread, letter("once"))
    assert len(board.texts(thread)) == 2
