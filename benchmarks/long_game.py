"""Feeding in, exporting and auditing a long game, against one a tenth as long; and a campaign against Mafia."""

import json
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp

from benchmarks import games
from benchmarks.figures import Figure, require
from benchmarks.processes import REFEREE, Run, run

SHORT, LONG, RUNS = 2_000, 20_000, 5
_CAMPAIGN = f'ruleset = "freeform"\ngm = "Quill"\nplayers = {json.dumps(games.PLAYERS[:5])}'
_ROLLS = ("/roll 1d20+{might} to hit", "/check wits vs 12", "[roll]2d6+1[/roll]", "/roll 4d6kh3")

Posts = Callable[[Random, int], Iterator[tuple[str, str]]]


def measure(folder: Path) -> list[Figure]:
    """Both rows at once, so that the two games take turns and neither is measured twice."""
    mafia = _Game(folder / "mafia", games.game_file(day="2000h"), games.day_posts)
    campaign = _Game(folder / "campaign", _CAMPAIGN, _campaign_posts)
    for _, game, size in product(range(RUNS), (mafia, campaign), (SHORT, LONG)):
        game.runs[size].append(_work(game.folder, size))
    ours, theirs = campaign.seconds(LONG), mafia.seconds(LONG)
    against_mafia = Figure(ours / theirs, "at most", 2, "×", f"{ours:.1f} s; {theirs:.1f} s for Mafia")
    rows = {
        "long-game": [mafia.growth(), mafia.memory(under=300)],
        "long-campaign": [campaign.growth(), against_mafia, campaign.memory(under=200)],
    }
    return [figure._replace(row=row) for row, figures in rows.items() for figure in figures]


class _Game:
    """Its files, and each run of the three commands on them."""

    def __init__(self, folder: Path, toml: str, posts: Posts) -> None:
        self.folder = folder
        self.runs: dict[int, list[dict[str, Run]]] = {SHORT: [], LONG: []}
        folder.mkdir()
        (folder / "game.toml").write_text(toml, "utf-8")
        for size in self.runs:
            (folder / f"{size}.jsonl").write_text(games.as_jsonl(posts(Random(1), size)), "utf-8")

    def seconds(self, size: int) -> float:
        return median(sum(each.seconds for each in work.values()) for work in self.runs[size])

    def growth(self) -> Figure:
        short, long, longs = self.seconds(SHORT), self.seconds(LONG), self.runs[LONG]
        seconds = ", ".join(f"{name} {median(work[name].seconds for work in longs):.1f}" for name in longs[0])
        detail = f"{long:.1f} s at {LONG:,} posts ({seconds}); {short:.1f} s at {SHORT:,}"
        return Figure(long / short, "at most", 12, "×", detail)

    def memory(self, under: int) -> Figure:
        peaks = {name: max(work[name].megabytes for work in self.runs[LONG]) for name in self.runs[LONG][0]}
        detail = ", ".join(f"{name} {peak:.0f}" for name, peak in peaks.items())
        return Figure(max(peaks.values()), "under", under, " MB", detail)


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
