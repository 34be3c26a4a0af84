"""The options for reading files of posts, which `feed` and `tally` share."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

import click

from referee.cli.options import Command, read_input
from referee.errors import RefereeError
from referee.reading.files import MAX_BYTES, Defaults, Thread, read_thread
from referee.reading.message import THREAD, Markup
from referee.reading.times import read_time, read_zone

_OPTIONS = (
    click.option(
        "--markup",
        type=click.Choice(["bbcode", "markdown", "html", "text"], case_sensitive=False),
        help="The markup of posts, where the file does not say.",
    ),
    click.option("--zone", metavar="ZONE", help="The zone of times that name none: Europe/London."),
    click.option(
        "--dates",
        type=click.Choice(["dmy", "mdy"], case_sensitive=False),
        help="Whether 03/04/2027 has the day or the month first.",
    ),
    click.option("--saved", metavar="TIME", help='When the page was saved or copied, for times such as "Yesterday".'),
)


class Reading(NamedTuple):
    """What the GM said about the files."""

    markup: Markup | None
    zone: str | None
    dates: Literal["dmy", "mdy"] | None
    saved: str | None

    def threads(self, files: Sequence[Path], usual: Defaults | None = None) -> Iterator[Thread]:
        """Each file's thread, or standard input's if there are no files. `usual` holds a game's own settings.

        With no game, messages are public and times are UTC: a count needs only their order.
        """
        defaults = self._over(usual or Defaults(THREAD, zone=ZoneInfo("UTC")))
        for file in files or (Path("-"),):
            source = "Standard input" if str(file) == "-" else str(file)
            thread = read_thread(read_input(file, MAX_BYTES), source, defaults)
            if not thread.messages:
                raise RefereeError(f"{source} holds no messages.")
            yield thread

    def _over(self, usual: Defaults) -> Defaults:
        zone = read_zone(self.zone) if self.zone else usual.zone
        saved = read_time(self.saved, zone) if self.saved else None
        return usual._replace(markup=self.markup or usual.markup, zone=zone, dates=self.dates, saved=saved)


def reads_files(function: Command) -> Command:
    """Add the options, and pass them to the command as one `Reading` named `reading`."""

    @functools.wraps(function)
    def command(*args: Any, **given: Any) -> None:
        reading = Reading(*(given.pop(name) for name in Reading._fields))
        function(*args, reading=reading, **given)

    wrapped: Command = command
    for option in reversed(_OPTIONS):
        wrapped = option(wrapped)
    return wrapped
