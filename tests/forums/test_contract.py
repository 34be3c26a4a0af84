from referee.forums import Presence, Private, Public


def test_a_reply_is_read_back_and_found(board, forum):
    thread = board.new_thread()
    board.post("Ann", thread, "Hello there")
    forum.reply(thread, Public("The day begins, ref 0123456789"))
    assert [post.own for post in forum.read_thread(thread).posts] == [True, False, True]
    assert forum.find("0123456789", thread).presence == Presence.FOUND
    forum.lock(thread, True)
    assert board.is_locked(thread)
    assert {finding.verdict for finding in forum.checkup(thread)} == {"ok"}


def test_a_conversation_is_reused(board, forum):
    board.join("Ann")
    chat = forum.send_private(["Ann"], "Your role", Private("You are the doctor, ref 0123456789"))
    board.pm("Ann", "protect Ben", chat.id)
    forum.send_private(["Ann"], "Your order", Private("Your order is noted."), chat.id)
    assert [post.conversation for post in forum.read_conversations().posts] == [chat] * 3
    assert forum.find_private("0123456789").post.conversation == chat
