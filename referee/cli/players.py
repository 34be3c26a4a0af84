"""Commands for seats and roles."""

import click

from referee.cli.options import Call, acts, example
from referee.cli.output import report
from referee.game import acts as gm
from referee.kits.hidden_role.acts import GmAssignedRole, GmRemovedPlayer, GmRestoredUse

commands = click.Group("Players")

PLAYER = click.argument("player")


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


@commands.command(epilog=example('remove Ann --why "quoted her role card"'))
@PLAYER
@click.option("--hide-role", is_flag=True, help="Do not show their role or will.")
@acts
def remove(call: Call, player: str, hide_role: bool) -> None:
    """Remove a player from the game at once."""
    call.require_hidden_roles("To take a character out of play, use `referee do /retire NAME`.")
    report(call, call.game.act(GmRemovedPlayer(call.game.seat(player), not hide_role, **call.signed)))


@commands.command(epilog=example("assign Ann doctor", "assign Ben drone --team ember", "assign Cat --bond parent Dan"))
@PLAYER
@click.argument("role", default="")
@click.option("--team", "--hive", default="", help="Which hive or team, if there are rivals.")
@click.option("--bond", nargs=2, multiple=True, metavar="KIND NAME", help="Pick their parent, target or the like.")
@acts
def assign(call: Call, player: str, role: str, team: str, bond: tuple[tuple[str, str], ...]) -> None:
    """Give a player another role, or pick their target or parent."""
    call.require_hidden_roles("To change a sheet, see `referee do /help set`.")
    game = call.game
    bonds = {kind: game.seat(name) for kind, name in bond}
    report(
        call,
        game.act(GmAssignedRole(game.seat(player), "-".join(role.lower().split()), team, bonds, **call.signed)),
    )


@commands.command(epilog=example("restore Ann"))
@PLAYER
@click.argument("ability", default="")
@acts
def restore(call: Call, player: str, ability: str) -> None:
    """Give back one use of a limited ability."""
    call.require_hidden_roles("To give back what was spent, see `referee do /help award`.")
    report(call, call.game.act(GmRestoredUse(call.game.seat(player), ability, **call.signed)))
