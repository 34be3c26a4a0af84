"""Counting a thread with no game set up."""

import click

commands = click.Group("Counting any thread")
