"""The commands of Mouse Guard, in the order of /help."""

from referee.rulesets.mouse_guard.commands import after_rolling, conflicts, cycle, recovery, rewards, rolling, upkeep

COMMANDS = tuple(
    command
    for group in (rolling, after_rolling, recovery, upkeep, conflicts, cycle, rewards)
    for command in group.COMMANDS
)
