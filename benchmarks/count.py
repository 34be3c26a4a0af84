"""`referee count` on a long game, against a Python that does nothing."""

import sys
from pathlib import Path
from random import Random

from benchmarks import games
from benchmarks.figures import Figure, require, side_by_side
from benchmarks.processes import REFEREE, run

POSTS, RUNS = 5_000, 21


def measure(folder: Path) -> list[Figure]:
    (folder / "game.toml").write_text(games.game_file(day="2000h"), "utf-8")
    (folder / "posts.jsonl").write_text(games.as_jsonl(games.day_posts(Random(1), POSTS)), "utf-8")
    run(folder, REFEREE, "start", "game.toml", "--at", games.START.isoformat())
    run(folder, REFEREE, "sent", "--all", "--at", games.START.isoformat())
    run(folder, REFEREE, "feed", "--thread", "posts.jsonl")
    require(run(folder, REFEREE, "count").output.count("(#") == len(games.PLAYERS), "The count lacks a vote.")
    ours, idle = side_by_side(
        RUNS, lambda: run(folder, REFEREE, "count").seconds, lambda: run(folder, sys.executable, "-c", "pass").seconds
    )
    detail = f"{ours * 1e3:.0f} ms at {POSTS:,} posts; python -c pass takes {idle * 1e3:.1f} ms"
    return [Figure(ours / idle, "at most", 14, "×", detail)]
