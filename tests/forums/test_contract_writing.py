from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.forums import HeldForApproval, LoginRefused, Presence, Public, Refused, ResultUnknown, TryLater, split
from tests.forums.contract import chatter, copies, letter, now, reference, said, secret


def test_a_reply_is_posted_once_and_read_back_as_the_referees_own(board, forum, thread):
    sent = forum.reply(thread, Public("Żółć & 1 < 2 🦄 and the day begins"))
    post = forum.read_thread(thread).posts[-1]
    assert (post.id, post.url, post.own, said(post)) == (*sent, True, "Żółć & 1 < 2 🦄 and the day begins")
    assert len(board.texts(thread)) == 2


def test_the_referee_locks_writes_edits_and_unlocks(board, forum):
    thread = board.new_thread(by="Ann")
    for _ in range(2):
        forum.lock(thread, True)
    forum.reply(thread, letter("report"))
    forum.edit(thread, forum.first_post(thread), letter("opening"))
    assert board.is_locked(thread)
    assert [said(post).split()[-1] for post in forum.read_thread(thread).posts] == ["opening", "report"]
    for _ in range(2):
        forum.lock(thread, False)
    assert not board.is_locked(thread)


def test_a_private_text_cannot_be_given_to_a_thread(board, forum, thread):
    first = forum.first_post(thread)
    board.requests.clear()
    for text in (secret("role"), "You are the doctor, in a plain string"):
        with pytest.raises(TypeError):
            forum.reply(thread, text)
        with pytest.raises(TypeError):
            forum.edit(thread, first, text)
    assert board.requests == []


def test_a_text_over_the_limit_is_refused_whole_and_taken_in_parts(board, forum, thread):
    text = "\n\n".join(f"Paragraph {n}: " + "and so the night went on " * 8 for n in range(forum.limits.longest // 190))
    with pytest.raises(Refused, match="over this forum's limit"):
        forum.reply(thread, Public(text))
    for part in split(text, forum.limits.longest):
        forum.reply(thread, Public(part))
    posts = forum.read_thread(thread).posts[1:]
    assert len(posts) == 2
    assert " ".join(map(said, posts)).split() == text.split()


@pytest.mark.parametrize("fault", ["429", "429-text"])
def test_a_rate_limit_is_reported_with_its_wait_and_nothing_is_stored(board, forum, thread, fault):
    board.wait = 3600
    board.fail(fault)
    with pytest.raises(TryLater) as refusal:
        forum.reply(thread, letter("late"))
    assert refusal.value.wait == 3600
    assert len(forum.read_thread(thread).posts) == 1


@pytest.mark.parametrize(("fault", "stored"), [("500", 0), ("dropped", 0), ("500-stored", 1), ("lost", 1)])
def test_an_unknown_result_is_never_retried_and_can_be_looked_up(board, forum, thread, fault, stored):
    mark, expected, since = reference(), Presence.FOUND if stored else Presence.ABSENT, now()
    board.fail(fault, times=2)
    with pytest.raises(ResultUnknown):
        forum.reply(thread, letter(mark))
    with pytest.raises(ResultUnknown):
        forum.send_private(["Ann"], "Your role", secret(mark))
    assert copies(mark, board.texts(thread)) == copies(mark, board.inbox("Ann")) == stored
    assert forum.find(mark, thread, since).presence == forum.find_private(mark, since).presence == expected


def test_a_reference_is_found_pages_back_but_not_in_a_players_copy(board, forum, thread):
    mark, forged = reference(), reference()
    sent = forum.reply(thread, letter(mark))
    chatter(board, thread, 25)
    board.post("Ann", thread, letter(forged).text)
    board.pm("Ann", letter(forged).text)
    assert forum.find(mark, thread).post.id == sent.id
    assert forum.find(forged, thread).presence == forum.find_private(forged).presence == Presence.ABSENT


def test_a_thread_that_cannot_be_read_proves_nothing_absent(board, forum, thread):
    assert forum.find(reference(), "999999").presence == Presence.CANNOT_TELL
    board.fail("500", on="read", times=3)
    with pytest.raises(TryLater):
        forum.find(reference(), thread)


def test_a_post_that_waits_for_approval_is_not_reported_as_sent(board, thread):
    with board.connect_as_newcomer() as forum, pytest.raises(HeldForApproval):
        forum.reply(thread, letter("queued"))
    assert copies("queued", board.texts(thread)) == 0


def test_a_flood_limit_is_a_reason_to_wait(board, thread):
    taken = []

    def flood(forum):
        """A real board's limit runs by the real clock, so there is no telling which post will meet it."""
        for _ in range(20):
            taken.append(forum.reply(thread, letter(reference())))

    with board.connect_as_member() as forum, pytest.raises(TryLater) as refusal:
        flood(forum)
    assert 0 < refusal.value.wait <= 30
    assert len(board.texts(thread)) == 1 + len(taken)


def test_what_the_account_may_not_do_is_refused_and_the_checkup_foretells_it(board, forum):
    thread = board.new_thread(by="Ann")
    forum.lock(thread, True)
    with board.connect_as_member() as member:
        with pytest.raises(Refused):
            member.lock(thread, False)
        with pytest.raises(Refused):
            member.reply(thread, letter("shut"))
        with pytest.raises(Refused):
            member.edit(thread, member.first_post(thread), letter("shut"))
        faults = {finding.topic: finding for finding in member.checkup(thread) if finding.verdict != "ok"}
    assert (board.is_locked(thread), copies("shut", board.texts(thread))) == (True, 0)
    assert {topic for topic in faults if faults[topic].verdict == "failed"} == {"posting", "locking"}
    assert "editing" in faults
    assert "dealing roles takes" in faults["flood limits"].advice
    assert all(finding.advice for finding in faults.values())


def test_a_checkup_fails_an_ordinary_member_on_locking_alone(board, thread):
    with board.connect_as_member() as member:
        assert [finding.topic for finding in member.checkup(thread) if finding.verdict == "failed"] == ["locking"]


def test_a_checkup_passes_a_moderator_and_posts_nothing(board, forum, thread):
    findings = forum.checkup(thread)
    assert [finding for finding in findings if finding.verdict != "ok"] == []
    topics = {"login", "reading", "clock", "posting", "editing", "locking", "private messages", "flood limits"}
    assert topics <= {finding.topic for finding in findings}
    assert not any(map(board.is_write, board.requests))


def test_a_wrong_secret_is_tried_once_and_never_shown(board, thread):
    with board.connect(secret="not-the-s3cret") as forum:
        with pytest.raises(LoginRefused) as refusal:
            forum.read_thread(thread)
        board.requests.clear()
        [finding] = forum.checkup(thread)
    assert (finding.topic, finding.verdict, board.requests) == ("login", "failed", [])
    assert "s3cret" not in f"{refusal.value} {finding}"


def test_one_forum_serves_many_threads_of_control(board, forum, thread):
    def post_and_find(mark):
        forum.reply(thread, letter(mark))
        return copies(mark, map(said, forum.read_thread(thread).posts))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(post_and_find, [reference() for _ in range(6)])) == [1] * 6
