"""What one new post costs a running service in a long game, against the same in a short one.

The cost is CPU time. Waiting on the forum and the disk takes as long in either game, and would only flatter the ratio.
"""

import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import games
from benchmarks.figures import Figure, require
from benchmarks.forum import Forum
from benchmarks.processes import Service
from referee.app import Referee

SHORT, LONG, ROUNDS = 200, 20_000, 21
_BETWEEN_ROUNDS = 0.8  # seconds with no request, at a poll of one second


def measure(folder: Path) -> list[Figure]:
    with ExitStack() as stack:
        tables = [_Table(folder / str(size), size, stack) for size in (SHORT, LONG)]
        for table in tables:
            table.wait_for_the_service()
        for table in tables:
            table.post_at_each_poll()
        short, long = (table.cost() for table in tables)
    detail = f"{long * 1e3:.1f} ms of CPU at {LONG:,} posts; {short * 1e3:.1f} ms at {SHORT}"
    return [Figure(long / short, "at most", 2, "×", detail)]


class _Table:
    """One game, with a forum and a service of its own."""

    def __init__(self, folder: Path, size: int, stack: ExitStack) -> None:
        folder.mkdir()
        self._lot = Random(1)
        self._forum = stack.enter_context(Forum())
        self._forum.join("Quill", *games.PLAYERS)
        self._thread = self._forum.new_thread()
        referee = stack.enter_context(Referee(folder / "referee.db"))
        self._game = referee.open(games.settings("game", games.game_file(thread=self._thread)), start=True)
        games.send_all(self._game)
        time.sleep(1)  # the forum keeps whole seconds, and no post may seem older than the deal
        for author, text in games.day_posts(self._lot, size - 1):
            self._forum.post(author, self._thread, text)
        self._vote()
        self._service = stack.enter_context(Service(folder, self._forum, poll="1s"))
        self._asked = time.monotonic()
        self._cpu: list[float] = []  # at the start of each round

    def wait_for_the_service(self) -> None:
        def has_counted() -> bool:
            posts = (vote.post for wagon in self._game.view().board.count.wagons for vote in wagon.votes)
            return self._latest_vote in posts and not self._game.outbox()

        require(self._service.wait_until(has_counted, 120), "The service did not count the latest vote.")

    def post_at_each_poll(self) -> None:
        def before(_: object) -> None:
            if time.monotonic() - self._asked > _BETWEEN_ROUNDS and len(self._cpu) <= ROUNDS:
                self._cpu.append(self._service.cpu_seconds())
                self._vote()
            self._asked = time.monotonic()

        self._asked, self._forum.before = time.monotonic(), before

    def cost(self) -> float:
        require(self._service.wait_until(lambda: len(self._cpu) > ROUNDS, 180), "The service stopped polling.")
        self.wait_for_the_service()
        require(not self._service.complaints(), f"The service complains: {self._service.complaints()}")
        return median(after - before for before, after in pairwise(self._cpu))

    def _vote(self) -> None:
        text = f"[b]Unvote[/b]\n{games.vote(self._lot)}"  # or a vote for the same player would keep its old post
        self._latest_vote = self._forum.post(self._lot.choice(games.PLAYERS), self._thread, text)
