"""Following a thread with no account."""

from contextlib import closing

import pytest

from referee.forums import Pace, Refused, guest
from referee.forums.kinds import KINDS, kind_of, thread_in
from tests.forums.standins.misago import Misago
from tests.forums.standins.phpbb import PhpBB
from tests.forums.standins.server import Response


@pytest.fixture(params=[PhpBB, pytest.param(Misago, marks=pytest.mark.slow)])
def board(request):
    with request.param() as started:
        started.join("Ann", "Ben")
        yield started


@pytest.fixture
def visitor(board):
    with closing(guest.visit(board.engine, board.url, Pace(gap=0, settling=0))) as forum:
        yield forum


def texts(reading):
    return [(post.deleted, post.text.removeprefix("<p>").removesuffix("</p>")) for post in reading.posts]


def test_it_reads_every_page_once_and_then_only_what_has_changed(board, visitor):
    thread = board.new_thread("Post zero.")
    posts = [board.post(("Ann", "Ben")[number % 2], thread, f"Post {number}.") for number in range(1, 27)]
    reading = visitor.read_thread(thread)
    assert [post.id for post in reading.posts[1:]] == posts
    assert reading.posts[1].author.name == "Ben"
    reading = visitor.read_thread(thread, reading.cursor)
    asked = len(board.requests)
    reading = visitor.read_thread(thread, reading.cursor)
    assert reading.posts == []
    assert len(board.requests) - asked <= 4  # the last page and one past it, each perhaps by a redirect

    board.delete(posts[2])
    board.edit(posts[-1], "Changed.")
    board.post("Ann", thread, "The latest.")
    changes = texts(visitor.read_thread(thread, reading.cursor))
    assert changes == [(True, "Post 3."), (False, "Changed."), (False, "The latest.")]
    assert all(request.method == "GET" for request in board.requests)


def test_it_gives_the_ids_and_times_that_an_account_would_get(board, visitor):
    thread = board.new_thread()
    board.post("Ann", thread, "Good morning.")
    with board.connect() as forum:
        [seen, known] = (each.read_thread(thread).posts[-1] for each in (visitor, forum))
    assert (seen.id, seen.author, seen.time, seen.text) == (known.id, known.author, known.time, known.text)


@pytest.mark.parametrize("board", [PhpBB], indirect=True)
def test_it_keeps_out_of_what_robots_txt_rules_out(board, visitor):
    thread = board.new_thread()
    board.before = lambda request: request.path == "/robots.txt" and Response("User-agent: *\nDisallow: /")
    with pytest.raises(Refused, match=r"robots\.txt"):
        visitor.read_thread(thread)
    assert [request.path for request in board.requests] == ["/robots.txt"]


def test_a_forums_kind_is_told_from_its_front_page(board):
    assert kind_of(guest.front_page(board.url)) == board.engine


@pytest.mark.parametrize(
    ("engine", "link"),
    [
        ("discourse", "f.example/t/mafia-2027/1234/56?u=ann"),
        ("discourse", "f.example/t/1234/56"),
        ("misago", "f.example/t/mafia-7/1234/2/#post-9"),
        ("xenforo", "f.example/threads/mafia-7.1234/page-3#post-99"),
        ("xenforo", "f.example/index.php?threads/1234/"),
        ("phpbb", "f.example/viewtopic.php?f=2&t=1234&start=20"),
        ("phpbb", "f.example/viewtopic.php?t=1234"),
        ("smf", "f.example/index.php?topic=1234.msg99#msg99"),
        ("mybb", "f.example/showthread.php?tid=1234&pid=99"),
        ("mybb", "f.example/thread-1234-page-2.html"),
        ("vbulletin", "f.example/showthread.php?1234-Mafia-7/page2"),
        ("vbulletin", "f.example/showthread.php?t=1234&page=2"),
        ("invision", "f.example/topic/1234-mafia-7/page/2/"),
    ],
)
def test_a_threads_number_is_found_in_a_link_to_any_of_its_pages(engine, link):
    assert thread_in(link, engine) == "1234"
    assert thread_in(f"f.example/{KINDS[engine].thread.format(thread=1234)}", engine) == "1234"
