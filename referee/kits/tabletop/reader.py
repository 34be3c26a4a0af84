"""Finds the commands in a message. What is found is stored, so a new field needs a default."""

import re

import msgspec

from referee.game.outcomes import CommandRefused
from referee.kits.tabletop import running
from referee.kits.tabletop.events import HelpShown
from referee.kits.tabletop.system import System
from referee.reading.commands import Said, read_commands, spoken_text
from referee.reading.message import Message

# A GM posts the referee's letters under their own name. What those show of commands must not be done.
_UP_TO_FOOTER = re.compile(r".*\bref [0-9a-f]{10}\b", re.DOTALL)


class Commands(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a message means in a campaign. A command reads its own words, so a later edition may know more of them.

    Then the earlier edition's answer stands in for the command, which goes by its place in `said`.
    """

    said: tuple[Said, ...] = ()
    refused: dict[int, CommandRefused] = {}
    helped: dict[int, HelpShown] = {}


def commands_in(system: System, message: Message, *, from_gm: bool = False) -> list[Said]:
    if "/" not in message.text and "[" not in message.text:
        return []
    text = spoken_text(message)
    if from_gm and (letter := _UP_TO_FOOTER.match(text)):
        text = text[letter.end() :]
    return read_commands(system.unfolded(text), running.grammar(system))
