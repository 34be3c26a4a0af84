"""Finds the commands in a message. What is found is stored, so a new field needs a default."""

import re
from typing import Final

import msgspec

from referee.game.outcomes import CommandRefused
from referee.kits.tabletop import running
from referee.kits.tabletop.events import HelpShown
from referee.kits.tabletop.system import System
from referee.reading.commands import Said, read_commands
from referee.reading.message import Message
from referee.reading.passages import Passage, passages

AS: Final = "as"
SECRET: Final = "secret"

# A GM posts the referee's letters under their own name. What those show of commands must not be done.
_UP_TO_FOOTER = re.compile(r".*\bref [0-9a-f]{10}\b", re.DOTALL)


class Commands(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a message means in a campaign. A command reads its own words, so a later edition may know more of them.

    Then the earlier edition's answer stands in for the command, which goes by its place in `said`.
    """

    said: tuple[Said, ...] = ()
    refused: dict[int, CommandRefused] = {}
    helped: dict[int, HelpShown] = {}
    hidden: tuple[int, ...] = ()  # the places of those that the forum hides from some readers
    guards_secrets: bool = False  # the words of a /secret are kept from everyone, as those of a hidden command are


def read(system: System, message: Message, *, from_gm: bool = False) -> Commands:
    if "/" not in message.text and "[" not in message.text:
        return Commands()
    spoken = _after_the_letters(passages(message)) if from_gm else passages(message)
    found = [
        (said, passage.hidden)
        for passage in spoken
        for said in read_commands(system.unfolded(passage.text), running.grammar(system))
    ]
    verbs = [running.proper_verb(system, said.verb) for said, _ in found]
    hidden = _hidden_places(verbs, [is_hidden for _, is_hidden in found])
    return Commands(tuple(said for said, _ in found), hidden=hidden, guards_secrets=SECRET in verbs)


def _after_the_letters(spoken: list[Passage]) -> list[Passage]:
    for place in reversed(range(len(spoken))):
        if letter := _UP_TO_FOOTER.match(spoken[place].text):
            return [spoken[place]._replace(text=spoken[place].text[letter.end() :]), *spoken[place + 1 :]]
    return spoken


def _hidden_places(verbs: list[str], in_tags: list[bool]) -> tuple[int, ...]:
    """Whatever is done for the character of a hidden /as would give its name away."""
    places, for_hidden = [], False
    for place, (verb, is_hidden) in enumerate(zip(verbs, in_tags, strict=True)):
        for_hidden = is_hidden if verb == AS else for_hidden
        if is_hidden or for_hidden:
            places.append(place)
    return tuple(places)
