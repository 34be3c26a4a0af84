"""Dice with no game set up."""

import re
import secrets
from itertools import count

import click
import msgspec

from referee.cli.options import JSON, example
from referee.cli.output import echo_json
from referee.dice import draws, notation, roller
from referee.dice.rewording import reword
from referee.reading.vocabulary import USUAL

commands = click.Group()


class TakesDice(click.Command):
    """In `roll 1d20 -1`, the "-1" is part of the roll. Click would take it for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (each for each in self.params if isinstance(each, click.Option) and not each.is_flag)
        take_a_value = {name for option in options for name in option.opts}
        shielded = [
            f" {word}" if re.match(r"-[-+ ]*(?:[(.]|[dD]?[0-9%])", word) and before not in take_a_value else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)


WORDS = click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)


@commands.command(
    cls=TakesDice,
    epilog=example("roll 1d20+6 dex save", "roll 4d6kh3 --json", 'roll "6d6cs>=4"', "roll 2d6 --secret S --cause C"),
)
@WORDS
@click.option("--secret", help="Make a campaign's roll again, from its published secret.")
@click.option("--cause", help="With --secret: what caused the roll.")
@click.option("--salt", help="With --secret: the campaign's salt, if it has one.")
@JSON
def roll(words: tuple[str, ...], secret: str | None, cause: str | None, salt: str | None, as_json: bool) -> None:
    """Roll dice, and show every die.

    EXPRESSION is in Avrae's notation, and a label may follow it. Put it in quotes if it has any of < > * ( ) [ ] #.
    """
    (expression, label, times), die = _read(words), _die(secret, cause, salt)
    for rolled in [roller.roll(expression, die) for _ in range(times)]:
        if as_json:
            echo_json(msgspec.structs.asdict(rolled) | {"label": label})
        else:
            click.echo(f"{label}{': ' if label else ''}{rolled.working} = {rolled.total}")


def _read(words: tuple[str, ...]) -> tuple[notation.Expression, str, int]:
    """The expression, its label, and how many times it is to be rolled."""
    text, times, remark = reword(" ".join(words), USUAL)
    expression, label = notation.split(text)
    if remark:
        click.echo(remark, err=True)
    return expression, label, times


def _die(secret: str | None, cause: str | None, salt: str | None) -> roller.Die:
    if secret is None and cause is None and salt is None:
        return lambda sides: secrets.randbelow(sides) + 1
    if not secret or not cause:
        raise click.UsageError("To make a roll again, give both --secret and --cause.")
    places = count()
    return lambda sides: draws.face(secret, salt or "", cause, next(places), sides)


@commands.command(cls=TakesDice, epilog=example("odds 4d6kh3", "odds 2d20kh1+5 --at-least 15", 'odds "6d6e6cs>=4"'))
@WORDS
@click.option("--at-least", "least", type=int, metavar="N", help="Give the chance of N or more.")
@click.option("--at-most", "most", type=int, metavar="N", help="Give the chance of N or less.")
@click.option(
    "--depth", type=click.IntRange(1, 100), default=10, show_default=True, help="How far to follow a run of explosions."
)
@JSON
def odds(words: tuple[str, ...], least: int | None, most: int | None, depth: int, as_json: bool) -> None:
    """Work out the exact odds of a roll."""
    from referee.dice.odds import odds  # other commands start faster without icepool
    from referee.reports import odds as report

    if least is not None and most is not None and least > most:
        raise click.UsageError(f"No total is both at least {least} and at most {most}.")
    expression, _, _ = _read(words)
    found = odds(expression, depth)
    if as_json:
        echo_json(report.as_json(found, least, most))
    else:
        click.echo(report.chart(found, least, most))
