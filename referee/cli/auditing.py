"""Commands for checking a game, and for moving it."""

import click

commands = click.Group("Auditing")
