"""What the reader of orders is given, and what it gives back."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.reading.intentions import Talk
from referee.reading.names import Roster, letters, splits
from referee.reading.vocabulary import USUAL, Vocabulary

PASS = "pass"

"""What a message holds for the GM, beside any order. `thanks` is courtesy and no more."""


class Wording(NamedTuple):
    name: str
    forms: tuple[str, ...]
    styles: Mapping[str, str] = {}
    own: bool = True  # another role's order is still recognised, to be refused for what it is
    conditional: bool = False  # it may depend on who the night's victim is
    deadly: bool = False  # so less doubt is borne
    implied: bool = False  # a name with no verb can only be for this
    slot: str = ""  # it takes the place of a standing order only in the same slot
    of_the_dead: bool = False  # it names a player who is out

    @property
    def verb(self) -> str:
        """The one on the role card."""
        return self.forms[0].split()[0].split("/")[0]


class Spoken(NamedTuple):
    name: str
    targets: tuple[int, ...] = ()
    style: str = ""
    when: tuple[int, ...] = ()  # only if the victim is one of these
    unless: bool = False  # or only if it is none of them


class Speaker(NamedTuple):
    seat: int
    roster: Roster
    filler: frozenset[str] = frozenset()  # such as the GM's name and the speaker's role
    vocabulary: Vocabulary = USUAL
    names: tuple[str, ...] = ()  # of each seat's holder
    living: tuple[int, ...] | None = None
    allies: tuple[int, ...] = ()
    standing: tuple[Spoken, ...] = ()  # the speaker's orders so far
    in_company: bool = False  # among others' talk, where only a verb gives an order

    def letters_of(self, seat: int) -> str:
        return letters(self.names[seat]) if self.names else ""

    def seats_with(self, word: str) -> set[int]:
        """Those whose name has this word in it, as "Red_Glow" has "glow"."""
        return {seat for seat, name in enumerate(self.names) if any(word in words for words in splits(name))}


class Reading(NamedTuple):
    orders: tuple[Spoken, ...] = ()
    talk: Talk = ""


class Misread(Exception):
    def __init__(self, reason: str, text: str = "", reached: int = 0) -> None:
        self.reason = reason
        self.text = text
        self.reached = reached
