"""What a message means in a hidden-role game. It is stored, so a new field needs a default."""

import msgspec

from referee.reading.intentions import Talk
from referee.reading.votes import Ballot


class Misreading(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An attempt that could not be understood. Its sender is told why."""

    reason: str
    detail: str = ""


class Order(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    ability: str
    targets: tuple[int, ...] = ()
    style: str = ""
    when: tuple[int, ...] = ()  # only if the night's victim is one of these
    unless: bool = False  # or only if it is none of them
    text: str = ""  # for its target


class Moves(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # In the thread
    ballot: Ballot | None = None
    nominees: tuple[int, ...] = ()
    hidden_vote: bool = False
    # In private
    orders: tuple[Order, ...] = ()
    nights: tuple[int, ...] = ()  # those that the orders are said to be for
    texts: dict[str, str] = {}  # a will, a note or a story
    shortened: tuple[str, ...] = ()  # those of them from which hidden text was left out
    talk: Talk = ""  # what else it says, for the GM
    follow_up: bool = False  # a refusal says if the order was late, and one of a PM is shown to the GM
    in_night_chat: bool = False  # its writer has a chat that is closed by day
    # Of nominations or of orders
    misread: tuple[Misreading, ...] = ()
