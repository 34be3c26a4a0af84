"""`referee post` and then `referee count` in a very long game, against the same in a short one."""

from collections.abc import Callable
from datetime import timedelta
from itertools import count, cycle
from pathlib import Path
from random import Random

from benchmarks import games
from benchmarks.figures import Figure, require, side_by_side
from benchmarks.processes import REFEREE, run
from referee.app import Message, Referee

SHORT, LONG, RUNS, BATCH = 1_000, 100_000, 12, 10_000


def measure(folder: Path) -> list[Figure]:
    long, short = side_by_side(RUNS, _trial(folder / "long", LONG), _trial(folder / "short", SHORT))
    detail = f"{long * 1e3:.0f} ms at {LONG:,} posts; {short * 1e3:.0f} ms at {SHORT:,}"
    return [Figure(long / short, "at most", 1.5, "×", detail)]


def _trial(folder: Path, posts: int) -> Callable[[], float]:
    """Each run is another player's vote. They take turns to have an id, a time, both or neither."""
    _play(folder, posts)
    numbers, voters, marks = count(posts + 1), cycle(games.PLAYERS), cycle([(), ("id",), ("at",), ("id", "at")])

    def post_and_count() -> float:
        number, voter = next(numbers), next(voters)
        given = {"id": number, "at": (games.START + timedelta(minutes=number)).isoformat()}
        options = [f"--{name}={given[name]}" for name in next(marks)]
        posted = run(folder, REFEREE, "post", voter, f"Post {number}. [b]Vote: No lynch[/b]", *options)
        counted = run(folder, REFEREE, "count")
        require(any("no lynch" in x.lower() and voter in x for x in counted.output.splitlines()), "A vote was lost.")
        return posted.seconds + counted.seconds

    return post_and_count


def _play(folder: Path, posts: int) -> None:
    folder.mkdir()
    with Referee(folder / "referee.db") as referee:
        game = referee.open(games.settings("game", games.game_file(day="2000h")), start=True, at=games.START)
        games.send_all(game.at(games.START))
        messages = [
            Message("thread", author, text, id=str(number), time=games.START + timedelta(minutes=number))
            for number, (author, text) in enumerate(games.day_posts(Random(1), posts), 1)
        ]
        for start in range(0, posts, BATCH):
            game.feed(messages[start : start + BATCH])
