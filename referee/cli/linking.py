"""Links that sign someone in to the console. Whoever can run these can read the database anyway."""

from contextlib import suppress

import click

from referee.app import Referee, RefereeError
from referee.app.access import player_links
from referee.app.access.grants import LINK_LIFE, ORGANISER, as_gm, as_player
from referee.cli.options import GAME, Call, example, takes_call
from referee.cli.output import echo_json

_ONCE = f"It works once, within {LINK_LIFE.days} days."
RENEW = "To end those, run `referee link --renew-players`."


@click.command(
    epilog=example(
        "link                       to create games",
        "link --game ponyville      to run that game",
        "link --game ponyville --gm Sage --revoke",
        "link --player Ann",
        "link --renew-players       after a GM has left",
    )
)
@click.option("--gm", metavar="NAME", help="For this GM of the game, and not its first.")
@click.option("--player", metavar="NAME", help="For this player's own page.")
@click.option("--revoke", is_flag=True, help="First end every earlier link and sign-in of theirs.")
@click.option("--renew-players", is_flag=True, help="End every player's link, and write each a letter with a new one.")
@takes_call(GAME)
def link(call: Call, gm: str | None, player: str | None, revoke: bool, renew_players: bool) -> None:
    """Make a link that signs someone in to the console."""
    if gm and player:
        raise click.UsageError("Give --gm or --player, not both.")
    if renew_players:
        _renew_players(call)
        if not (gm or player):
            return
    if player:
        grant = as_player(call.game.read(), call.game.seat(player))
        about = f"This opens {call.game.read().address(grant.seat)}'s page, until they are replaced."
    elif gm or call.game_name:
        grant, about = as_gm(call.game.read(), gm), f'This opens "{call.game.name}" as its GM. {_ONCE}'
    else:
        grant, about = ORGANISER, f"This lets its holder create games, and opens none. {_ONCE}"
    access = call.referee().access
    if revoke:
        access.revoke(grant)
        if grant.role == "gm" and not gm:
            access.revoke(grant._replace(name=""))  # from when the game named no GM
    if call.as_json:
        echo_json({"role": grant.role, "game": grant.game, "link": access.link(grant)})
    else:
        click.echo(f"{about}\n{access.link(grant)}")
        if revoke and grant.role == "gm" and not renew_players:
            click.echo(f"Whoever had their old link may have seen the players' too. {RENEW}", err=True)


def _renew_players(call: Call) -> None:
    seats = player_links.renew_all(call.game)
    click.echo(
        f"Every player's link has been ended. Letters with new links in the outbox: {len(seats)}.", err=call.as_json
    )


def echo_first_links(referee: Referee) -> None:
    """For whatever no one can open yet. They go to standard output, and the log goes to standard error."""
    access, signed_in = referee.access, referee.access.signed_in()
    if ORGANISER not in signed_in:
        click.echo(f"To sign in and create a game, open this. {_ONCE}\n  {access.link(ORGANISER)}")
    else:
        click.echo(
            "Whoever has signed in still is. For a new link, run `referee link`, with --game NAME to run a game."
        )
    run = {grant.game for grant in signed_in if grant.role == "gm"}
    for name in (game.name for game in referee.summaries.listed(but=run) if not game.is_over):
        with suppress(RefereeError):  # the scheduler has told of a broken game
            if not ((model := referee.game(name).read()).state.ending or model.is_put_away):
                click.echo(f'To run "{name}" as its GM, open this. It shows every role.\n  {access.link(as_gm(model))}')
