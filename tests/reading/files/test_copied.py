import pytest

from referee.errors import RefereeError
from tests.reading.files.samples import COUNT, at, bold, copied_phpbb, gist, read

XENFORO = """Day 1
A
Ann
Well-known member
Joined
Jan 1, 2027
Messages
1,204
Today at 8:15 PM
Add bookmark
#1,203
Ben is odd.
Vote: Ben
Like Reply
Report
Ben
Ben
GameRunner of the keys
Today at 8:16 PM
#1,204
Ann said:
Vote: Ben
Click to expand...
Why me? Vote: Ann
Like Reply
"""
MYBB = """Ann Online
Junior Member
**
Posts: 2
Joined: Jan 2027
#3
03-21-2027, 08:15 PM (This post was last modified: 03-21-2027, 08:20 PM by Ann.)
Vote: Ben
Find
Reply
Ben Offline
Member
Posts: 9
#4
03-21-2027, 08:16 PM
(03-21-2027, 08:15 PM)Ann Wrote: Vote: Ben
Vote: Ann
"""
VOTES = [("Ann", at(15), "Vote: Ben"), ("Ben", at(16), "Vote: Ann")]


def bolds(*posts):
    return [bold(each) for each in read(copied_phpbb(*posts), COUNT)]


def test_each_forums_page_can_be_copied():
    assert gist(read(copied_phpbb(("Ann", "Vote: Ben"), ("Ben", "Vote: Ann")))) == VOTES
    assert gist(read(XENFORO, saved=at(59))) == VOTES
    assert gist(read(MYBB)) == VOTES


def test_the_forums_furniture_is_no_part_of_a_post():
    edited = "hi\nLast edited by Ann on Sun Mar 21, 2027 8:20 pm, edited 1 time in total."
    assert [each.text for each in read(copied_phpbb(("Ann", edited), ("Ben", "1 < 2")))] == ["hi", "1 &lt; 2"]
    assert read(XENFORO, COUNT)[0].text == "Ben is odd.<br><b>Vote: Ben</b>"


def test_a_number_in_the_thread_serves_a_count_and_is_no_key():
    assert [each.id for each in read(XENFORO, COUNT)] == ["1203", "1204"]
    assert [each.id for each in read(XENFORO, saved=at(59))] == [None, None]


@pytest.mark.parametrize("lead", ["Ann wrote: ↑Sun Mar 21, 2027 8:15 pm\n", "Ann wrote:\n↑\n", "In post 3, Ann wrote:"])
def test_a_quoted_vote_is_not_the_quoters(lead):
    first = ("Ann", "Hm.\nVote: Ben")
    assert bolds(first, ("Ben", f"{lead}Hm.\nVote: Ben\nWhy me?"))[1] == ""
    assert bolds(first, ("Ben", f"{lead}Hm.\nVote: Ben\nVote: Ann"))[1] == "Vote: Ann"


def test_a_count_refuses_a_vote_after_a_quote_with_no_known_end():
    with pytest.raises(RefereeError, match=r"line 8: .*does not show where a quote ends"):
        bolds(("Ben", "Ann wrote:\nVote: Ben\nWhy me?"))


def test_a_part_of_a_post_may_be_quoted():
    first = ("Ann", "Ben has said nothing all day. That is odd.\nVote: Ben")
    assert bolds(first, ("Ben", "Ann wrote:\nBen has said nothing\nI was away.\nVote Ann. So there."))[1] == "Vote Ann"
    with pytest.raises(RefereeError, match="where a quote ends"):
        bolds(first, ("Cat", "Ann wrote:\nBen has said nothing\n[snip]\nVote: Ben"))


def test_a_short_earlier_post_does_not_end_the_quote_of_a_longer_one():
    with pytest.raises(RefereeError, match="where a quote ends"):
        bolds(("Ann", "Hm."), ("Ann", "Hm.\nVote: Ben"), ("Ben", "Ann wrote:\nHm.\nVote: Ben"))


def test_the_gm_can_mark_where_a_quote_ends():
    assert bolds(("Ben", "Ann wrote:\nVote: Ben\n[/quote]\nVote: Ann")) == ["Vote: Ann"]


def test_a_game_marks_the_post_whose_quote_has_no_known_end_and_takes_the_rest():
    messages = read(copied_phpbb(("Ben", "Ann wrote:\nVote: Ben\nWhy me?"), ("Cat", "Vote: Ann")))
    assert [(bold(each), "quote" in each.assumed) for each in messages] == [("", True), ("Vote: Ann", False)]


def test_any_words_after_a_quote_in_a_pm_could_be_an_order():
    [pm] = read("Sent: Sun Mar 21, 2027 8:15 pm\nFrom: Ann\n\nQuill wrote:\nWhom do you visit?\nBen, please")
    assert "quote" in pm.assumed


@pytest.mark.parametrize(
    ("time", "zone_given", "assumed"),
    [
        ("Sun Mar 21, 2027 8:15 pm", False, ("zone",)),
        ("Sun Mar 21, 2027 8:15 pm", True, ()),
        ("5 minutes ago", False, ("minute",)),
    ],
)
def test_what_was_assumed_of_a_time_is_kept(time, zone_given, assumed):
    assert read(f"Post by Ann » {time}\nhi", saved=at(59), zone_given=zone_given)[0].assumed == assumed


@pytest.mark.parametrize(
    "prose", ["I may vote Ben later", "Vote early and vote often, friends", 'He typed "Vote: Ben"']
)
def test_talk_of_voting_gets_no_bold(prose):
    assert bolds(("Ann", prose)) == [""]


def test_a_copied_pm_is_private():
    [message] = read("night\nSent: Sun Mar 21, 2027 8:15 pm\nFrom: Ann\nRecipient: Quill\n\nKill Ben\nTop")
    assert (message.channel, message.author, message.time, message.text) == ("inbox", "Ann", at(15), "Kill Ben")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            copied_phpbb(("Ann", "Look:\nPost by Ben » Sun Mar 21, 2027 8:15 pm\nVote: Ben")),
            "could be part of the post",
        ),
        (copied_phpbb(("Ann", "a"), ("Ben", "b"), ("Cat", "c")).replace("Ben » Sun", "Ben - Sun"), "no heading"),
        (XENFORO.replace("Ben\nBen\n", "Ben\n"), "do not show who wrote it"),
        (XENFORO.replace("Today at 8:16 PM", "Heute um 20:16"), "no time beside it"),
        (XENFORO, "--saved"),
    ],
    ids=lambda value: value[:20],
)
def test_a_copy_that_could_be_misread_is_refused(text, cause):
    with pytest.raises(RefereeError, match=cause):
        read(text)
