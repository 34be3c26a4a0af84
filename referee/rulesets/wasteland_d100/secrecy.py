"""Keeps what is on a sheet to those who may read it."""

from referee.game.outcomes import Outcome
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.sheet import Character
from referee.log.record import EVERYONE, TO_GM, Audience
from referee.rulesets.wasteland_d100.events import ActionGlimpsed


def may_read(audience: Audience, character: Character) -> bool:
    return character.readers in (EVERYONE, audience) or audience == TO_GM


def tell_readers(play: Play, who: str, event: Outcome) -> None:
    play.turn.emit(event, play.board.characters[who].readers)


def glimpse(play: Play, who: str, action: str) -> None:
    """So that a command whose result is all on a closed sheet is still answered where it was given."""
    if not may_read(play.to, play.board.characters[who]):
        play.tell(ActionGlimpsed(who, action))
