"""Many games on one forum, whose days all end at the same moment."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import games
from benchmarks.figures import Figure, require
from benchmarks.forum import Forum
from benchmarks.processes import Service
from referee.app import Game, Referee
from referee.app.connecting.forum_list import POLL
from referee.game.acts import GmMovedDeadline

GAMES, POSTS, LATENCY = 500, 20, 0.05
NOTICE = POLL + timedelta(seconds=50)  # first, with no latency, the service reads each thread and opens each chat


def measure(folder: Path) -> list[Figure]:
    with Forum() as forum, Referee(folder / "referee.db") as referee:
        forum.join("Quill", *games.PLAYERS)
        threads = {thread: _open(referee, thread) for thread in (forum.new_thread() for _ in range(GAMES))}
        time.sleep(1)  # the forum keeps whole seconds, and no post may seem older than the deal
        lot = Random(1)
        for thread in threads:
            for author, text in games.day_posts(lot, POSTS):
                forum.post(author, thread, text)
        deadline = (datetime.now(UTC) + NOTICE).replace(microsecond=0)
        for game in threads.values():
            game.act(GmMovedDeadline(game.view().phase.number, deadline))
            games.send_all(game)
        with Service(folder, forum, poll=f"{POLL.seconds}s") as service:
            service.wait_until(lambda: datetime.now(UTC) > deadline - POLL, 300)
            forum.before = lambda request: time.sleep(LATENCY)
            service.wait_until(lambda: all(_reports(forum, thread, deadline) for thread in threads), 150)
            unlocked = service.wait_until(lambda: not any(map(forum.is_locked, threads)), 120)
            unlocked_after = (datetime.now(UTC) - deadline).total_seconds()
            sent = all(service.wait_until(lambda game=game: not game.outbox(), 120) for game in threads.values())
            sent_after = (datetime.now(UTC) - deadline).total_seconds()
            peak, complaints = service.peak_megabytes(), service.complaints()
        reports = [_reports(forum, thread, deadline) for thread in threads]
        require(not complaints, f"The service complains: {complaints[:5]}")
        require(unlocked and sent, "A thread is still locked, or a letter has not gone out.")
        require(all(len(found) == 1 for found in reports), "A game has no report, or two.")
        require(all(len(game.view().board.living) == 12 for game in threads.values()), "A day had no lynch.")
    delays = [(found[0].time - deadline).total_seconds() for found in reports]
    return [
        Figure(max(delays), "at most", 15, " s", f"the last of {GAMES} reports; half by {median(delays):.1f} s"),
        Figure(unlocked_after, "at most", 40, " s", f"the last unlock; every letter was out by {sent_after:.0f} s"),
        Figure(peak, "under", 500, " MB", "the service"),
    ]


def _open(referee: Referee, thread: str) -> Game:
    game = referee.open(games.settings(f"game-{thread}", games.game_file(thread=thread)), start=True)
    games.send_all(game)
    return game


def _reports(forum: Forum, thread: str, deadline: datetime) -> list:
    posts = forum.topics[int(thread)].posts
    return [post for post in posts if post.author is forum.referee and post.time > deadline and "Night 1" in post.text]
