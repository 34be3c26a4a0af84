"""The props of a campaign, their events, and what each reader may know of them."""

from collections.abc import Mapping
from typing import Final, TypeVar

import msgspec
from msgspec.structs import replace

from referee.game.outcomes import Outcome
from referee.kits.tabletop.events import Rolled
from referee.kits.tabletop.ranges import Range
from referee.log.record import GM, Audience, Viewer, can_see

T = TypeVar("T")

MAX_PROPS: Final = 100  # of each kind, and of one character's macros
MAX_ROWS: Final = 200  # of a table, or cards of a deck


class Row(msgspec.Struct, frozen=True):
    totals: Range
    text: str


class RandomTable(msgspec.Struct, frozen=True):
    dice: str
    rows: tuple[Row, ...]
    is_open: bool  # players may roll on it


class DrawnCard(msgspec.Struct, frozen=True):
    card: str
    holder: str  # the character in whose hand it is, if any
    seen_by: Audience


class Deck(msgspec.Struct, frozen=True):
    """It has no order that could leak: each card is picked from those left at the moment that it is drawn."""

    cards: tuple[str, ...]  # those that are left, as the GM listed them
    is_open: bool  # players may draw from it
    drawn: tuple[DrawnCard, ...] = ()


class ProgressClock(msgspec.Struct, frozen=True):
    name: str
    size: int
    filled: int
    hidden: bool


class Props(msgspec.Struct, frozen=True):
    tables: dict[str, RandomTable] = {}
    decks: dict[str, Deck] = {}
    clocks: dict[str, ProgressClock] = {}
    macros: dict[str, dict[str, str]] = {}  # by character, then by name. The GM's own are under ""

    def clocks_for(self, viewer: Viewer) -> tuple[ProgressClock, ...]:
        return tuple(each for each in self.clocks.values() if viewer == GM or not each.hidden)


class DeckView(msgspec.Struct, frozen=True):
    name: str
    left: int | None  # for the GM alone, since it would tell of secret draws
    drawn: tuple[DrawnCard, ...]


def deck_view(name: str, deck: Deck, viewer: Viewer) -> DeckView:
    seen = tuple(each for each in deck.drawn if can_see(viewer, each.seen_by))
    return DeckView(name, len(deck.cards) if viewer == GM else None, seen)


class PropChange(Outcome, frozen=True):
    def applied_to(self, props: Props) -> Props:
        raise NotImplementedError


# Random tables


class RandomTableSet(PropChange, frozen=True):
    name: str
    table: RandomTable | None

    def applied_to(self, props: Props) -> Props:
        return replace(props, tables=_with(props.tables, self.name, self.table))


class RandomTableRolled(Rolled, frozen=True):
    table: str
    result: str
    reason: str


class RandomTablesShown(Outcome, frozen=True):
    names: tuple[str, ...]


# Decks


class DeckSet(PropChange, frozen=True):
    name: str
    deck: Deck | None

    def applied_to(self, props: Props) -> Props:
        return replace(props, decks=_with(props.decks, self.name, self.deck))


class CardsDrawn(PropChange, frozen=True):
    deck: str
    drawer: str
    cards: tuple[DrawnCard, ...]
    reason: str

    def applied_to(self, props: Props) -> Props:
        deck = props.decks[self.deck]
        left = list(deck.cards)
        for each in self.cards:
            left.remove(each.card)
        after = replace(deck, cards=tuple(left), drawn=(*deck.drawn, *self.cards))
        return replace(props, decks=_with(props.decks, self.deck, after))


class CardsDealt(Outcome, frozen=True):
    """All that others learn of cards that go into hands."""

    deck: str
    count: int
    characters: tuple[str, ...]


class CardDiscarded(PropChange, frozen=True):
    deck: str
    character: str
    card: str
    seen_by: Audience

    def applied_to(self, props: Props) -> Props:
        drawn = list(props.decks[self.deck].drawn)
        drawn.remove(next(each for each in drawn if (each.card, each.holder) == (self.card, self.character)))
        after = replace(props.decks[self.deck], drawn=(*drawn, DrawnCard(self.card, "", self.seen_by)))
        return replace(props, decks=_with(props.decks, self.deck, after))


class DeckShuffled(PropChange, frozen=True):
    name: str
    with_hands: bool

    def applied_to(self, props: Props) -> Props:
        deck = props.decks[self.name]
        kept = tuple(each for each in deck.drawn if each.holder and not self.with_hands)
        back = (each.card for each in deck.drawn if each not in kept)
        after = replace(deck, cards=(*deck.cards, *back), drawn=kept)
        return replace(props, decks=_with(props.decks, self.name, after))


class DecksShown(Outcome, frozen=True):
    decks: tuple[DeckView, ...]


# Progress clocks


class ProgressClockSet(PropChange, frozen=True):
    clock: ProgressClock
    was: int | None  # None if it is new to those who are told
    reason: str

    def applied_to(self, props: Props) -> Props:
        # One that is revealed goes last, or its place would tell how long it had been ticking.
        others = _with(props.clocks, self.clock.name, None) if self.was is None else props.clocks
        return replace(props, clocks=_with(others, self.clock.name, self.clock))


class ProgressClockRemoved(PropChange, frozen=True):
    name: str

    def applied_to(self, props: Props) -> Props:
        return replace(props, clocks=_with(props.clocks, self.name, None))


class ProgressClocksShown(Outcome, frozen=True):
    clocks: tuple[ProgressClock, ...]


# Macros


class MacroSet(PropChange, frozen=True):
    character: str
    name: str
    command: str | None

    def applied_to(self, props: Props) -> Props:
        theirs = _with(props.macros.get(self.character, {}), self.name, self.command)
        return replace(props, macros=_with(props.macros, self.character, theirs))


class MacrosShown(Outcome, frozen=True):
    macros: dict[str, str]


def _with(things: Mapping[str, T], name: str, thing: T | None) -> dict[str, T]:
    """None takes it away."""
    return {key: each for key, each in {**things, name: thing}.items() if each is not None}
