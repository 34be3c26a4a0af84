"""The commands that every campaign has, in the order of /help."""

from referee.kits.tabletop.commands import bookkeeping, characters, correcting, dice, table, turns

COMMON = (
    *dice.COMMANDS,
    *correcting.COMMANDS,
    *characters.COMMANDS,
    *bookkeeping.COMMANDS,
    *turns.COMMANDS,
    *table.COMMANDS,
)
