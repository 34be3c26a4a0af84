"""What the author of a command may read, and for whom they may choose."""

from referee.kits.tabletop.api import EVERYONE, Character, Play, Refusal


def controls(play: Play, character: Character) -> bool:
    return play.is_gm or character.seat == play.seat


def may_read(play: Play, character: Character) -> bool:
    return character.secrecy == "open" or controls(play, character)


def speaks_for(play: Play, name: str) -> bool:
    """The GM speaks for a player's mouse only by naming it."""
    return name == play.acting if play.acting else play.board.characters[name].seat == play.seat


def require_public(play: Play) -> None:
    """Words that were sent in private must not be posted."""
    if play.to != EVERYONE:
        raise Refusal("in-the-thread")
