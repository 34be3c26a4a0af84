"""Commands for seats and roles."""

import click

from referee.cli import slips
from referee.cli.options import PLAYER, Call, acts, example
from referee.cli.output import report
from referee.game import acts as gm
from referee.reading.names import without_marker

commands = click.Group()


@commands.command(epilog=example("replace Ann Zoe"))
@PLAYER
@click.argument("newcomer")
@slips.YES
@acts
def replace(call: Call, player: str, newcomer: str, yes: bool) -> None:
    """Give a seat to a replacement, with its role or characters."""
    slips.act(call, gm.GmReplacedPlayer(call.game.seat(player), without_marker(newcomer), **call.signed), yes=yes)


@commands.command(epilog=example("seek Ann", "seek Ann --found"))
@PLAYER
@click.option("--found", is_flag=True, help="Stop looking.")
@slips.YES
@acts
def seek(call: Call, player: str, found: bool, yes: bool) -> None:
    """Announce that a seat needs a replacement."""
    slips.act(call, gm.GmSoughtReplacement(call.game.seat(player), not found, **call.signed), yes=yes)


@commands.command(epilog=example("rename Ann Annabel"))
@PLAYER
@click.argument("name")
@slips.YES
@acts
def rename(call: Call, player: str, name: str, yes: bool) -> None:
    """Follow a player whose account has a new name."""
    slips.act(call, gm.GmRenamedPlayer(call.game.seat(player), name, **call.signed), yes=yes)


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
@slips.YES
@acts
def away(call: Call, player: str, until: str | None, back: bool, yes: bool) -> None:
    """Record an absence (V/LA). It shows in counts, and stops prods."""
    if back == bool(until):
        raise click.UsageError("Say when the absence ends, or give --back.")
    ends = call.time(until) if until else None
    slips.act(call, gm.GmNotedAbsence(call.game.seat(player), ends, **call.signed), yes=yes)


@commands.command(epilog=example('enter Ann "vote Ben"', 'enter Cat "protect Dan" --why "sent by e-mail"'))
@PLAYER
@click.argument("text")
@acts
def enter(call: Call, player: str, text: str) -> None:
    """Enter a vote, order, will or command on a player's behalf."""
    report(call, call.game.act(gm.GmEnteredMessage(call.game.seat(player), text, **call.signed)))
