"""Feeding in, exporting and auditing a long game, against the same for one a tenth as long."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp

from benchmarks import games
from benchmarks.figures import Figure, require
from benchmarks.processes import REFEREE, Run, run

SHORT, LONG, RUNS = 2_000, 20_000, 3
_CAMPAIGN = f'ruleset = "freeform"\ngm = "Quill"\nplayers = {json.dumps(games.PLAYERS[:5])}'
_ROLLS = ("/roll 1d20+{might} to hit", "/check wits vs 12", "[roll]2d6+1[/roll]", "/roll 4d6kh3")

Posts = Callable[[Random, int], Iterator[tuple[str, str]]]


def mafia(folder: Path) -> list[Figure]:
    return _measure(folder, games.game_file(day="2000h"), games.day_posts)


def campaign(folder: Path) -> list[Figure]:
    return _measure(folder, _CAMPAIGN, _campaign_posts)


def _campaign_posts(lot: Random, number: int) -> Iterator[tuple[str, str]]:
    """Every fourth post rolls. In every hundredth the GM changes sheets, or one time in five, corrects a roll."""
    players = games.PLAYERS[:5]
    yield from ((name, f"/create Sir {name}: might 2, wits 1, hp 12") for name in players)
    for post in range(len(players) + 1, number + 1):
        if post % 500 == 1:
            yield "Quill", f"/correct #{post - 1} /roll 1d20+3"
        elif post % 500 == 0:
            yield lot.choice(players), "/roll 1d20+1"
        elif post % 100 == 1:
            yield "Quill", f"{games.talk(lot)}\n/xp everyone 5 for pressing on"
        else:
            yield lot.choice(players), games.talk(lot) + ("" if post % 4 else f"\n{lot.choice(_ROLLS)}")


def _measure(folder: Path, toml: str, posts: Posts) -> list[Figure]:
    (folder / "game.toml").write_text(toml, "utf-8")
    for size in (SHORT, LONG):
        (folder / f"{size}.jsonl").write_text(games.as_jsonl(posts(Random(1), size)), "utf-8")
    shorts, longs = zip(*((_work(folder, SHORT), _work(folder, LONG)) for _ in range(RUNS)), strict=True)
    short, long = (median(sum(each.seconds for each in work.values()) for work in size) for size in (shorts, longs))
    seconds = ", ".join(f"{name} {median(work[name].seconds for work in longs):.1f}" for name in longs[0])
    peaks = {name: max(work[name].megabytes for work in longs) for name in longs[0]}
    detail = f"{long:.1f} s at {LONG:,} posts ({seconds}); {short:.1f} s at {SHORT:,}"
    return [
        Figure(long / short, "at most", 12, "×", detail),
        Figure(max(peaks.values()), "under", 300, " MB", ", ".join(f"{name} {peaks[name]:.0f}" for name in peaks)),
    ]


def _work(files: Path, size: int) -> dict[str, Run]:
    """The game is ended first, since only then does an export hold all that an audit needs."""
    folder = Path(mkdtemp(dir=files))
    run(folder, REFEREE, "start", "../game.toml", "--at", games.START.isoformat())
    run(folder, REFEREE, "sent", "--all", "--at", games.START.isoformat())
    feed = run(folder, REFEREE, "feed", "--thread", f"../{size}.jsonl")
    run(folder, REFEREE, "end", "--no-winners")
    export = run(folder, REFEREE, "export", "game.jsonl")
    audit = run(folder, REFEREE, "audit", "--json", "game.jsonl")
    report = json.loads(audit.output)
    require(report["messages"] == size and report["finished"] and not report["doubts"], f"The audit says {report}.")
    return {"feed": feed, "export": export, "audit": audit}
