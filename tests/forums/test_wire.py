"""What is written once for every engine: credentials, redirects, time-outs and pacing."""

import logging
import pickle
import threading
import time
import traceback
from datetime import timedelta

import httpx
import msgspec
import pytest

from referee.errors import RefereeError
from referee.forums import ForumError, Presence, Private, Refused, ResultUnknown, Secret, TryLater, connect, wire
from tests.forums.contract import letter, secret, this_second
from tests.forums.standins.discourse import Discourse
from tests.forums.standins.server import Response


@pytest.fixture
def site():
    with Discourse() as started:
        yield started


@pytest.fixture
def sleeps(monkeypatch):
    """Every wait, with none of them waited. No time passes."""
    asked, now = [], time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


def test_secrets_and_private_texts_do_not_show_themselves():
    key = Secret("s3cret\n")
    assert key.reveal() == "s3cret"
    assert "s3cret" not in f"{key} {key!r} {[Private('s3cret')]}"
    for encode in (pickle.dumps, msgspec.json.encode):
        with pytest.raises(TypeError):
            encode(key)


@pytest.mark.parametrize("url", ["https://referee:s3cret@a.example", "https://a.example/?key=s3cret", "s3cret", ""])
def test_an_address_that_could_hold_a_secret_is_refused_without_being_quoted(url):
    with pytest.raises(RefereeError) as refusal:
        connect("discourse", url, "referee", Secret("key"))
    assert "s3cret" not in "".join(traceback.format_exception_only(refusal.value))


def test_a_mistyped_engine_or_a_broken_secret_is_named():
    with pytest.raises(RefereeError, match='Did you mean "phpbb"'):
        connect("phbb", "https://a.example", "referee", Secret("key"))
    with pytest.raises(RefereeError, match="one line"):
        Secret("two\nlines")


def test_no_credential_reaches_a_log_line_or_an_error(board, forum, thread, caplog):
    caplog.set_level(logging.DEBUG)
    forum.lock(thread, True)
    forum.send_private(["Ann"], "Your role", secret("role"))
    sessions = {each.split("=")[1] for r in board.requests for each in (r.headers["Cookie"] or "=").split("; ")} - {""}
    echo = {"xenforo": {"errors": [{"code": "x", "message": board.secret}]}}.get(
        board.engine, {"errors": [board.secret]}
    )
    board.before = lambda request: Response(echo, 422)
    with pytest.raises(ForumError) as refusal:
        forum.reply(thread, letter("echo"))
    shown = caplog.text + "".join(traceback.format_exception(refusal.value))
    assert "HTTP Request" in shown
    assert [each for each in (board.secret, *sessions) if each in shown] == []


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_to_another_server_is_never_followed(board, forum, thread, status):
    forum.me()
    with Discourse() as other:
        board.before = lambda request: Response("", status, [("Location", f"{other.url}/login?key=s3cret")])
        with pytest.raises(Refused, match=f"redirects to {other.url}\\. If"):
            forum.read_thread(thread)
        with pytest.raises(ForumError):
            forum.reply(thread, letter("moved"))
        with board.connect() as fresh, pytest.raises(Refused):
            fresh.me()
        assert other.requests == []


def test_a_redirect_within_the_forum_is_followed_but_not_for_ever(site):
    thread = site.new_thread()
    with site.connect() as forum:
        site.before = lambda r: None if r.arg("moved") else Response("", 301, [("Location", "?moved=1&include_raw=1")])
        assert len(forum.read_thread(thread).posts) == 1
        site.before = lambda r: Response("", 301, [("Location", r.target)])
        with pytest.raises(Refused, match="circle"):
            forum.read_thread(thread)


def test_a_maintenance_page_is_never_taken_for_an_answer(board, forum, thread):
    forum.me()
    notice = Response("<html><body>Back soon</body></html>")
    board.before = lambda request: notice if board.is_write(request) else None
    for write in (lambda: forum.reply(thread, letter("lost")), lambda: forum.lock(thread, True)):
        with pytest.raises(ResultUnknown):
            write()
    board.before = lambda request: notice
    for read in (lambda: forum.read_thread(thread), forum.read_conversations, lambda: forum.find("lost", thread)):
        with pytest.raises(TryLater):
            read()


