"""Commands for weighing up a set-up, and for taking it to a table."""

from pathlib import Path

import click

from referee.app import RefereeError
from referee.app.referee import read_game_file
from referee.cli.options import FILE, JSON, TEMPLATES, example
from referee.cli.output import echo_json

commands = click.Group("Designing a game")

PLAYERS = click.option("--players", type=int, metavar="N", help="How many play, if not those in the file.")


@commands.command(epilog=example("simulate game.toml", "simulate game.toml --players 9 --games 10000"))
@click.argument("file", type=FILE)
@PLAYERS
@click.option("--games", default=2_000, show_default=True, help="How many times to play it.")
@click.option("--seed", default=0, show_default=True, help="Another seed gives other games.")
@TEMPLATES
@JSON
def simulate(file: Path, players: int | None, games: int, seed: int, templates: Path | None, as_json: bool) -> None:
    """Play a hidden-role set-up many times by chance: who wins?"""
    from referee.app import simulation

    settings = simulation.with_players(read_game_file(file), players)
    result = simulation.simulate(settings, games, seed)
    if as_json:
        echo_json(result)
    else:
        click.echo(simulation.worded(settings, result, templates))


@commands.command(epilog=example("cards game.toml cards.html", "cards game.toml cards.html --players 12"))
@click.argument("file", type=FILE)
@click.argument("page", type=FILE)
@PLAYERS
@TEMPLATES
def cards(file: Path, page: Path, players: int | None, templates: Path | None) -> None:
    """Make role cards and a script to print, for play at a table."""
    from referee.app.cards import cards
    from referee.app.simulation import with_players

    text = cards(with_players(read_game_file(file), players), templates)
    if str(page) == "-":
        click.echo(text)
    elif page.exists():
        raise RefereeError(f"{page} is there already. Choose another name.")
    else:
        page.write_text(text, "utf-8")
        click.echo(f"Wrote {page}. Open it in a browser, and print it on A4.")
