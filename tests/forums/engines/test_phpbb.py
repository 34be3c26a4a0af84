from datetime import timedelta

import pytest

from referee.forums import LoginRefused, Pace, Presence, Refused, TryLater
from tests.forums.contract import letter, secret
from tests.forums.standins import phpbb_pages as pages
from tests.forums.standins.phpbb import PhpBB
from tests.forums.standins.server import Response


@pytest.fixture
def board():
    with PhpBB() as started:
        started.join("Ann")
        yield started


def test_a_form_is_not_sent_in_the_second_that_it_was_served(board):
    board.times_forms = True
    with board.connect(typing=Pace().typing) as forum:
        assert forum.me().name == "referee"


def test_a_player_who_posts_first_does_not_stop_the_reply(board, forum, thread):
    board.before = lambda request: board.is_write(request) and board.post("Ann", thread, "Me first") and None
    forum.reply(thread, letter("report"))
    assert board.texts(thread)[1:] == ["Me first", letter("report").text]


def test_a_form_that_is_handed_back_is_a_reason_to_try_again(board, forum, thread):
    board.always_reviews = True
    with pytest.raises(TryLater):
        forum.reply(thread, letter("report"))
    assert len(board.texts(thread)) == 1


def test_editing_the_first_post_keeps_the_topics_title(board, forum, thread):
    forum.edit(thread, forum.first_post(thread), letter("opening"))
    assert board.topics[int(thread)].title == "A game of Mafia"


def test_a_topic_that_awaits_approval_is_refused_with_what_to_do(board, forum, thread):
    board.topics[int(thread)].posts[0].state = "held"
    with pytest.raises(Refused, match="Approve"):
        forum.first_post(thread)
    assert [each.topic for each in forum.checkup(thread) if each.verdict == "failed"] == ["permissions"]


def test_a_pm_has_its_time_to_the_second_whatever_its_sender_is_called(board, forum):
    board.skew = timedelta(seconds=45 - board.now().second)
    board.pm("Ann time=1", "[quote=Ben time=2]kill Cat[/quote]")
    [post], [stored] = forum.read_conversations().posts, board.posts.values()
    assert post.time == stored.time.replace(microsecond=0)


def test_pms_that_a_full_inbox_holds_back_stop_the_reading_until_there_is_room(board, forum, thread):
    board.folder_limit = 2
    for order in ("one", "two", "three"):
        board.pm("Ann", order)
    with pytest.raises(Refused, match="inbox is full"):
        forum.read_conversations()
    assert [each.topic for each in forum.checkup(thread) if each.verdict != "ok"] == ["inbox"]
    board.cleared.add(board.conversations()[-1].posts[0].id)
    assert [post.text for post in forum.read_conversations().posts] == ["two", "three"]


def test_a_full_sentbox_proves_nothing_absent_unless_it_reaches_back_far_enough(board, forum):
    board.folder_limit, board.skew = 2, timedelta(hours=-1)
    for mark in ("first", "second", "third", "fourth"):
        forum.send_private(["Ann"], "Your role", secret(mark))
    assert forum.find_private("first").presence == Presence.CANNOT_TELL
    assert forum.find_private("fifth", board.now() + timedelta(hours=1)).presence == Presence.ABSENT


def test_a_sessions_id_in_a_link_does_not_reach_a_posts_text(board, forum, thread, monkeypatch):
    link = f'<div class="content"><a href="./viewtopic.php?p=1&amp;sid={"5" * 32}#p1">↑</a></div>'
    monkeypatch.setattr(pages, "content", lambda text: link)
    assert forum.first_post(thread).text == '<a href="./viewtopic.php?p=1#p1">↑</a>'


def test_a_sessions_id_in_a_redirect_is_not_put_in_a_request(board, forum, thread):
    forum.me()
    moved = Response("", 302, [("Location", f"viewtopic.php?t={thread}&sd=a&moved=1&sid={'5' * 32}")])
    board.before = lambda request: None if request.arg("moved") else moved
    assert forum.first_post(thread).own
    assert board.requests[-1].query.keys() == {"t", "sd", "moved"}


def test_a_wrong_password_does_not_run_up_the_failed_logins(board, thread):
    with board.connect(secret="wrong") as forum:
        for _ in range(4):
            with pytest.raises(LoginRefused, match="incorrect password"):
                forum.read_thread(thread)
    assert board.failed_logins == 1


def test_a_member_who_could_lock_their_topic_but_never_unlock_it_does_not_lock_it(board, thread):
    board.locks_own_topics = True
    with board.connect_as_member() as member:
        assert [each.topic for each in member.checkup(thread) if each.verdict == "failed"] == ["locking"]
        with pytest.raises(Refused, match="unlock"):
            member.lock(thread, True)
    assert not board.is_locked(thread)
