"""Commands for what is to be posted and sent."""

import json
import re
from datetime import timedelta
from pathlib import Path

import click

from referee.app import Receipt, RefereeError, log_text, published
from referee.app.access import player_links
from referee.app.outbox import chores, letters
from referee.app.outbox import opening as opening_post
from referee.app.referee import templates_for
from referee.cli.options import BY, ENCODING, FILE, GAME, Call, acts, changes, example, looks, read_input, takes_call
from referee.cli.output import echo_json, letter_heading, letter_json, report, tell_gm
from referee.game.acts import GmSetNote
from referee.reading.message import THREAD
from referee.reading.tables import MAX_BYTES

commands = click.Group()

FROM_FILE = click.option("--file", type=FILE, help="Take the text from a file, or - for standard input.")


@commands.command(epilog=example("outbox", "outbox 7 > report.txt", "outbox --list", "outbox --all --last 20"))
@click.argument("number", required=False)
@click.option("--list", "brief", is_flag=True, help="One line for each letter.")
@click.option("--all", "everything", is_flag=True, help="Sent and withdrawn letters too.")
@click.option("--first", type=click.IntRange(min=1), metavar="N", help="Only the first N letters.")
@click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the last N letters.")
@looks
def outbox(call: Call, number: str | None, brief: bool, everything: bool, first: int | None, last: int | None) -> None:
    """Everything to post and send, ready to paste.

    With a number, it prints that letter's text and nothing else.
    """
    if first and last:
        raise click.UsageError("Give --first or --last, not both.")
    redated, model = [] if brief else call.game.update_deadlines(), call.game.read()
    for letter in redated:
        click.echo(log_text.gm_page(model).line("gm.redated", number=letter.number), err=True)
    unsent = model.outbox.unsent() if call.as_json else chores.in_sending_order(model)
    listed = list(model.outbox.letters.values()) if everything else unsent
    total = len(listed)
    listed = [letters.find(model, number)] if number else listed[:first][-(last or 0) :]
    if not number and len(listed) < total:
        click.echo(f"These are {len(listed)} of {total} letters.", err=True)
    if number or call.as_json or not brief:
        listed = [player_links.with_link(call.game, each) for each in listed]
    if call.as_json:
        echo_json(letter_json(model, listed[0]) if number else [letter_json(model, each) for each in listed])
    elif number:
        click.echo(listed[0].text)
    elif brief:
        click.echo(
            "\n".join(f"{letter_heading(model, each)}: {each.subject}" for each in listed) or "The outbox is empty."
        )
    else:
        for letter in listed:
            text = letter.text
            if model.folded.hides(letter):
                text = log_text.gm_page(model).line("gm.folded-letter", number=letter.number)
            click.echo(f"{'=' * 78}\n{letter_heading(model, letter)}\nSubject: {letter.subject}\n{'-' * 78}\n{text}\n")
        done = "As each goes out, run `referee sent NUMBER`; or `referee sent --all` at the end."
        click.echo(f"{'=' * 78}\n{done}" if model.outbox.unsent() else "The outbox is empty.")
        for letter in published.dropped_news(model):
            click.echo(log_text.gm_page(model).line("matters.untold", detail=letter.number))


