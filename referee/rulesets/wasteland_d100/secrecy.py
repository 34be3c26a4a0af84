"""Keeps what is on a sheet to those who may read it."""

from referee.kits.tabletop.api import EVERYONE, Outcome, Play, Refusal
from referee.rulesets.wasteland_d100.events import ActionGlimpsed


def tell_readers(play: Play, who: str, event: Outcome) -> None:
    play.turn.emit(event, play.board.characters[who].readers)


def tell_action(play: Play, who: str, event: Outcome) -> None:
    """It names an entry of the sheet, so it is for the sheet's readers, unless it is done in secret from them."""
    character = play.board.characters[who]
    play.turn.emit(event, play.to if play.is_kept_from_readers(character) else character.readers)


def require_no_secret(play: Play, who: str) -> None:
    """For what stays on a sheet under its name, where an open one would give a player's secret away."""
    if play.board.characters[who].readers == EVERYONE and play.to != EVERYONE and not play.is_gm:
        raise Refusal("shows-on-the-sheet", character=who)


def glimpse(play: Play, who: str, action: str) -> None:
    """So that a command whose result is all on a closed sheet is still answered where it was given."""
    if not play.board.characters[who].is_open_to(play.to):
        play.tell(ActionGlimpsed(who, action))
