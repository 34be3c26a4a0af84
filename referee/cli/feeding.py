"""Commands that hand in what the players wrote."""

from itertools import chain
from pathlib import Path

import click

from referee.app import Message, RefereeError
from referee.app.intake import pastes
from referee.cli.options import ENCODING, FILE, Call, changes, example, read_input
from referee.cli.output import report
from referee.cli.reading import Reading, progress, reads_files
from referee.game.keys import Verdict
from referee.reading.files import MAX_BYTES
from referee.reading.message import INBOX, THREAD, Channel

commands = click.Group()

AGAIN = click.option("--again", is_flag=True, help="It is new, though it repeats an earlier message word for word.")
ID = click.option("--id", "message_id", help="Its id on the forum, which is in its link.")
IN = click.option("--in", "side", default="", metavar="NAME", help="Which side thread, if not the main one.")


@commands.command(
    epilog=example("feed page1.html page2.html", "feed --thread inn.csv --in inn", "feed --pm < orders.txt")
)
@click.argument("files", nargs=-1, type=FILE)
@click.option("--thread", is_flag=True, help="These are public posts.")
@click.option("--pm", is_flag=True, help="These are private messages to you.")
@IN
@reads_files
@AGAIN
@click.option(
    "--new", multiple=True, type=int, metavar="N", help="Take only this message, which was skipped as a repeat."
)
@changes
def feed(
    call: Call,
    files: tuple[Path, ...],
    thread: bool,
    pm: bool,
    side: str,
    reading: Reading,
    again: bool,
    new: tuple[int, ...],
) -> None:
    """Read files of posts or PMs. What was already seen changes nothing.

    A file can be a saved page, JSON, CSV, or text that you typed or copied off a page. With no file, it reads standard
    input. In typed text, each message starts on a new line:

    \b
      Ann: I'll lock my door tonight
      #57 [2027-03-01 20:15] Ben: [b]Vote: Ann[/b]
    """
    if thread and pm:
        raise click.UsageError("Give --thread or --pm, not both.")
    if side and pm:
        raise click.UsageError("--in names a public thread, so it cannot go with --pm.")
    defaults = pastes.defaults(call.game.read(), THREAD if thread or side else INBOX if pm else None)
    read = [pastes.in_thread(each.messages, side) for each in reading.threads(files, defaults)]
    read = [_numbered(read, new)] if new else read
    with call.game.holding_records():
        with progress(f"Taking in {sum(map(len, read)):,} messages"):
            receipt = call.game.feed(*read, again=again, new=range(1, len(new) + 1))
        report(call, receipt)


def _numbered(files: list[list[Message]], numbers: tuple[int, ...]) -> list[Message]:
    """The messages with these numbers, which count from 1 through all of the files."""
    messages = dict(enumerate(chain(*files), 1))
    if strays := set(numbers) - messages.keys():
        raise RefereeError(f"--new {min(strays)}: the messages are numbered from 1 to {len(messages)}.")
    return [messages[number] for number in sorted(set(numbers))]


@commands.command(epilog=example('post Ann "[b]Vote: Ben[/b]" --id 57 --at "2027-03-01 20:15"'))
@click.argument("author")
@click.argument("text")
@ID
@IN
@AGAIN
@ENCODING
@changes
def post(call: Call, author: str, text: str, message_id: str | None, side: str, again: bool) -> None:
    """Hand in one post from the thread."""
    _one(call, THREAD, author, text, message_id, again, side)


@commands.command(epilog=example('pm Ann "Heal: Gus"', "pm Ann - < message.txt"))
@click.argument("author")
@click.argument("text")
@ID
@AGAIN
@ENCODING
@changes
def pm(call: Call, author: str, text: str, message_id: str | None, again: bool) -> None:
    """Hand in one private message."""
    _one(call, INBOX, author, text, message_id, again)


def _one(
    call: Call, channel: Channel, author: str, text: str, message_id: str | None, again: bool, side: str = ""
) -> None:
    message_id = message_id and message_id.strip().lstrip("#")
    body = read_input(Path(text), MAX_BYTES).strip() if text == "-" else text
    markup = call.game.settings.markup
    message = Message(channel, author, body, markup, message_id, call.time(call.at) if call.at else None, thread=side)
    receipt = call.game.feed([message], again=again)
    if receipt.fed[0].verdict == Verdict.DOUBTFUL:
        why = f"has a #{message_id} like it in another thread" if message_id else "has sent these very words before"
        raise RefereeError(f"Not taken: {author} {why}. If this is a new message, add --again.")
    report(call, receipt)
