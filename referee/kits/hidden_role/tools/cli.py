"""The commands that only a hidden-role game has."""

from pathlib import Path

import click

from referee.app import RefereeError
from referee.cli import slips
from referee.cli.options import (
    ENCODING,
    FILE,
    JSON,
    PLAYER,
    TEMPLATES,
    Call,
    acts,
    changes,
    example,
    read_settings,
    read_table,
)
from referee.cli.output import echo_json, report, tell_gm
from referee.kits.hidden_role.acts import GmAssignedRole, GmRemovedPlayer, GmRestoredUse
from referee.kits.hidden_role.tools.overruling import Ruling, overruling

commands = click.Group()
PLAYERS = click.option("--players", type=int, metavar="N", help="How many play, if not those in the file.")


@commands.command(epilog=example("rehearse what-if.toml", "rehearse --json one.toml two.toml"))
@click.argument("files", nargs=-1, required=True, type=FILE)
@ENCODING
@TEMPLATES
@JSON
def rehearse(files: tuple[Path, ...], templates: Path | None, as_json: bool) -> None:
    """Ask "what happens if..." of a hidden-role game. Nothing is kept.

    Each file is a scenario: the players with their roles, and what they send in each phase.
    """
    from referee.kits.hidden_role.tools import rehearsal

    for file in files:
        result = rehearsal.rehearse(read_table(file), templates)
        if as_json:
            echo_json(result)
            continue
        for phase in result.phases:
            click.echo(f"{f' {file}: {phase.phase} ':=^78}\n\n{phase.report}\n")
            for name, notices in phase.notices.items():
                click.echo(f"{f' To {name} ':-^78}\n\n" + "\n\n".join(notices) + "\n")


@commands.command(epilog=example("simulate game.toml", "simulate game.toml --players 9 --games 10000"))
@click.argument("file", type=FILE)
@PLAYERS
@click.option("--games", default=2_000, show_default=True, help="How many times to play it.")
@click.option("--seed", default=0, show_default=True, help="Another seed gives other games.")
@ENCODING
@TEMPLATES
@JSON
def simulate(file: Path, players: int | None, games: int, seed: int, templates: Path | None, as_json: bool) -> None:
    """Play a hidden-role set-up many times by chance: who wins?

    Each day, everyone votes for one living player picked at random. Each night, a team kills an outsider at random, and
    everyone else uses one ability on random players, other than themselves and known allies. No one talks or acts on a
    result. Give --players if the file has open sign-ups.
    """
    from referee.kits.hidden_role.tools import simulation

    settings = simulation.with_players(read_settings(file), players)
    result = simulation.simulate(settings, games, seed)
    if as_json:
        echo_json(result)
    else:
        click.echo(simulation.worded(settings, result, templates))


@commands.command(epilog=example("cards game.toml cards.html", "cards game.toml cards.html --players 12"))
@click.argument("file", type=FILE)
@click.argument("page", type=FILE)
@PLAYERS
@ENCODING
@TEMPLATES
def cards(file: Path, page: Path, players: int | None, templates: Path | None) -> None:
    """Make role cards and a script to print, for play at a table."""
    from referee.kits.hidden_role.tools.cards import cards
    from referee.kits.hidden_role.tools.simulation import with_players

    text = cards(with_players(read_settings(file), players), templates)
    if str(page) == "-":
        click.echo(text)
    elif page.exists():
        raise RefereeError(f"{page} is there already. Choose another name.")
    else:
        page.write_text(text, "utf-8")
        click.echo(f"Wrote {page}. Open it in a browser, and print it on A4.")


@commands.command(epilog=example("prod"))
@changes
def prod(call: Call) -> None:
    """Say that the thread is in up to now, and prod the silent."""
    _require_hidden_roles(call, "No one is prodded there: `referee status` shows who is awaited.")
    receipt = call.game.prod()
    if not receipt.news:
        tell_gm(call, "no-prod")
    report(call, receipt)


@commands.command(
    epilog=example(
        'overrule spare Ann --why "her lock came by e-mail"', "overrule --day remove Ben", "overrule silence Cat"
    )
)
@click.argument("ruling", type=click.Choice(["spare", "remove", "silence"]))
@click.argument("player")
@click.option("--day", is_flag=True, help="Overrule today's vote, and not the night.")
@acts
def overrule(call: Call, ruling: Ruling, player: str, day: bool = False) -> None:
    """Change a day's or a night's result before you close it.

    Whatever the orders say, the player survives (spare), is found dead (remove), or gets no results (silence).
    With --day, the player is not voted out (spare), or is voted out in place of anyone else (remove).
    """
    _require_hidden_roles(call, "To put a roll right, see `referee do /help correct`.")
    game = call.game
    report(call, game.act(overruling(game.view().phase.number, game.seat(player), ruling, day=day, **call.signed)))


@commands.command(epilog=example('remove Ann --why "quoted her role card"'))
@PLAYER
@click.option("--hide-role", is_flag=True, help="Do not show their role or will.")
@slips.YES
@acts
def remove(call: Call, player: str, hide_role: bool, yes: bool) -> None:
    """Remove a player from the game at once."""
    _require_hidden_roles(call, "To take a character out of play, use `referee do /retire NAME`.")
    slips.act(call, GmRemovedPlayer(call.game.seat(player), not hide_role, **call.signed), yes=yes)


@commands.command(epilog=example("assign Ann doctor", "assign Ben drone --team ember", "assign Cat --bond parent Dan"))
@PLAYER
@click.argument("role", default="")
@click.option("--team", "--hive", default="", help="Which hive or team, if there are rivals.")
@click.option("--bond", nargs=2, multiple=True, metavar="KIND NAME", help="Pick their parent, target or the like.")
@slips.YES
@acts
def assign(call: Call, player: str, role: str, team: str, bond: tuple[tuple[str, str], ...], yes: bool) -> None:
    """Give a player another role, or pick their target or parent.

    A team that loses them is told so, but not their new role.
    """
    _require_hidden_roles(call, "To change a sheet, see `referee do /help set`.")
    game = call.game
    bonds = {kind: game.seat(name) for kind, name in bond}
    role = "-".join(role.lower().split())
    slips.act(call, GmAssignedRole(game.seat(player), role, team, bonds, tells_team=True, **call.signed), yes=yes)


@commands.command(epilog=example("restore Ann"))
@PLAYER
@click.argument("ability", default="")
@acts
def restore(call: Call, player: str, ability: str) -> None:
    """Give back one use of a limited ability."""
    _require_hidden_roles(call, "To give back what was spent, see `referee do /help award`.")
    report(call, call.game.act(GmRestoredUse(call.game.seat(player), ability, **call.signed)))


def _require_hidden_roles(call: Call, instead: str) -> None:
    """`instead` says what the GM of a campaign can do."""
    if call.game.read().kit.is_open_ended:
        raise RefereeError(f"That is for hidden-role games, and this is a campaign. {instead}")
