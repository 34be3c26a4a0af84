"""The `referee` command. It reads arguments and prints results: no rule lives here."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from referee.cli.sections import Sections
from referee.errors import RefereeError
from referee.game.edition import EDITION

EXAMPLES = """\b
A game of Mafia, from start to finish:
  referee new game.toml              write a game file, then edit it
  referee start game.toml            deal the roles
  referee outbox                     see what to post and send
  referee sent --all                 ...and say that you have
  referee feed --thread posts.txt    hand in what the players wrote
  referee feed --pm orders.txt
  referee close                      end the day or night

\b
A tabletop campaign goes the same way, with these besides:
  referee new game.toml --ruleset freeform
  referee do /help                   the commands for you and the players

To see one played, run `referee demo`, or `referee demo --ruleset freeform`. Each command has its own --help."""


@click.group(cls=Sections, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="referee", message=f"%(prog)s, version %(version)s (edition {EDITION})")
def referee() -> None:
    """The referee for play-by-post forum games."""


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code. Whatever goes wrong is told in one line."""
    try:
        return referee.main(arguments, "referee", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "referee"
        return _fail(f"{error.format_message()} See `{command} --help`.", 2)
    except click.Abort:
        return _fail("Stopped.", 130)
    except click.ClickException as error:
        return _fail(error.format_message(), 1)
    except RefereeError as error:
        return _fail(str(error), 1)
    except OSError as error:
        return _fail(f"{error.filename or 'A file'}: {error.strerror}.", 1)
    except UnicodeEncodeError:
        return _fail("Some letters came in an unknown encoding. If you typed them, try again with PYTHONUTF8=1.", 1)
    except Exception as error:
        if os.environ.get("REFEREE_DEBUG"):
            raise
        return _fail(f"This is a fault in referee: {error!r}. Set REFEREE_DEBUG=1 to see where.", 70)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # reports are pasted, so nothing may be lost
    # A log in memory is many small objects that all stay. By default the collector would walk them again and again.
    gc.set_threshold(50_000)
    code = run()
    gc.freeze()  # and once more on the way out
    sys.exit(code)


def _fail(message: str, code: int) -> int:
    click.echo(f"referee: {' '.join(message.split())}", err=True)
    return code