@commands.command(epilog=example("sent 7", "sent 1-15", 'sent --all --at "2027-03-01 21:05"'))
@click.argument("numbers", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Everything now in the outbox.")
@changes
def sent(call: Call, numbers: tuple[str, ...], everything: bool) -> None:
    """Mark letters as sent. A phase's opening post starts its clock."""
    if everything == bool(numbers):
        raise click.UsageError("Give the letters' numbers, or --all.")
    unsent = call.game.outbox()
    keys: list[int | str] = [letter.number for letter in unsent] if everything else []
    for number in numbers:
        run = re.fullmatch(r"(\d{1,9})-(\d{1,9})", number)
        within = [letter.number for letter in unsent if run and int(run[1]) <= letter.number <= int(run[2])]
        keys += within or [number]
    receipt, model = call.game.mark_sent(*keys), call.game.read()
    marked = [letter for letter in unsent if model.outbox.letters[letter.reference].sent]
    if marked and not call.as_json:
        click.echo("Marked as sent. If you have missed one, `referee outbox NUMBER` still prints it.")
        click.echo("\n".join(f"  {letter_heading(model, letter)}: {letter.subject}" for letter in marked))
    phase = model.state.phase
    opened = any(letter.queued.opens == phase.number for letter in marked)
    if opened and call.at and phase.opened - model.now >= timedelta(minutes=1):  # --at may leave out the seconds
        tell_gm(call, "sent-too-early")
    report(call, receipt)


@commands.command(epilog=example("edit 7                     opens your editor", "edit 7 --file report.txt"))
@click.argument("number")
@FROM_FILE
@ENCODING
@takes_call(BY, GAME)
def edit(call: Call, number: str, file: Path | None) -> None:
    """Rewrite a letter that has not gone out.

    Its readers get the new text. The GMs, and anyone who is given the full export, can read every version.
    """
    text = read_input(file, MAX_BYTES) if file else click.edit(letters.find(call.game.read(), number).body)
    if text is None:
        raise RefereeError("The editor saved nothing, so the letter is as it was.")
    _report_on(call, number, call.game.edit(number, text, by=call.signed["by"]))


@commands.command(epilog=example("drop 7", "drop 7 --told"))
@click.argument("number")
@click.option("--told", is_flag=True, help="Players have its news in another way, so their pages may show it.")
@looks
def drop(call: Call, number: str, told: bool) -> None:
    """Take a letter out of the outbox without sending it.

    If it reports a removal or the ending, the players' pages stop short of that until you add --told.
    """
    _report_on(call, number, call.game.drop(number, told=told))


@commands.command(epilog=example('announce "The forum is down on Sunday."', "announce --file story.txt"))
@click.argument("text", required=False)
@FROM_FILE
@ENCODING
@click.option("--in", "thread", metavar="NAME", help='Which thread, or "main", if not that of the open phase.')
@changes
def announce(call: Call, text: str | None, file: Path | None, thread: str | None) -> None:
    """Write a public post of your own."""
    report(call, call.game.write(THREAD, _text(text, file), thread))


@commands.command(epilog=example('tell Ann "You hear hoofsteps on the roof."'))
@click.argument("player")
@click.argument("text", required=False)
@FROM_FILE
@ENCODING
@changes
def tell(call: Call, player: str, text: str | None, file: Path | None) -> None:
    """Write a private notice of your own.

    The player, whoever replaces them and the GMs can read it, and so can anyone who is given the full export.
    """
    report(call, call.game.write(call.game.seat(player), _text(text, file)))
    tell_gm(call, "who-reads-a-letter")


@commands.command(epilog=example('note "No talking about ongoing games."', 'note ""'))
@click.argument("text")
@acts
def note(call: Call, text: str) -> None:
    """Set the public note under each count. An empty one removes it."""
    report(call, call.game.act(GmSetNote(text.strip(), **call.signed)))


@commands.command(epilog=example("opening"))
@looks
def opening(call: Call) -> None:
    """The opening post as it should read now."""
    text = opening_post.text(call.game.read())
    if call.as_json:
        echo_json({"text": text})
    else:
        click.echo(text)


@commands.command(epilog=example("templates", "templates phase_closed", "templates deaths.drain"))
@click.argument("name", required=False)
@looks
def templates(call: Call, name: str | None) -> None:
    """List a game's templates and lines, or print one to copy."""
    loader = call.game.read().templates
    if call.as_json:
        echo_json({"templates": sorted(loader.files), "words": loader.words})
    elif name is None:
        folder = call.templates or templates_for(call.database)
        click.echo(f"To override one of these, save it as NAME.txt in {folder}:\n  {', '.join(sorted(loader.files))}")
        click.echo(f"To override one of these, put it in {folder / 'words.toml'}:\n  {', '.join(sorted(loader.words))}")
    elif "." in name or name in loader.words:
        lines = "".join(f"    {_quoted(variant)},\n" for variant in loader.variants(name))
        click.echo(f"{name} = [\n{lines}]")
    else:
        click.echo(loader.source_to_copy(name), nl=False)


def _report_on(call: Call, number: str, receipt: Receipt) -> None:
    """The letter is named first, so that a slip in its number shows."""
    if not call.as_json:
        model = call.game.read()
        letter = letters.find(model, number)
        click.echo(f"{letter_heading(model, letter)}: {letter.subject}")
    report(call, receipt)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _text(text: str | None, file: Path | None) -> str:
    if (text is None) == (file is None):
        raise click.UsageError("Give the text, or --file.")
    return read_input(file, MAX_BYTES) if file else text or ""
