import pytest

from referee.forums import ConversationUnusable, Refused, UnknownAccount, Unsupported
from tests.forums.contract import copies, letter, now, reference, said, secret, this_second


def readers(board, mark):
    return {name for name in ("Ann", "Ben", "Cat") if copies(mark, board.inbox(name))}


def names(conversation):
    return {member.name for member in conversation.members}


def test_a_private_message_reaches_its_readers_and_no_one_else(board, forum, thread):
    alone, team = reference(), reference()
    forum.send_private(["ann"], "Your role", secret(alone))
    chat = forum.send_private(["Ben", "Cat", board.account], "The hive " * 40, secret(team))
    assert (readers(board, alone), readers(board, team), names(chat)) == ({"Ann"}, {"Ben", "Cat"}, {"Ben", "Cat"})
    assert len(board.texts(thread)) == 1
    assert forum.find_private(team).post.conversation.id == chat.id


def test_a_conversation_is_used_again_and_its_replies_are_read(board, forum):
    chat, mark = forum.send_private(["Ann", "Ben"], "The hive", secret(reference())), reference()
    cursor, began = forum.read_conversations().cursor, this_second()
    board.pm("Ben", "kill Cat", chat.id)
    assert forum.send_private(["Ben", "Ann"], "The hive", secret(mark), chat.id).id == chat.id
    private = board.pm("Cat", "protect Ann")
    reading = forum.read_conversations(cursor)
    posts = [post for post in reading.posts if not post.own]
    assert [(post.author.name, said(post), post.conversation.id, names(post.conversation)) for post in posts] == [
        ("Ben", "kill Cat", chat.id, {"Ann", "Ben"}),
        ("Cat", "protect Ann", private, {"Cat"}),
    ]
    assert all(began <= post.time <= now() for post in posts)
    assert readers(board, mark) == {"Ann", "Ben"}
    board.requests.clear()
    assert forum.read_conversations(reading.cursor).posts == []
    assert len(board.requests) <= 2


def test_a_conversation_that_was_left_unread_as_unanswered_is_read_once_it_has_an_answer(board, forum):
    chats = [forum.send_private([name], "Your role", secret(reference())) for name in ("Ann", "Ben", "Cat")]
    ours = {*(chat.id for chat in chats), board.pm("Dan", "check Ann")}  # a real forum has earlier tests' too
    board.requests.clear()
    first = forum.read_conversations(unanswered=False)
    if board.engine in ("discourse", "xenforo"):
        assert len(board.requests) == 3
    board.pm("Ben", "kill Cat", chats[1].id)
    second = forum.read_conversations(first.cursor, unanswered=False)
    answers = [
        [post for post in each.posts if post.conversation.id in ours and not post.own] for each in (first, second)
    ]
    assert [list(map(said, each)) for each in answers] == [["check Ann"], ["kill Cat"]]


def test_an_inbox_of_several_pages_is_read_whole_though_it_changes_meanwhile(board, forum):
    cursor = forum.read_conversations().cursor
    orders = [f"An order, number {n}" for n in range(32)]
    oldest, *_ = [board.pm("Dan", order) for order in orders]
    board.requests.clear()
    board.before = lambda request: len(board.requests) == 2 and board.pm("Dan", "A last word", oldest) and None
    reading = forum.read_conversations(cursor)
    assert sorted(map(said, reading.posts)) == sorted([*orders, "A last word"])
    board.requests.clear()
    board.before = lambda request: None
    assert forum.read_conversations(reading.cursor).posts == []
    assert len(board.requests) <= 2


def test_nothing_is_sent_to_a_conversation_with_other_members(board, forum):
    chat, mark = forum.send_private(["Ann", "Ben"], "The hive", secret(reference())), reference()
    for wrong in (["Ann"], ["Ann", "Ben", "Cat"], ["Cat"]):
        with pytest.raises(ConversationUnusable):
            forum.send_private(wrong, "Your role", secret(mark), chat.id)
    assert readers(board, mark) == set()


def test_nothing_is_sent_once_an_outsider_has_been_let_in(board, forum):
    if not forum.limits.adds_members:
        pytest.skip("No one can be let in.")
    chat, mark = forum.send_private(["Ann"], "Your role", secret(reference())), reference()
    board.invite(chat.id, "Ben")
    with pytest.raises(ConversationUnusable, match="Ben"):
        forum.send_private(["Ann"], "Your result", secret(mark), chat.id)
    assert readers(board, mark) == set()


def test_a_threads_id_in_place_of_a_conversations_sends_nothing(board, forum, thread):
    for wrong in (thread, "999999", "../posts"):
        with pytest.raises(ConversationUnusable):
            forum.send_private(["Gus"], "Your role", secret(reference()), wrong)
    with pytest.raises(TypeError):
        forum.send_private(["Ann"], "Your role", letter("public"))
    assert not any(map(board.is_write, board.requests))


def test_one_unknown_name_stops_the_whole_message(board, forum):
    mark = reference()
    for unknown in ("Nobody", "An", "Ben,Cat", "Ben\nCat", " "):
        with pytest.raises(UnknownAccount):
            forum.send_private(["Ann", unknown], "The hive", secret(mark))
    assert readers(board, mark) == set()


def test_a_shut_inbox_needs_a_human_and_holds_up_no_one_else(board, forum):
    mark = reference()
    with pytest.raises(Refused) as refusal:
        forum.send_private([board.hermit()], "Your role", secret(mark))
    assert mark not in str(refusal.value)
    forum.send_private(["Ann"], "Your role", secret(mark))
    assert readers(board, mark) == {"Ann"}


def test_a_message_follows_the_account_and_not_whoever_takes_its_name(board, forum):
    cat, mark = forum.account("Cat"), reference()
    chat = forum.send_private([cat], "Your role", secret(reference()))
    board.rename("Cat", "Kitty")
    board.rename("Ben", "Cat")
    with pytest.raises(UnknownAccount, match="renamed"):
        forum.send_private([cat], "Your role", secret(mark))
    forum.send_private([cat], "Your result", secret(mark), chat.id)
    assert (copies(mark, board.inbox("Kitty")), copies(mark, board.inbox("Cat"))) == (1, 0)


@pytest.mark.parametrize("after", [["Ann", "Ben", "Cat"], ["Ann"], ["Ann", "Cat"]], ids=["add", "remove", "replace"])
def test_a_chats_members_change_wholly_or_not_at_all(board, forum, after):
    members, mark = ["Ann", "Ben"], reference()
    chat = forum.send_private(members, "The hive", secret(reference()))
    if ("Cat" in after and not forum.limits.adds_members) or ("Ben" not in after and not forum.limits.removes_members):
        with pytest.raises(Unsupported):
            forum.set_members(chat.id, after)
    else:
        members = after
        forum.set_members(chat.id, members)
    forum.set_members(chat.id, members)
    forum.send_private(members, "The hive", secret(mark), chat.id)
    assert readers(board, mark) == set(members)
