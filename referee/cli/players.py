"""Commands for seats and roles."""

import click

from referee.cli.options import PLAYER, Call, acts, example
from referee.cli.output import report
from referee.game import acts as gm

commands = click.Group()


@commands.command(epilog=example("replace Ann Zoe"))
@PLAYER
@click.argument("newcomer")
@acts
def replace(call: Call, player: str, newcomer: str) -> None:
    """Give a seat to a replacement, with its role or characters."""
    report(call, call.game.act(gm.GmReplacedPlayer(call.game.seat(player), newcomer, **call.signed)))


@commands.command(epilog=example("seek Ann", "seek Ann --found"))
@PLAYER
@click.option("--found", is_flag=True, help="Stop looking.")
@acts
def seek(call: Call, player: str, found: bool) -> None:
    """Announce that a seat needs a replacement."""
    report(call, call.game.act(gm.GmSoughtReplacement(call.game.seat(player), not found, **call.signed)))


@commands.command(epilog=example("rename Ann Annabel"))
@PLAYER
@click.argument("name")
@acts
def rename(call: Call, player: str, name: str) -> None:
    """Follow a player whose account has a new name."""
    report(call, call.game.act(gm.GmRenamedPlayer(call.game.seat(player), name, **call.signed)))


@commands.command(epilog=example('alias "Moose200" moosey'))
@PLAYER
@click.argument("nickname")
@acts
def alias(call: Call, player: str, nickname: str) -> None:
    """Let a nickname stand for a player, from now on."""
    report(call, call.game.act(gm.GmSetAlias(call.game.seat(player), nickname, **call.signed)))


@commands.command(epilog=example('away Ann "2027-03-08 12:00"', "away Ann --back"))
@PLAYER
@click.argument("until", required=False)
@click.option("--back", is_flag=True, help="They are back early.")
@acts
def away(call: Call, player: str, until: str | None, back: bool) -> None:
    """Record an absence (V/LA). It shows in counts, and stops prods."""
    if back == bool(until):
        raise click.UsageError("Say when the absence ends, or give --back.")
    ends = call.time(until) if until else None
    report(call, call.game.act(gm.GmNotedAbsence(call.game.seat(player), ends, **call.signed)))


@commands.command(epilog=example('enter Ann "vote Ben"', 'enter Cat "protect Dan" --why "sent by e-mail"'))
@PLAYER
@click.argument("text")
@acts
def enter(call: Call, player: str, text: str) -> None:
    """Enter a vote, order, will or command on a player's behalf."""
    report(call, call.game.act(gm.GmEnteredMessage(call.game.seat(player), text, **call.signed)))
