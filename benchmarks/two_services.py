"""Many running games on PostgreSQL: what a second service costs the forum, and how soon it takes over."""

import os
import re
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks import games
from benchmarks.figures import Figure, require
from benchmarks.forum import Forum
from benchmarks.processes import Service
from referee.app import Referee
from referee.app.connecting import linking
from referee.app.connecting.forum_list import POLL, ForumConfig
from referee.game.acts import GmMovedDeadline
from tests.postgres import scratch_database

GAMES, POSTS, DUE, LATENCY = 2_000, 5, 50, 0.05  # so many games fall due after each kill
NO_SERVER = (
    "Not measured. It needs REFEREE_TEST_POSTGRES, the postgresql:// URL of an account that may create databases. "
    'To get one, run: pip install -e ".[postgres]" && exports=$(.ci/services start) && eval "$exports"'
)


def measure(folder: Path) -> list[Figure]:
    server = os.environ["REFEREE_TEST_POSTGRES"]
    with scratch_database(server) as database, _Watched() as forum, ExitStack() as stack:
        threads = _open_games(database, forum)
        referee = stack.enter_context(Referee(database))

        def start(name: str) -> Service:
            (folder / name).mkdir()
            return stack.enter_context(Service(folder / name, forum, f"{POLL.seconds}s", database))

        first = start("first")
        require(first.wait_until(lambda: len(forum.threads_read()) == GAMES, 600), "Not every thread was read.")
        for game in (referee.game(f"game-{thread}") for thread in threads[-2 * DUE :]):  # these are the last
            require(first.wait_until(lambda game=game: not game.outbox(), 120), "A letter has not gone out.")
        forum.latency = LATENCY
        alone = forum.requests_in_one_poll()
        second = start("second")
        together = forum.requests_in_one_poll()
        takeovers = [_take_over(first, second, forum, referee, threads[-DUE:])]
        restarted = start("restarted")
        require(restarted.wait_until(restarted.is_serving, 300), "The first service did not start again.")
        takeovers.append(_take_over(second, restarted, forum, referee, threads[-2 * DUE : -DUE]))
        complaints = [line for service in (first, second, restarted) for line in service.complaints()]
        require(not complaints, f"A service complains: {complaints[:5]}")
        reported = [len(_reports(forum, thread)) for thread in threads]
        require(reported == [0] * (GAMES - 2 * DUE) + [1] * 2 * DUE, "A report is missing, or one too many.")
    there, back = takeovers
    return [
        Figure(together / alone, "at most", 1.1, "×", f"{together:,} requests in a poll with two; {alone:,} with one"),
        Figure(max(takeovers), "at most", 60, " s", f"to take {GAMES:,} games over: {there:.0f} s, back {back:.0f} s"),
    ]


class _Watched(Forum):
    """It counts requests, and notes which threads are read."""

    def __init__(self) -> None:
        super().__init__()
        self.latency = 0.0
        self.asked: list[str] = []
        self.before = self._note

    def threads_read(self) -> set[str]:
        return set(re.findall(r"/threads/(\d+)/posts", " ".join(self.asked)))

    def requests_in_one_poll(self) -> int:
        self.asked = []
        time.sleep(POLL.total_seconds())
        asked, read = len(self.asked), len(self.threads_read())
        require(read >= 0.9 * GAMES, f"Only {read} threads were read in a poll, so the service is not keeping up.")
        return asked

    def _note(self, request) -> None:
        self.asked.append(request.path)
        time.sleep(self.latency)


def _open_games(database: str, forum: Forum) -> list[str]:
    """Each has a conversation in the inbox, and in every tenth a player has written."""
    forum.join("Quill", *games.PLAYERS)
    threads, lot = [forum.new_thread() for _ in range(GAMES)], Random(1)
    config = ForumConfig(forum.engine, forum.url, forum.account, None)
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(_open, database, config), (threads[::2], threads[1::2])))
    time.sleep(1)  # the forum keeps whole seconds, and no post may seem older than the deal
    for number, thread in enumerate(threads):
        chat = forum.new_topic(f"[game-{thread}]", [forum.referee, forum.user("Ann")])
        forum.add(chat, forum.user("Ann") if number % 10 == 0 else forum.referee, "Is there any news?")
        for author, text in games.day_posts(lot, POSTS - 1):
            forum.post(author, thread, text)
        forum.post("Ann", thread, games.vote(lot))
    return threads


def _open(database: str, config: ForumConfig, threads: Sequence[str]) -> None:
    with Referee(database) as referee:
        for thread in threads:
            settings = games.settings(f"game-{thread}", games.game_file(thread=thread))
            game = referee.open(replace(settings, service=replace(settings.service, chats=False)))
            # As a service would have done during the sign-ups, so that it has no change of address to announce.
            linking.note_forum(game, config.account, config.address_of(thread))
            game.start()
            games.send_all(game)


def _take_over(killed: Service, survivor: Service, forum: _Watched, referee: Referee, due: Sequence[str]) -> float:
    """From the kill until the survivor has read every thread, and reported each day that has ended meanwhile."""
    killed.kill()
    began = time.monotonic()
    deadline = (datetime.now(UTC) + timedelta(seconds=5)).replace(microsecond=0)
    for game in (referee.game(f"game-{thread}") for thread in due):
        game.act(GmMovedDeadline(game.view().phase.number, max(deadline, game.now() + timedelta(seconds=1))))
    forum.asked = []

    def has_taken_over() -> bool:
        return all(_reports(forum, thread) for thread in due) and len(forum.threads_read()) == GAMES

    require(survivor.wait_until(has_taken_over, 300), "The survivor did not take over.")
    took = time.monotonic() - began
    # A letter that is on its way at the next kill would hold up only its own game, which is not what is measured.
    for game in (referee.game(f"game-{thread}") for thread in due):
        require(survivor.wait_until(lambda game=game: not game.outbox(), 120), "A letter has not gone out.")
    return took


def _reports(forum: Forum, thread: str) -> list[str]:
    return [text for text in forum.texts(thread, by=forum.account)[1:] if "Night 1" in text]
