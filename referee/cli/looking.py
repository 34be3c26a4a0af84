"""Commands that show a game, and change nothing."""

import click

from referee.app import log_text, previews
from referee.app.status import status as status_of
from referee.cli.options import AT, GAME, UNFOLD, Call, example, looks, takes_call
from referee.cli.output import echo_entries, echo_json, echo_lines, echo_status, letter_json, tell_gm
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.message import THREAD
from referee.reports.markup import plain

commands = click.Group()


@commands.command(epilog=example("status"))
@takes_call(GAME, AT)
def status(call: Call) -> None:
    """The phase, the deadline and who has yet to act. For your eyes only."""
    model = call.game.read()
    seen = model.view(GM)
    if call.as_json:
        groups = (key for key in ("living", "awaited") if hasattr(seen.board, key))
        players = {key: [seen.seats[seat].name for seat in getattr(seen.board, key)] for key in groups}
        echo_json({"game": call.game.name, "phase": seen.phase, **players, "status": status_of(model)})
    else:
        click.echo(log_text.gm_page(model).render("status"))
        echo_status(model)


@commands.command(epilog=example("count", "count --as-of 57"))
@click.option("--as-of", metavar="POST", help="The count just after this post.")
@takes_call(GAME, AT)
def count(call: Call, as_of: str | None) -> None:
    """The vote count, or where a campaign stands, ready to post."""
    entry = call.game.entry(THREAD, as_of.lstrip("#")) if as_of else None
    text = call.game.count(entry)
    if call.as_json:
        seen = call.game.view(EVERYONE, entry)
        players = [seat.name for seat in seen.seats]
        echo_json({"phase": seen.phase, "players": players, "count": getattr(seen.board, "count", None), "text": text})
    else:
        click.echo(text)


@commands.command(epilog=example("view", "view --as Ann", "view --public"))
@click.option("--as", "player", metavar="NAME", help="Show only what this player knows.")
@click.option("--public", is_flag=True, help="Show only what everyone knows.")
@looks
def view(call: Call, player: str | None, public: bool) -> None:
    """Every role and order, or every sheet. For your eyes only."""
    viewer: Viewer = EVERYONE if public else call.game.seat(player) if player else GM
    seen = call.game.view(viewer)
    if call.as_json:
        echo_json(seen)
    else:
        click.echo(call.game.read().page(seen, "plain").render("view"))


@commands.command(epilog=example("preview"))
@UNFOLD
@takes_call(GAME, AT)
def preview(call: Call, unfold: bool) -> None:
    """What closing the phase would do, step by step. Nothing is final."""
    if call.game.read().folded.preview and not unfold:
        if call.as_json:
            echo_json({"steps": [], "letters": [], "folded": True})
        tell_gm(call, "folded-preview")
        return
    (lines, letters), model = previews.of_closing(call.game), call.game.read()
    if call.as_json:
        echo_json({"steps": lines, "letters": [letter_json(model, letter) for letter in letters]})
        return
    echo_lines(lines, "")
    for letter in letters:
        click.echo(f"\n{f' Would go to {model.address(letter.to)} ':-^78}\n{plain(letter.body)}")
    click.echo("\nThis is only a preview. To make it final, run `referee close`.")


@commands.command(epilog=example("inbox", "inbox --clear"))
@click.option("--clear", is_flag=True, help="You have seen these: do not show them again.")
@looks
def inbox(call: Call, clear: bool) -> None:
    """What needs you: unclear votes, edits, late messages."""
    matters, page = call.game.inbox(), log_text.gm_page(call.game.read())
    if call.as_json:
        echo_json(matters)
    else:
        click.echo(page.render("inbox", matters=matters, cleared=clear))
    if clear:
        call.game.clear_inbox()


@commands.command(epilog=example("log", "log --last 20"))
@click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the last N entries.")
@UNFOLD
@looks
def log(call: Call, last: int | None, unfold: bool) -> None:
    """Every post, PM and act of yours, with its entry number and result."""
    model = call.game.read()
    model.folds = not unfold
    entries = log_text.entries(model)[-(last or 0) :]
    if call.as_json:
        echo_json(entries)
    else:
        echo_entries(model, entries)
