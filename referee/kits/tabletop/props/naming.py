"""How a command names a prop. A player is never told, even by a hint, of one that is the GM's alone."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from referee.kits.tabletop.arguments import Arguments, proper_name
from referee.kits.tabletop.play import Play
from referee.kits.tabletop.props.making import is_a_name
from referee.kits.tabletop.props.state import MAX_PROPS, MAX_ROWS, Deck, RandomTable
from referee.kits.tabletop.refusal import Refusal
from referee.log.record import GM, TO_GM, Viewer
from referee.reading.names import MAX_NAME

P = TypeVar("P", RandomTable, Deck)


def reader_of(play: Play) -> Viewer:
    """Whoever knows least among those who see the result."""
    if play.to == TO_GM:
        return GM
    return play.to[0] if isinstance(play.to, tuple) else play.to


def usable(play: Play, props: Mapping[str, P]) -> list[str]:
    return [name for name, each in props.items() if play.is_gm or each.is_open]


def actor(play: Play) -> str:
    """The character that the command is for, or else its author."""
    return play.character().name if play.own() else play.author


def name_to_set(words: Arguments, known: Collection[str]) -> str:
    """All the words, as a name that is known already or as a new one."""
    if not (written := words.rest()):
        raise Refusal("missing", what="name")
    if name := proper_name(written, known):
        return name
    if not is_a_name(written):
        raise Refusal("bad-prop-name", most=MAX_NAME)
    if len(known) >= MAX_PROPS:
        raise Refusal("too-many-props", most=MAX_PROPS)
    return written


def contents(words: Arguments, name: str, known: Collection[str]) -> list[str]:
    """What follows the equals sign, parted at commas. It is empty for "none", which takes the prop away."""
    if str(words).lower() == "none":
        if name not in known:
            raise Refusal("no-change")
        return []
    listed = [text for part in words.parts() if (text := part.rest())]
    require_size(len(listed))
    return listed


def require_size(size: int) -> None:
    if not 0 < size <= MAX_ROWS:
        raise Refusal("bad-list", most=MAX_ROWS)
