"""Counting a thread with no game set up."""

from pathlib import Path
from typing import Any

import click

from referee.cli.options import FILE, example
from referee.cli.reading import COUNTING, Reading, reads_files
from referee.reading.names import read_names, valid_name
from referee.reading.tables import Table
from referee.reading.vocabulary import Vocabulary, read_words
from referee.reports.markup import Style


def _names(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    """Names apart by commas, or one a line as in a pasted list. Only there may a name hold a comma."""
    return [valid_name(name) for text in given for name in read_names(text)]


def _pairs(_context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[tuple[str, str]]:
    halves = [text.partition("=") for text in given]
    for left, sign, right in halves:
        if not (left.strip() and right.strip()):
            raise click.BadParameter(f'write it as {option.metavar}, not "{left}{sign}{right}".')
    return [(valid_name(left), valid_name(right)) for left, _, right in halves]


def _post(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    return given.strip().lstrip("#") if given else None


def _words(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> Vocabulary:
    """Each is LIST=WORD, or a file with a [words] table, such as a game file."""
    added: dict[str, list[str]] = {}
    for text in given:
        name, sign, word = text.partition("=")
        is_pair = sign and name.strip().isidentifier()
        table = Table({name.strip(): [word]}, "--words") if is_pair else Table.read(Path(text)).table("words")
        for name, words in read_words(table).items():
            added.setdefault(name, []).extend(words)
    return Vocabulary.adding(added)


def _link(_context: click.Context, _option: click.Parameter, given: str) -> str:
    if given and not (given.startswith(("http://", "https://")) and "{id}" in given):
        raise click.BadParameter("it must be a web address with {id} where the post's number goes.")
    return given


@click.command(
    epilog=example(
        "tally page-1.html page-2.html",
        'tally thread.csv --players "Ann, Ben, Cy" --from 120 --as-of 157',
        "tally thread.txt --gm Zed --replace Ben=Dot --alias annie=Ann --format markdown",
        'tally thread.html --words "vote=[X]" --words vote_out=yeet',
        "tally --json day-1.json day-2.json",
    )
)
@click.argument("files", nargs=-1, type=FILE)
@click.option("--players", metavar="NAMES", multiple=True, callback=_names, help="The living, with commas between.")
@click.option("--dead", metavar="NAMES", multiple=True, callback=_names, help="Players who are out of the game.")
@click.option("--gm", "gms", metavar="NAMES", multiple=True, callback=_names, help="Who runs the game.")
@click.option("--replace", "replacements", metavar="OLD=NEW", multiple=True, callback=_pairs, help="A replacement.")
@click.option("--alias", "aliases", metavar="NICKNAME=PLAYER", multiple=True, callback=_pairs, help="A nickname.")
@click.option("--from", "first", metavar="POST", callback=_post, help="The day's first post.")
@click.option("--as-of", "last", metavar="POST", callback=_post, help="The count just after this post.")
@click.option("--majority/--no-majority", default=True, help="Whether a majority ends the day.")
@click.option("--bold/--no-bold", "needs_bold", default=True, help="Whether a vote needs bold.")
@click.option(
    "--words",
    "vocabulary",
    metavar="LIST=WORD|FILE",
    multiple=True,
    callback=_words,
    help="Another word for voting, as in vote=[X], or a file with a [words] table.",
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["bbcode", "markdown", "plain"], case_sensitive=False),
    default="bbcode",
    help="How to print the count. [default: bbcode]",
)
@click.option("--post-link", metavar="URL", default="", callback=_link, help="A post's address, with {id} in it.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON: one line a file, each counted on its own.")
@click.option("--join", is_flag=True, help="With --json, count the files together as one thread.")
@reads_files
def tally(
    files: tuple[Path, ...], style: Style, post_link: str, as_json: bool, join: bool, reading: Reading, **said: Any
) -> None:
    """Count the votes in a thread, with no game set up.

    FILES are the thread's pages, in any order: saved from a browser, or as text, CSV or JSON. The count is ready to
    post. Notes for you alone follow it, on standard error. If two files hold different texts of one post, the first
    file's counts.

    With no --players, the file's own list is used, or else everyone who posts from --from on. With no --gm, the GM is
    the busiest author who is no player or, with no list of players, the author of the thread's first post. A GM's posts
    never vote. Repeat --replace, in order, for a seat that changed hands twice.

    --no-bold is for text that was copied off a page. It still misses votes that read as talk, so a saved page is safer.
    """
    from referee.kits.hidden_role.tools import tally as counter  # other commands start faster without it
    from referee.kits.hidden_role.tools.tally import batch, data

    brief = counter.Brief(**said)
    if as_json and not join:
        for each in batch.count_each(files, reading, brief):
            click.echo(each)
        return
    counted = counter.tally(list(reading.threads(files, COUNTING._replace(players=brief.names))), brief)
    if as_json:
        click.echo(data.as_line(counted))
        return
    from referee.kits.hidden_role.tools.tally import report

    click.echo(report.as_post(counted, style, post_link))
    if notes := report.notes(counted):
        click.echo(f"\n{notes}", err=True)
