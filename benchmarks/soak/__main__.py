"""Prints where the kills fell and what they did, and exits with 1 on any fault. See docs/speed.md."""

import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import click
from rich.console import Console
from rich.table import Table

from benchmarks.soak.checks import KINDS
from benchmarks.soak.soaking import Result, soak


@click.command()
@click.option("--kills", type=click.IntRange(2), default=1000, show_default=True, help="Shared between the databases.")
@click.option("--seed", default=1, show_default=True, help="For the deals, the players' moves and the kills' aim.")
@click.option("--only", type=click.Choice(["sqlite", "postgres"]), help="Use only this database.")
def main(kills: int, seed: int, only: str | None) -> None:
    """Kill `referee serve` at random moments through whole games, on SQLite and on $REFEREE_TEST_POSTGRES."""
    servers = {"sqlite": None, "postgres": os.environ.get("REFEREE_TEST_POSTGRES", "")}
    names = [only] if only else list(servers)
    if "postgres" in names and not servers["postgres"]:
        raise click.UsageError("Set REFEREE_TEST_POSTGRES, as `.ci/services start` does, or give --only sqlite.")
    began = time.monotonic()
    with ProcessPoolExecutor(len(names)) as pool:
        runs = {
            name: pool.submit(soak, name, servers[name], (kills + place) // len(names), seed)
            for place, name in enumerate(names)
        }
    results = {name: run.result() for name, run in runs.items()}
    Console().print(_table(results))
    faults = [f"{name}, {kind}: {sentence}" for name, result in results.items() for kind, sentence in result.faults]
    for fault in faults:
        click.echo(fault)
    verdict = f"Faults: {len(faults)}." if faults else "Nothing was lost, doubled or leaked, and every audit passed."
    click.echo(f"{kills} kills with seed {seed}, in {time.monotonic() - began:.0f} s. {verdict}")
    sys.exit(1 if faults else 0)


def _table(results: dict[str, Result]) -> Table:
    table = Table("", *results, box=None)
    table.add_row("kills", *(f"{each.kills:,}" for each in results.values()))
    sections = {
        "  while {}": [each.cut_short for each in results.values()],
        "{}": [each.totals for each in results.values()],
    }
    for heading, counts in sections.items():
        for row in sum(counts, Counter()):
            table.add_row(heading.format(row), *(f"{each[row]:,}" for each in counts))
    for kind in KINDS:
        table.add_row(kind, *(str(sum(found == kind for found, _ in each.faults)) for each in results.values()))
    return table


if __name__ == "__main__":
    main()
