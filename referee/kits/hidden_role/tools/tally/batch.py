"""Counts many files, each as a thread of its own."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from referee.cli.reading import COUNTING, Reading
from referee.errors import RefereeError
from referee.kits.hidden_role.tools.tally.counting import tally
from referee.kits.hidden_role.tools.tally.lineup import Brief
from referee.kits.hidden_role.tools.tally.report import as_json

MANY = 50  # files. Fewer are counted sooner than more processes can start.
_AT_A_TIME = 8


def count_each(files: Sequence[Path], reading: Reading, brief: Brief) -> Iterator[dict[str, Any]]:
    """In the order given, up to the first that cannot be counted. With no files, it reads standard input."""
    count = partial(_count, reading, brief, len(files) > 1)
    if len(files) < MANY or not all(file.is_file() for file in files):
        yield from map(_or_raise, map(count, files or [Path("-")]))
        return
    with ProcessPoolExecutor() as cores:
        yield from map(_or_raise, cores.map(count, files, chunksize=_AT_A_TIME))


def _count(reading: Reading, brief: Brief, is_one_of_many: bool, file: Path) -> dict[str, Any] | str:
    """A fault is returned, since raising it would lose the counts that are sent back along with it."""
    try:
        pages = list(reading.threads([file], COUNTING._replace(players=brief.names)))
    except RefereeError as error:
        return str(error)
    try:
        return as_json(tally(pages, brief))
    except RefereeError as error:
        return f"{file}: {error}" if is_one_of_many else str(error)


def _or_raise(counted: dict[str, Any] | str) -> dict[str, Any]:
    if isinstance(counted, str):
        raise RefereeError(counted)
    return counted
