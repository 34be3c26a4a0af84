from datetime import timedelta

import msgspec
import pytest

from referee.forums import ConversationUnusable, HeldForApproval, Presence, Public, Refused, TryLater
from referee.reading.files.discourse import read_json
from tests.forums.contract import chatter, letter, now, secret
from tests.forums.standins.discourse import Discourse


@pytest.fixture
def board():
    with Discourse() as started:
        started.join("Ann", "Ben")
        yield started


def test_a_public_topic_is_no_conversation_and_a_conversation_no_thread(board, forum, thread):
    with pytest.raises(ConversationUnusable):
        forum.send_private([board.account], "Your role", secret("role"), thread)
    with pytest.raises(Refused, match="private message"):
        forum.read_thread(board.pm("Ann", "kill Ben"))
    assert len(board.texts(thread)) == 1


def test_a_group_that_can_read_a_conversation_is_a_member_too_many(board, forum):
    chat = forum.send_private(["Ann"], "Your role", secret("role"))
    board.groups[int(chat.id)] = ["players"]
    with pytest.raises(ConversationUnusable, match="@players"):
        forum.send_private(["Ann"], "Your result", secret("result"), chat.id)
    forum.set_members(chat.id, ["Ann"])
    assert forum.send_private(["Ann"], "Your result", secret("result"), chat.id) == chat


def test_a_conversation_that_has_closed_itself_is_unusable(board, forum):
    board.longest_conversation = 1
    chat = forum.send_private(["Ann"], "Your role", secret("role"))
    with pytest.raises(ConversationUnusable, match="closed"):
        forum.send_private(["Ann"], "Your result", secret("result"), chat.id)


def test_the_daily_cap_on_new_pms_stops_neither_old_conversations_nor_reading(board, forum):
    chat = forum.send_private(["Ann"], "Your role", secret("role"))
    with board.connect_as_member() as member:
        for _ in range(20):
            board.wait_for("conversation", 20, 86_400)
        with pytest.raises(TryLater) as refusal:
            member.send_private(["Ben"], "Your role", secret("other"))
        assert refusal.value.wait > 80_000
        board.skew += timedelta(seconds=6)  # the 5 s between posts is over, and the day is not
        member.send_private(["Ann"], "Your result", secret("result"), chat.id)
        assert len(member.read_conversations().posts) == 2


@pytest.mark.parametrize(("text", "why"), [("Too short", "minimum is 20"), ("ALL OF THIS IS IN CAPITALS", "unclear")])
def test_a_refusal_gives_the_forums_reason(forum, thread, text, why):
    with pytest.raises(Refused, match=why):
        forum.reply(thread, Public(text))


def test_a_post_in_the_queue_is_not_absent(board, thread):
    with board.connect_as_newcomer() as forum:
        with pytest.raises(HeldForApproval):
            forum.reply(thread, letter("queued"))
        assert forum.find("queued", thread).presence == Presence.CANNOT_TELL


def test_a_deletion_and_an_approval_that_cancel_out_are_both_seen(board, forum, thread):
    doomed, waiting = board.post("Ann", thread, "Soon gone"), board.post("Ben", thread, "Soon here", held=True)
    for n in range(50):
        board.post("Ann", thread, f"Talk {n}")
    cursor = forum.read_thread(thread).cursor
    board.delete(doomed)
    board.approve(waiting)
    assert [(p.id, p.deleted) for p in forum.read_thread(thread, cursor).posts] == [(doomed, True), (waiting, False)]


def test_a_search_reads_no_further_back_than_the_letter(board, forum, thread):
    board.skew = timedelta(hours=-1)
    for n in range(100):
        board.pm("Ann", f"An order {n}") if n % 10 == 0 else board.post("Ann", thread, f"Talk {n}")
    for topic in board.conversations():
        board.add(topic, board.referee, "Your order is noted.")
    forum.me()
    board.requests.clear()
    assert forum.find("never", thread, now()).presence == forum.find_private("never", now()).presence == Presence.ABSENT
    assert len(board.requests) == 4


def test_a_deleted_accounts_post_does_not_stop_the_reading(board, forum, thread):
    board.post("Ben", thread, "Goodbye")
    ben = board.users.pop(board.user("Ben").id)
    ben.id = ben.name = None
    post = forum.read_thread(thread).posts[-1]
    assert (post.author.id, post.author.name, post.text) == ("", "(deleted)", "Goodbye")


def test_a_polled_post_has_the_id_of_the_same_post_in_a_saved_file(board, forum, thread):
    board.post("Ann", thread, "Hello there")
    polled = forum.read_thread(thread).posts
    saved = read_json(msgspec.json.decode(board.answer(board.requests[-1]).body))
    assert [post.id for post in polled] == [post.id for post in saved] == [f"{thread}/1", f"{thread}/2"]


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        ("🐝 Bees ☀️ II 👨‍👩‍👧: your role", "Bees II: your role"),
        (":bee: Bees :honey_pot: at 12:30:00 :) [bees]", "Bees at 12:30:00 [bees]"),
        ("🐝🐝", "A message"),
        ("Mafia: 人狼 – Noël", "Mafia: 人狼 – Noël"),
    ],
)
def test_a_title_loses_its_emoji_and_nothing_else(board, forum, subject, title):
    assert board.topics[int(forum.send_private(["Ann"], subject, secret("role")).id)].title == title


def test_a_full_reading_leaves_most_of_the_sites_allowance_to_its_other_keys(board, forum, thread):
    def a_gap_passes(request):
        board.skew += timedelta(seconds=forum.limits.gap)

    board.chunk, board.scale, board.before = 1, 1, a_gap_passes
    chatter(board, thread, 35)
    forum.read_thread(thread)
    assert sum(board.another_key_asks() for _ in range(60)) > 30
