"""Prints each figure against its target, and exits with 1 if any is missed. See docs/speed.md."""

import compileall
import os
import platform
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import referee
from benchmarks import count, deadline, long_game, long_post, new_post, night, old_games, rebuild, two_services
from benchmarks.figures import Figure

ROWS = {
    "rebuild": rebuild.measure,
    "night": night.measure,
    "count": count.measure,
    "long-post": long_post.measure,
    "long-game": long_game.measure,
    "long-campaign": long_game.measure,
    "new-post": new_post.measure,
    "old-games": old_games.measure,
    "deadline": deadline.measure,
    "two-services": two_services.measure,
}


def measure(row: str) -> list[Figure]:
    """In a process and a folder of its own, so that no row works in another's heap."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as process:
        return process.submit(ROWS[row], Path(folder)).result()


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
def main(rows: tuple[str, ...]) -> None:
    """Measure these rows, or all of them."""
    compileall.compile_dir(Path(referee.__file__).parent, quiet=1)  # as pip does, except for a checkout
    click.echo(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    missed = 0
    for row in {ROWS[row]: row for row in rows or ROWS}.values():  # two rows may share one measuring
        if row == "two-services" and not os.environ.get("REFEREE_TEST_POSTGRES"):
            click.echo(f"{row:<14}{'MISSED':<8}{two_services.NO_SERVER}")
            missed += 1
            continue
        for figure in measure(row):
            click.echo(f"{figure.row or row:<14}{figure}")
            missed += not figure.met
    sys.exit(f"Targets missed: {missed}." if missed else 0)


if __name__ == "__main__":
    main()
