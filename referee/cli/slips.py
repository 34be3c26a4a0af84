"""Stops a GM's likely slip on the command line."""

import sys
from collections.abc import Sequence

import click

from referee.app import RefereeError, slips
from referee.cli.options import Call
from referee.cli.output import report
from referee.game.acts import GmAct

YES = click.option("--yes", "--anyway", is_flag=True, help="Go ahead, even if it looks like a slip.")


def act(call: Call, given: GmAct, *, yes: bool) -> None:
    if not yes:
        require_meant(slips.in_act(call.game.read(), given))
    report(call, call.game.act(given))


def require_meant(found: Sequence[slips.Slip]) -> None:
    """What is only unusual stops a person at a terminal. A script is warned, and goes on."""
    text = " ".join(slip.text for slip in found)
    if any(slip.is_wrong or _is_a_person() for slip in found):
        raise RefereeError(f"{text} To go ahead, add --yes.")
    if found:
        click.echo(f"Warning: {text}", err=True)


def _is_a_person() -> bool:
    return sys.stdin.isatty()
