"""Which sheets their players may still correct: those that they made themselves, and that nothing yet rests on."""

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import InputDecided, Outcome
from referee.kits.tabletop import events as e


class Unplayed(msgspec.Struct, frozen=True):
    names: frozenset[str] = frozenset()
    speaker: int | None = None  # the player whose commands are being done


def evolve(now: Unplayed, event: Outcome) -> Unplayed:
    """A roll of the GM's ends nothing, since it may be one that the player is not to know of."""
    match event:
        case InputDecided(seat=seat, meaning=meaning):
            return _spoken_by(now, seat if meaning and meaning.play else None)
        case e.CommandsHeard():
            return _spoken_by(now, None)
        case e.CharacterCreated(name, seat) if seat is not None and seat == now.speaker:
            return replace(now, names=now.names | {name})
        case e.SheetChange() if isinstance(event, e.EntrySet) and now.speaker is not None:
            return now  # a player's own note
        case e.Rolled(name) if now.speaker is not None:
            return _without(now, name)
        case e.SheetChange(name) | e.TurnBegan(name) | e.CharacterRetired(name):
            return _without(now, name)
    return now


def _spoken_by(now: Unplayed, seat: int | None) -> Unplayed:
    return now if seat == now.speaker else replace(now, speaker=seat)


def _without(now: Unplayed, name: str) -> Unplayed:
    return replace(now, names=now.names - {name}) if name in now.names else now
