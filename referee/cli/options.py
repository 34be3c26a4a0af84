"""The options that commands share, and the call that they add up to."""

import functools
import sys
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

import click

from referee import app
from referee.errors import RefereeError
from referee.game.settings import Settings
from referee.reading import tables, times
from referee.reading.message import INBOX, THREAD, Channel
from referee.reading.text import decoded, read_bytes

Command = Callable[..., None]
FILE = click.Path(path_type=Path, allow_dash=True)

JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
TEMPLATES = click.option("--templates", type=FILE, envvar="REFEREE_TEMPLATES", help="Your folder of templates.")
DATABASE = click.option(
    "--db", default="referee.db", envvar="REFEREE_DB", help="An SQLite file or a PostgreSQL URL. [default: referee.db]"
)
GAME = click.option("-g", "--game", "game_name", envvar="REFEREE_GAME", help="Which game, if there are several.")
PLAYER = click.argument("player")
AT = click.option("--at", metavar="TIME", help='When this happened, if not now: "2027-03-01 21:00".')
BY = click.option("--by", default="", metavar="NAME", help="Which GM is acting, for the log.")
WHY = click.option("--why", default="", metavar="TEXT", help="The reason, which GMs and the full export have.")
UNFOLD = click.option("--unfold", is_flag=True, help="Show the players' secret script, though yours is not in.")
ENCODING = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,  # `read_input` looks it up
    callback=lambda context, _, name: context.meta.update(encoding=name),
    help="How the files were saved, if their accents are misread: windows-1250.",
)


class Signed(TypedDict):
    by: str
    why: str


class Call:
    """One run of a command."""

    def __init__(self, options: dict[str, Any], stack: ExitStack) -> None:
        from referee.app.referee import database_at  # `tally` opens no game, and starts faster without it

        self.as_json: bool = options.pop("as_json")
        self.database = database_at(options.pop("db"))
        self.templates: Path | None = options.pop("templates")
        self.game_name: str | None = options.pop("game_name", None)
        self.at: str | None = options.pop("at", None)
        self.signed = Signed(by=options.pop("by", ""), why=options.pop("why", ""))
        self._stack = stack

    def referee(self, *, create: bool = False) -> "app.Referee":
        if not create and isinstance(self.database, Path) and not self.database.exists():
            raise RefereeError(
                f"There is no database at {self.database}. Move to the folder that has your games, or give --db. "
                "For a first game, write its file with `referee new`, then `referee open` it."
            )
        if not create and isinstance(self.database, Path) and not self.database.stat().st_size:
            raise RefereeError(f"The database {self.database} is an empty file. It may have been cut short in copying.")
        return self._stack.enter_context(app.Referee(self.database, templates=self.templates))

    @cached_property
    def game(self) -> "app.Game":
        game = self.referee().game(self.game_name)
        return game.at(times.read_time(self.at, game.settings.zone)) if self.at else game

    def time(self, text: str) -> datetime:
        return times.read_time(text, self.game.settings.zone)

    def entries(self, numbers: tuple[int, ...], posts: tuple[str, ...], pms: tuple[str, ...]) -> list[int]:
        by_id: list[tuple[Channel, str]] = [(THREAD, each) for each in posts]
        by_id += [(INBOX, each) for each in pms]
        found = [*numbers, *(self.game.entry(channel, each.lstrip("#")) for channel, each in by_id)]
        if not found:
            raise click.UsageError("Name an entry from `referee log`, or give --post or --pm.")
        return found


def takes_call(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Add the shared options and these, and pass them to the command as one `Call`."""

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(**given: Any) -> None:
            with ExitStack() as stack:
                call = Call(given, stack)
                function(call, **given)

        wrapped: Command = command
        for option in reversed((*options, JSON, DATABASE, TEMPLATES)):
            wrapped = option(wrapped)
        return wrapped

    return decorate


looks = takes_call(GAME)
changes = takes_call(GAME, AT)
acts = takes_call(BY, WHY, GAME, AT)


def read_input(path: Path, limit: int) -> str:
    """A file's text, or standard input's for `-`. A command that calls this takes the `ENCODING` option."""
    return read_encoded(path, limit, named_encoding())


def named_encoding() -> str | None:
    encoding: str | None = click.get_current_context().meta["encoding"]
    return encoding


def read_encoded(path: Path, limit: int, encoding: str | None) -> str:
    source = source_of(path)
    data = _standard_input(limit) if str(path) == "-" else read_bytes(path, limit)
    text, guess = decoded(data, source, encoding)
    if guess:
        click.echo(f"{source} was read as {guess}. If its names look wrong, give --encoding.", err=True)
    return text


def read_table(path: Path) -> tables.Table:
    return tables.Table.parse(read_input(path, tables.MAX_BYTES), source_of(path))


def read_settings(path: Path) -> Settings:
    """From a game file, whose name is the game's unless it gives another."""
    from referee.app.rulesets import settings_from

    return settings_from(read_table(path), "game" if str(path) == "-" else path.stem)


def source_of(path: Path) -> str:
    return "Standard input" if str(path) == "-" else str(path)


def _standard_input(limit: int) -> bytes:
    data = sys.stdin.buffer.read(limit + 1)
    if len(data) > limit:
        raise RefereeError(f"Standard input is larger than the limit of {limit // 1_000_000} MB.")
    return data


def example(*lines: str) -> str:
    return "\b\nFor example:\n" + "\n".join(f"  referee {line}" for line in lines)
