"""Posts a second for `referee tally --json`, start-up included, on made-up days.

Run `python -m benchmarks.tally`. Like real days, they are full of quotes and of talk about votes.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DAYS, POSTS, RUNS = 400, 350, 5
PLAYERS = ["Ann Archer", "benbow77", "CyanFox", "Dot", "Eve of Spring", "finch", "Gus_Grey", "TheHalcyon", "ivy"]
TYPED = [*PLAYERS, *PLAYERS, "Ann", "benbow", "CF", "Halcyon", "Gus Gray", "that liar"]
WORDS = ["I", "think", "that", "the", "vote", "on", "you", "was", "bad,", "and", "this", "wagon", "is", "town.", "Why?"]


def talk(lot: random.Random) -> str:
    return "<br><br>".join("Well " + " ".join(lot.choices(WORDS, k=25)) for _ in range(lot.randint(1, 4)))


def vote(lot: random.Random) -> str:
    return f'<br><span class="bbvote" title="An official vote.">VOTE: {lot.choice(TYPED)}</span>'


def post(lot: random.Random, number: int) -> dict[str, object]:
    quoted = f"<cite>Someone wrote:</cite>{talk(lot)}{vote(lot) * (lot.random() < 0.2)}"
    quote = f"<blockquote><div>{quoted}</div></blockquote>" * lot.choice((0, 0, 0, 1, 2))
    html = quote + talk(lot) + vote(lot) * (lot.random() < 0.1)
    return {"number": number, "author": lot.choice(PLAYERS), "time": "2027-03-01T12:00", "html": html}


def main() -> None:
    lot = random.Random(1)
    # Players who never post keep a majority out of reach, so that every post is read.
    seats = [[name] for name in PLAYERS] + [[f"Quiet {name}"] for name in ("Kim", "Lou", "Max", "Ned", "Oz", "Pia")]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{day}.json") for day in range(DAYS)]
        for file in files:
            file.write_text(json.dumps({"players": seats, "posts": [post(lot, number) for number in range(POSTS)]}))
        times = []
        for _ in range(RUNS):
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "referee", "tally", "--json", *files], check=True, capture_output=True
            )
            times.append(time.perf_counter() - began)
    print(f"{DAYS * POSTS / min(times):,.0f} posts a second at best, {DAYS * POSTS / max(times):,.0f} at worst")


if __name__ == "__main__":
    main()
