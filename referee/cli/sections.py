"""Finds a command by its name, and loads only the module that holds it."""

from collections.abc import Iterator
from importlib import import_module

import click

from referee.app.kit import kits

# Each heading of the help, with its module of this package if it has one, in the order that a GM needs them.
# A command that is not in that module is a kit's.
SECTIONS = (
    ("Setting up", "starting", "demo rehearse new open signup start games put-away"),
    ("Designing a game", "", "simulate cards"),
    ("The rules", "rulebook", "rulebook"),
    ("Counting any thread", "", "tally"),
    ("What the players wrote", "feeding", "feed post pm"),
    ("Looking", "looking", "status count view preview inbox log"),
    ("Posting and writing", "outbox", "outbox sent edit drop announce tell note opening templates"),
    ("Phases", "phases", "close extend pause resume prod overrule end"),
    ("Players", "players", "replace seek rename alias away enter remove assign restore"),
    ("Campaigns", "", "do character sheet rolls"),
    ("Putting things right", "undo", "void admit rule reopen"),
    ("The console, and running unattended", "serving", "serve link doctor configure approve retry"),
    ("Auditing", "auditing", "export import audit replay why page publish"),
    ("Dice", "dice", "roll odds"),
)


class Sections(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name all are loaded, so that click can suggest the nearest.
        for command in _commands([each for each in SECTIONS if cmd_name in each[2].split()] or list(SECTIONS)):
            self.add_command(command)
            if command.name == cmd_name:
                return command
        return None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for _, _, names in SECTIONS for name in names.split()]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        known = {command.name: command for command in _commands(list(SECTIONS))}
        for heading, _, names in SECTIONS:
            with formatter.section(heading):
                formatter.write_dl([(name, known[name].get_short_help_str(66)) for name in names.split()])


def _commands(sections: list[tuple[str, str, str]]) -> Iterator[click.Command]:
    for _, module, _ in sections:
        if module:
            yield from import_module(f"referee.cli.{module}").commands.commands.values()
    for kit in kits():
        yield from kit.commands()
