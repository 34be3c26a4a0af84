"""CPU time and peak memory of each command, on a long game. Run it with the numbers of posts to try."""

import json
import os
import random
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

START = datetime(2020, 1, 1, tzinfo=UTC)
PLAYERS = [f"Pony {letter * 3}" for letter in "ABCDEFGHIJKLMNOPQRST"]
TALK = "the town thinks that this pony has been rather quiet since yesterday and I wonder why nobody minds"
GAME = f"""
ruleset = "changeling-mafia"
players = {json.dumps(PLAYERS)}
roles = ["queen", "doctor"]
phases.day = "2000h"
house_rules = {{ majority = false, prod_after = "off", stalemate_cycles = 1 }}
"""


def write_posts(path: Path, number: int) -> None:
    """About 100 words each, and a vote in every tenth."""
    chance = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        for post in range(1, number + 1):
            text = " ".join(chance.choices(TALK.split(), k=chance.randint(10, 190)))
            text += "" if post % 10 else f" 🐴 [b]Vote: {chance.choice(PLAYERS)}[/b]"
            time = (START + timedelta(minutes=post)).isoformat()
            print(json.dumps({"id": post, "author": chance.choice(PLAYERS), "time": time, "text": text}), file=file)


def run(folder: str, *arguments: str) -> str:
    process = subprocess.Popen([sys.executable, "-m", "referee", *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"referee {' '.join(arguments)} failed")
    return f"{usage.ru_utime + usage.ru_stime:6.1f} s {usage.ru_maxrss // 1024:4} MB  {' '.join(arguments)}"


def measure(posts: int) -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "game.toml").write_text(GAME, "utf-8")
        write_posts(Path(folder, "posts.jsonl"), posts)
        run(folder, "start", "game.toml", "--at", START.isoformat())
        run(folder, "sent", "--all", "--at", START.isoformat())
        print(f"{posts:,} posts")
        print(run(folder, "feed", "--thread", "posts.jsonl"))
        for command in ("close", "sent --all", "close --early"):  # a day and a night with no death: a stalemate
            run(folder, *command.split())
        for command in (
            "export game.jsonl",
            "import game.jsonl --db other.db",
            "audit game.jsonl",
            "audit game.jsonl --thread posts.jsonl",
            "page game.jsonl game.html",
        ):
            print(run(folder, *command.split()))


if __name__ == "__main__":
    for size in sys.argv[1:] or ["5000", "20000"]:
        measure(int(size))