def test_a_write_that_times_out_is_unknown_and_one_that_never_connects_is_not(monkeypatch):
    send, stored, given_up = httpx.HTTPTransport.handle_request, threading.Event(), threading.Event()

    def impatiently(transport, request):
        """Only the wait for a write's answer is cut, so that nothing else can time out."""
        assert request.extensions["timeout"]["read"] == 77
        if request.method == "POST":
            request.extensions["timeout"]["read"] = 0.01
        return send(transport, request)

    def store_and_hang(request):
        if site.is_write(request):
            site.answer(request)
            stored.set()
            given_up.wait()
            raise Response("Too late")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", impatiently)
    with Discourse() as site:
        thread, forum, site.before = site.new_thread(), site.connect(timeout=77), store_and_hang
        with pytest.raises(ResultUnknown, match="ReadTimeout"):
            forum.reply(thread, letter("slow"))
        given_up.set()
        stored.wait()
        assert forum.find("slow", thread).presence == Presence.FOUND
    with forum, pytest.raises(TryLater, match="cannot be reached"):
        forum.reply(thread, letter("down"))


def test_no_write_begins_once_the_senders_lease_may_be_running_out(site, monkeypatch):
    site.join("Ann")
    clock = time.monotonic
    with site.connect() as forum:
        site.before = lambda request: monkeypatch.setattr(
            time, "monotonic", lambda: clock() + forum.pace.last_start + 1
        )
        with pytest.raises(TryLater, match="too slowly"):
            forum.send_private(["Ann"], "Your role", secret("late"))
    assert site.inbox("Ann") == []


def test_a_long_wait_is_reported_and_the_forum_is_left_alone_meanwhile(site, sleeps):
    thread, site.wait = site.new_thread(), 600
    with site.connect() as forum:
        site.fail("429-text", on="read")
        for call in (forum.read_thread, forum.first_post):
            with pytest.raises(TryLater) as refusal:
                call(thread)
            assert refusal.value.wait == pytest.approx(600)
    assert (len(site.requests), sum(sleeps)) == (1, 0)


def test_requests_are_spaced_and_more_widely_after_a_rate_limit(site, sleeps):
    thread = site.new_thread()
    with site.connect(gap=100) as forum:
        forum.first_post(thread)
        site.fail("429", on="read")
        forum.first_post(thread)
        forum.first_post(thread)
    turns = [round(each, -1) for each in sleeps if each > 1]  # no time passes, so the waits add up
    assert turns == [100, 200, 300, 500]


def test_an_answer_past_the_size_limit_is_given_up(site, monkeypatch):
    monkeypatch.setattr(wire, "MAX_BYTES", 5_000)
    with site.connect() as forum, pytest.raises(TryLater):
        forum.read_thread(site.new_thread("words " * 1000))


def test_a_cached_answer_promises_only_as_far_as_its_age(site, sleeps):
    thread, site.stopped = site.new_thread(), this_second()

    def from_a_cache(request):
        response = site.answer(request)
        response.headers.append(("Age", "600"))
        return response

    site.before = from_a_cache
    with site.connect(settling=2) as forum:
        assert forum.read_thread(thread).before == site.now() - timedelta(seconds=602)


def test_the_checkup_warns_of_a_wrong_clock(site):
    site.skew = timedelta(minutes=5)
    with site.connect() as forum:
        assert [each.topic for each in forum.checkup(site.new_thread()) if each.verdict != "ok"] == ["clock"]


def test_a_cursor_serves_only_what_it_was_made_from(site):
    with site.connect() as forum:
        cursor = forum.read_thread(site.new_thread()).cursor
        with pytest.raises(ValueError, match="something else"):
            forum.read_thread(site.new_thread(), cursor)
