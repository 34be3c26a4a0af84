"""Late joiners, and the characters that they post before the GM has let them in."""

from typing import Final

import msgspec
from msgspec.structs import replace

from referee.game.meaning import plain
from referee.kits.tabletop import events as e
from referee.kits.tabletop import running
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.reader import MAX_COMMANDS, Commands
from referee.kits.tabletop.system import System, system_of
from referee.log.record import EVERYONE
from referee.reading.commands import Said

CREATE: Final = "create"


def creations(system: System, given: Commands) -> list[int]:
    """The places of those that a seat would have let be done."""
    listed = enumerate(given.said if len(given.said) <= MAX_COMMANDS else ())
    found = (place for place, said in listed if running.proper_verb(system, said.verb) == CREATE)
    return [place for place in found if place not in given.doubts and place not in given.hidden]


def hold(play: Play, given: Commands) -> None:
    """The other commands lose their words but keep their places, from which the dice come."""
    places = creations(system_of(play), given)
    said = (each if place in places else Said("") for place, each in enumerate(given.said))
    kept = replace(given, said=tuple(said), hidden=(), doubts={}, remarks={}, shorter={})
    play.turn.emit(e.CreationHeld(play.author, plain(kept), play.to == EVERYONE, play.cause, play.on_gms_word))


def held_commands(held: e.CreationHeld) -> Commands:
    return msgspec.convert(held.meaning, Commands, str_keys=True)
