"""Commands for tabletop campaigns."""

from pathlib import Path

import click

from referee.cli.options import ENCODING, FILE, Call, acts, example, looks, read_table
from referee.cli.output import echo_json, report
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.message import THREAD

commands = click.Group()
PUBLIC = click.option("--public", is_flag=True, help="Only what everyone may know, ready to post.")


@commands.command(
    context_settings={"ignore_unknown_options": True},
    epilog=example('do "/xp everyone 100 for the rescue"', 'do "/secret /roll 1d20 ambush"', "do /help"),
)
@click.argument("words", nargs=-1, required=True, metavar="COMMANDS")
@acts
def do(call: Call, words: tuple[str, ...]) -> None:
    """Give commands, as if you had posted them."""
    from referee.audit.wording import unmarked
    from referee.kits.tabletop.tools import campaign

    text = " ".join(words)
    if (answers := campaign.look_up(call.game, text)) is None:
        report(call, campaign.give_command(call.game, text, **call.signed))
    elif call.as_json:
        echo_json([letter.body for letter in answers])
    else:
        click.echo("\n\n".join(unmarked(call.game.read(), letter.body) for letter in answers))


@commands.command(
    epilog=example("character ember.toml --player Ann", "character bandit.toml --npc", "character dragon.toml --unseen")
)
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--player", default="", metavar="NAME", help="Who plays it, if the file does not say.")
@click.option("--npc", is_flag=True, help="It is yours, and players learn its name.")
@click.option("--unseen", is_flag=True, help="It is yours, and players learn nothing until you /reveal it.")
@ENCODING
@acts
def character(call: Call, files: tuple[Path, ...], player: str, npc: bool, unseen: bool) -> None:
    """Make characters from TOML sheets."""
    from referee.kits.tabletop.tools import campaign

    sheets = [read_table(file) for file in files]
    report(call, campaign.enter_sheets(call.game, *sheets, player=player, npc=npc, unseen=unseen, **call.signed))


@commands.command(epilog=example("sheet Ember", "sheet Ember --history", "sheet Ember --as-of 57 --public"))
@click.argument("words", nargs=-1, required=True, metavar="NAME")
@click.option("--as-of", metavar="POST", help="The sheet just after this post.")
@click.option("--history", is_flag=True, help="List every change, with its reason.")
@PUBLIC
@looks
def sheet(call: Call, words: tuple[str, ...], as_of: str | None, history: bool, public: bool) -> None:
    """A character's sheet, now or as of any post."""
    from referee.kits.tabletop.tools import campaign

    viewer: Viewer = EVERYONE if public else GM
    entry = call.game.entry(THREAD, as_of.lstrip("#")) if as_of else None
    model = call.game.read()
    campaign.require_campaign(model)
    seen = call.game.view(viewer, entry)
    found = campaign.character(seen, " ".join(words))
    lines = campaign.history(model, found.name, viewer, entry) if history else None
    if call.as_json:
        echo_json({"character": found, "history": lines})
        return
    page = model.page(seen, None if public else "plain")
    click.echo(page.render("sheet", character=found))
    if lines is not None:
        click.echo(f"\n{page.render('history', lines=lines)}")


@commands.command(epilog=example("rolls", "rolls --last 10 --public", "rolls --json"))
@click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the last N rolls.")
@PUBLIC
@looks
def rolls(call: Call, last: int | None, public: bool) -> None:
    """Every roll, with its dice and its post."""
    from referee.kits.tabletop.tools import campaign

    viewer: Viewer = EVERYONE if public else GM
    model = call.game.read()
    lines = campaign.rolls(model, viewer)[-(last or 0) :]
    if call.as_json:
        echo_json(lines)
    else:
        click.echo(model.page(model.view(viewer), None if public else "plain").render("history", lines=lines))
