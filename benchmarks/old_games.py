"""Starting the service and listing the games, with years of finished games against one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import games
from benchmarks.figures import Figure, require, side_by_side
from benchmarks.processes import REFEREE, Run, front_page, run
from referee.app import Referee
from referee.log.record import GENESIS

GAMES, PLAYED, POSTS_A_DAY, RUNS = 2_000, 5, 40, 9
_NAME = "played"


def measure(folder: Path) -> list[Figure]:
    lot, many, one = Random(1), folder / "many", folder / "one"
    logs = [_play(lot) for _ in range(PLAYED)]
    events = _store(many, logs, GAMES)
    _store(one, logs, 1)
    first = _list(many, GAMES)
    _list(one, 1)

    starts = [(_serve(many, GAMES), _serve(one, 1)) for _ in range(RUNS)]
    seconds, fewer_seconds = (median(each.seconds for each in side) for side in zip(*starts, strict=True))
    memory, less_memory = (median(each.megabytes for each in side) for side in zip(*starts, strict=True))
    long, short = side_by_side(RUNS, lambda: _list(many, GAMES).seconds, lambda: _list(one, 1).seconds)
    served = f"{seconds:.2f} s to serve the front page with {GAMES:,} finished games; {fewer_seconds:.2f} s with one"
    listed = f"{long:.2f} s for `referee games`; {short:.2f} s with one"
    once = f"{first.seconds:.0f} s and {first.megabytes:.0f} MB the first time, to catch up with {events:,} events"
    return [
        Figure(seconds / fewer_seconds, "at most", 1.5, "×", served),
        Figure(memory / less_memory, "at most", 1.25, "×", f"{memory:.0f} MB by then; {less_memory:.0f} MB with one"),
        Figure(long / short, "at most", 2, "×", f"{listed}; {once}"),
    ]


def _play(lot: Random) -> list[tuple[str, bytes]]:
    """Each line, after its topic. The game ends up tied to a forum, whose inbox the service must still sort."""
    with Referee(None) as referee:
        game = games.play(referee, _NAME, lot, POSTS_A_DAY)
        game.configure(games.settings(_NAME, games.game_file(thread="1")))
        game.clear_inbox()
        games.send_all(game)
        return [(entry.record.topic, entry.line) for entry in game.entries()]


def _store(folder: Path, logs: list[list[tuple[str, bytes]]], number: int) -> int:
    """Copies of the played games under other names, with no cache, as an earlier release would have left them."""
    folder.mkdir()
    with Referee(folder / "referee.db"), closing(sqlite3.connect(folder / "referee.db")) as database, database:
        rows = (row for each in range(number) for row in _renamed(logs[each % len(logs)], f"game-{each}"))
        return database.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?)", rows).rowcount


def _renamed(log: list[tuple[str, bytes]], name: str) -> Iterator[tuple[str, int, str, bytes]]:
    previous = GENESIS
    for position, (topic, original) in enumerate(log, 1):
        before, mark, after = original.partition(b'"previous":"')
        line = before + mark + previous.encode() + after[len(previous) :]
        if position == 1:
            line = line.replace(f'"{_NAME}"'.encode(), f'"{name}"'.encode())
        previous = sha256(line).hexdigest()
        yield name, position, topic, line


def _list(folder: Path, number: int) -> Run:
    done = run(folder, REFEREE, "games")
    require(done.output.count("Game over\n") == number, "Not every game was listed as over.")
    return done


def _serve(folder: Path, number: int) -> Run:
    done = front_page(folder)
    page = done.output
    require(f"<h2>game-{number - 1}</h2>" in page and "Game over" in page, "The front page lacks the latest game.")
    return done
