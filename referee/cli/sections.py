"""Finds a command by its name, and loads only the module that holds it."""

from importlib import import_module

import click

# Each module of this package with its commands, in the order that a GM needs them.
SECTIONS = {
    "starting": "demo rehearse new open signup start games",
    "designing": "simulate cards",
    "tally": "tally",
    "feeding": "feed post pm",
    "looking": "status count view preview inbox log",
    "outbox": "outbox sent edit drop announce tell note opening templates",
    "phases": "close extend pause resume prod overrule end",
    "players": "replace seek rename alias away enter remove assign restore",
    "campaign": "do character sheet rolls",
    "undo": "void admit rule reopen",
    "serving": "serve link doctor configure approve retry",
    "auditing": "export import audit replay why page",
    "dice": "roll odds",
}


class Sections(click.Group):
    """Lists its commands under the heading of each module."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a mistyped name all are loaded, so that click can suggest the nearest.
        for module in [module for module, names in SECTIONS.items() if cmd_name in names.split()] or SECTIONS:
            self.commands.update(_section(module).commands)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for module in SECTIONS for name in _section(module).commands]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in map(_section, SECTIONS):
            with formatter.section(section.name or ""):
                formatter.write_dl([(name, each.get_short_help_str(66)) for name, each in section.commands.items()])


def _section(module: str) -> click.Group:
    commands: click.Group = import_module(f"referee.cli.{module}").commands
    return commands
