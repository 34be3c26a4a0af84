"""The commands of Pony d20. Some take the place of the kit's."""

from referee.rulesets.pony_d20.commands import attacks, auras, awards, checks, learning, levels, sheets, skills

COMMANDS = (
    *(*checks.COMMANDS, *attacks.COMMANDS, *awards.COMMANDS, *levels.COMMANDS),
    *(*learning.COMMANDS, *sheets.COMMANDS, *auras.COMMANDS, *skills.COMMANDS),
)
