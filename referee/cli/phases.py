"""Commands for deadlines, and for ending a phase or the game."""

import click

from referee.app import RefereeError, log_text
from referee.cli import slips
from referee.cli.options import Call, acts, example
from referee.cli.output import report
from referee.game.acts import GmDeclaredEnding, GmMovedDeadline, GmPausedClock, GmResumedClock
from referee.game.schedule import Length
from referee.game.state import CONFIRMATION, OVER, SIGNUPS

commands = click.Group()


@commands.command(epilog=example("close", 'close --early --why "everyone agreed"'))
@click.option("--early", is_flag=True, help="End it now, though its deadline has not come.")
@click.option("--all-in", is_flag=True, help="Do not wait for the service to read the forum.")
@acts
def close(call: Call, early: bool, all_in: bool) -> None:
    """Say that every post and PM is in, and resolve the phase."""
    report(call, call.game.close(early=early, all_in=all_in, **call.signed))


@commands.command(epilog=example("extend 24h", 'extend --until "2027-03-04 21:00"'))
@click.argument("length", required=False)
@click.option("--until", metavar="TIME", help="Set the deadline instead, earlier or later.")
@slips.YES
@acts
def extend(call: Call, length: str | None, until: str | None, yes: bool) -> None:
    """Move the deadline."""
    if (length is None) == (until is None):
        raise click.UsageError("Give a length of time, or --until.")
    phase = call.game.view().phase
    if phase.kind not in (SIGNUPS, CONFIRMATION, OVER) and not (phase.length or phase.deadline or phase.paused):
        raise RefereeError(log_text.gm_page(call.game.read()).line("gm.untimed"))
    if length and phase.deadline is None:
        raise RefereeError("The clock is not running, so there is no deadline to add to. Use --until.")
    if length and phase.deadline:
        deadline = Length.parse(length).added_to(phase.deadline, call.game.read().now, call.game.settings.zone)
    else:
        deadline = call.time(until or "")
    slips.act(call, GmMovedDeadline(phase.number, deadline, **call.signed), yes=yes)


@commands.command(epilog=example('pause --why "the forum is down"'))
@acts
def pause(call: Call) -> None:
    """Stop the clock. Posts and PMs still count."""
    report(call, call.game.act(GmPausedClock(**call.signed)))


@commands.command(epilog=example("resume"))
@acts
def resume(call: Call) -> None:
    """Start the clock again, with the time that was left."""
    report(call, call.game.act(GmResumedClock(**call.signed)))


@commands.command(epilog=example('end Ann Ben --why "the town conceded"', "end --no-winners", "end    for a campaign"))
@click.argument("winners", nargs=-1)
@click.option("--no-winners", is_flag=True, help="End it with no winner.")
@acts
def end(call: Call, winners: tuple[str, ...], no_winners: bool) -> None:
    """Declare the game over, and name any winners."""
    if no_winners == bool(winners) and (no_winners or not call.game.read().kit.is_open_ended):
        raise click.UsageError("Name the winners, or give --no-winners.")
    report(call, call.game.act(GmDeclaredEnding(tuple(map(call.game.seat, winners)), **call.signed)))
