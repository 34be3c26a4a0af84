"""Looks up the numbered rules that a log cites."""

import textwrap

import click

from referee.app.rule_text import WholeRule, rulebook_of
from referee.app.rulesets import ruleset
from referee.cli.options import JSON, example
from referee.cli.output import echo_json
from referee.errors import RefereeError

commands = click.Group()


@commands.command(epilog=example("rulebook changeling-mafia", "rulebook mouse-guard M19 M20"))
@click.argument("name", metavar="RULESET")
@click.argument("numbers", nargs=-1)
@JSON
def rulebook(name: str, numbers: tuple[str, ...], as_json: bool) -> None:
    """Read a ruleset's numbered rules in full, or just some.

    "(ruling)" marks the referee's own answer to a point that the game's makers left open.
    """
    rules = {rule.number.upper(): rule for rule in rulebook_of(ruleset(name))}
    if not rules:
        raise RefereeError(f'The ruleset "{name}" has no numbered rules.')
    for number in numbers:
        if number.upper() not in rules:
            raise RefereeError(f'The ruleset "{name}" has no rule {number}. `referee rulebook {name}` lists them all.')
    chosen = [rules[number.upper()] for number in numbers or rules]
    if as_json:
        echo_json([rule._asdict() for rule in chosen])
    else:
        click.echo("\n\n".join(map(_printed, chosen)))


def _printed(rule: WholeRule) -> str:
    wrapper = textwrap.TextWrapper(79, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    return f"{rule.number} {rule.title}\n" + "\n\n".join(map(wrapper.fill, rule.paragraphs))
