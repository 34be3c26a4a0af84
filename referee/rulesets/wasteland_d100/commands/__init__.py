"""The commands of this game, in the order of /help."""

from referee.rulesets.wasteland_d100.commands import (
    attributes,
    checks,
    combat,
    friendship,
    injuries,
    magic,
    movement,
    rest,
    rulings,
    tasks,
)

_ALL = (attributes, checks, combat, movement, tasks, magic, rest, friendship, injuries, rulings)
COMMANDS = tuple(command for module in _ALL for command in module.COMMANDS)
