"""The options for reading files of posts, which `feed` and `tally` share."""

import functools
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo

import click

from referee.cli.options import ENCODING, Command, named_encoding, read_encoded, source_of
from referee.errors import RefereeError
from referee.reading.files import MAX_BYTES, Defaults, Thread, read_thread
from referee.reading.files.columns import read_chosen
from referee.reading.message import THREAD, Markup
from referee.reading.times import DateOrder, read_time, read_zone

COUNTING = Defaults(THREAD, zone=ZoneInfo("UTC"), counting=True)  # a count needs only the order of times
QUIET_SECONDS = 0.5  # work that is over by then shows no progress


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


_OPTIONS = (
    click.option("--markup", type=_one_of(*get_args(Markup)), help="The markup of posts, where the file does not say."),
    click.option("--zone", metavar="ZONE", help="The zone of times that name none: Europe/London."),
    click.option("--dates", type=_one_of("dmy", "mdy"), help="Whether 03/04/2027 has the day or the month first."),
    click.option("--repeated-hour", type=_one_of("first", "second"), help="Which 01:30, when the clocks go back."),
    click.option("--saved", metavar="TIME", help='When the page was saved or copied, for times such as "Yesterday".'),
    click.option(
        "--column", "columns", multiple=True, metavar="FIELD=HEADING", help="Which column is which: text=Reply."
    ),
    ENCODING,
)


class Reading(NamedTuple):
    """What the GM said about the files."""

    markup: Markup | None
    zone: str | None
    dates: DateOrder | None
    repeated_hour: Literal["first", "second"] | None
    saved: str | None
    columns: tuple[str, ...]
    encoding: str | None = None

    def threads(self, files: Sequence[Path], usual: Defaults = COUNTING) -> Iterator[Thread]:
        """Each file's thread, or standard input's if there are no files. The options overrule `usual`."""
        defaults = self._over(usual)
        began = time.monotonic()
        for count, file in enumerate(files or (Path("-"),), 1):
            source = source_of(file)
            text = read_encoded(file, MAX_BYTES, self.encoding)
            with progress(f"Reading file {count} of {len(files) or 1}", began):
                thread = read_thread(text, source, defaults)
            if not thread.messages and not thread.players:
                raise RefereeError(f"{source} holds no messages.")
            yield thread

    def _over(self, usual: Defaults) -> Defaults:
        zone = read_zone(self.zone) if self.zone else usual.zone
        return usual._replace(
            markup=self.markup or usual.markup,
            tell_markup=self.markup is None,
            zone=zone,
            zone_given=bool(self.zone),
            dates=self.dates,
            columns=read_chosen(self.columns),
            repeated_hour=self.repeated_hour,
            saved=read_time(self.saved, zone, dates=self.dates) if self.saved else None,
        )


def reads_files(function: Command) -> Command:
    """Add the options, and pass them to the command as one `Reading` named `reading`."""

    @functools.wraps(function)
    def command(*args: Any, **given: Any) -> None:
        reading = Reading(
            **{name: given.pop(name) for name in Reading._fields if name in given}, encoding=named_encoding()
        )
        function(*args, reading=reading, **given)

    wrapped: Command = command
    for option in reversed(_OPTIONS):
        wrapped = option(wrapped)
    return wrapped


@contextmanager
def progress(doing: str, began: float | None = None) -> Iterator[None]:
    """On a terminal, one line of standard error says what is taking the time. It is wiped afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    start, done = began or time.monotonic(), threading.Event()

    def tick() -> None:
        line = ""
        while True:
            if (taken := time.monotonic() - start) >= QUIET_SECONDS:
                line = f"{doing}: {taken:.0f} s"
                click.echo(f"\r{line}", err=True, nl=False)
            if done.wait(0.25):
                break
        if line:
            click.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
