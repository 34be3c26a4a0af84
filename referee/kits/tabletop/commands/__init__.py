"""The commands that every campaign has, in the order of /help."""

from referee.kits.tabletop.commands import bookkeeping, characters, correcting, dice, table, turns
from referee.kits.tabletop.props import clocks, decks, macros, tables

COMMON = (
    *dice.COMMANDS,
    *correcting.COMMANDS,
    *characters.COMMANDS,
    *bookkeeping.COMMANDS,
    *turns.COMMANDS,
    *macros.COMMANDS,
    *tables.COMMANDS,
    *decks.COMMANDS,
    *clocks.COMMANDS,
    *table.COMMANDS,
)
