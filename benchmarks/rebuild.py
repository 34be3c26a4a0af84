"""Rebuilding the state of played games from SQLite, against only reading and decoding their rows."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec

from benchmarks import games
from benchmarks.figures import Figure, require, side_by_side, timed
from referee.app import Referee

EVENTS, POSTS_A_DAY, RUNS = 100_000, 200, 9
_ROWS = "SELECT state FROM stored_events ORDER BY rowid"


def measure(folder: Path) -> list[Figure]:
    database, lot = folder / "referee.db", Random(1)
    endings, events = {}, 0
    with Referee(database) as referee:
        while events < EVENTS:
            game = games.play(referee, f"game-{len(endings)}", lot, POSTS_A_DAY)
            endings[game.name] = game.view().ending
            events += sum(1 for _ in game.lines())

    def rebuild() -> None:
        with Referee(database) as referee:
            found = {name: referee.game(name).read(from_start=True).state.ending for name in referee.games()}
        require(found == endings, "The games were rebuilt to other endings.")

    def read() -> None:
        decode = msgspec.json.Decoder().decode
        with closing(sqlite3.connect(database)) as connection:
            for (line,) in connection.execute(_ROWS):
                decode(line)

    ours, raw = side_by_side(RUNS, lambda: timed(rebuild), lambda: timed(read))
    detail = f"{ours:.2f} s for {events:,} events of {len(endings)} games; {raw:.3f} s to read and decode them"
    return [Figure(ours / raw, "at most", 8, "×", detail)]
