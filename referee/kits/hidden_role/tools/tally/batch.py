"""Counts many files, each as a thread of its own."""

import gc
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from referee.cli.reading import COUNTING, Reading
from referee.errors import RefereeError
from referee.kits.hidden_role.tools.tally.counting import tally
from referee.kits.hidden_role.tools.tally.data import as_line
from referee.kits.hidden_role.tools.tally.lineup import Brief

MANY = 50  # files. Fewer are counted sooner than more processes can start.
_AT_A_TIME = 4


def count_each(files: Sequence[Path], reading: Reading, brief: Brief) -> Iterator[str]:
    """A line of JSON each, in order, up to the first that cannot be counted. With no files, it reads standard input."""
    count = partial(_count, reading, brief, len(files) > 1)
    cores = _cores() if len(files) >= MANY and all(file.is_file() for file in files) else None
    if cores is None:
        yield from map(_or_raise, map(count, files or [Path("-")]))
        return
    with cores:
        yield from map(_or_raise, cores.map(count, files, chunksize=_AT_A_TIME))


def _cores() -> Executor | None:
    from concurrent.futures import ProcessPoolExecutor

    try:
        return ProcessPoolExecutor(initializer=gc.freeze)  # or each would walk, and so copy, all that it shares
    except (OSError, NotImplementedError):  # some hosts and phones give processes no shared locks
        return None


def _count(reading: Reading, brief: Brief, is_one_of_many: bool, file: Path) -> str | RefereeError:
    """A fault is returned, since raising it would lose the counts that are sent back along with it."""
    try:
        pages = list(reading.threads([file], COUNTING._replace(players=brief.names)))
    except RefereeError as error:
        return RefereeError(str(error))
    try:
        return as_line(tally(pages, brief))
    except RefereeError as error:
        return RefereeError(f"{file}: {error}" if is_one_of_many else str(error))


def _or_raise(counted: str | RefereeError) -> str:
    if isinstance(counted, RefereeError):
        raise counted
    return counted
