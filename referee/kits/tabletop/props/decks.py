"""Decks of cards, drawn face up or dealt into hands."""

from referee.dice.draws import draw
from referee.game.outcomes import LotDrawn
from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.play import Play, names_of
from referee.kits.tabletop.props import naming
from referee.kits.tabletop.props import state as s
from referee.kits.tabletop.props.making import deck_of
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.system import Command
from referee.log.record import EVERYONE, GM, TO_GM, Audience, Viewer


def deck(play: Play, words: Arguments) -> None:
    """What is shown may hold a hand, so it goes to its author alone."""
    if (cards := words.after("=")) is not None:
        _set(play, words, cards)
        return
    viewer: Viewer = GM if play.seat is None else play.seat
    views = (s.deck_view(name, each, viewer) for name, each in play.board.props.decks.items())
    known = {each.name: each for each in views if each.drawn or each.name in _usable(play)}
    shown = (words.need(known, "deck"),) if words else tuple(known.values())
    play.turn.emit(s.DecksShown(shown), play.privately)


def draw_cards(play: Play, words: Arguments) -> None:
    play.require_witness()
    reason, takers = words.reason(), words.after("to")
    count = words.maybe_number(1, s.MAX_ROWS)
    words.skip("a")
    words.skip("card", "cards")
    words.skip("from")
    name = _named(play, words)
    count = count or words.maybe_number(1, s.MAX_ROWS) or 1
    if takers is None:
        # What a player draws in hidden text is theirs to hold.
        holder = play.character().name if play.hidden and not play.is_gm else ""
        play.tell(s.CardsDrawn(name, naming.actor(play), _picked(play, name, count, holder, play.to), reason))
        return
    play.require_gm()
    characters = play.several(takers)
    takers.end()
    play.tell(s.CardsDealt(name, count, names_of(characters)))
    for each in characters:
        cards = _picked(play.as_character(each.name), name, count, each.name, each.runners)
        why = "" if play.discreet or play.withheld else reason
        play.turn.emit(s.CardsDrawn(name, each.name, cards, why), each.runners)


def discard(play: Play, words: Arguments) -> None:
    """The refusal names no card, since the others may read it."""
    character, decks = play.character(), play.board.props.decks
    hand = {each.card: (name, each) for name in decks for each in decks[name].drawn if each.holder == character.name}
    if (found := words.take(hand)) is None:
        raise Refusal("not-in-hand", character=character.name)
    name, held = found
    seen_by = EVERYONE if play.to == EVERYONE else held.seen_by
    play.turn.emit(s.CardDiscarded(name, character.name, held.card, seen_by), seen_by)


def shuffle(play: Play, words: Arguments) -> None:
    """If the thread has seen any of its cards it is told, or the players' own lists would give it away."""
    with_hands = words.flag("all")
    name = _named(play, words)
    is_known = any(each.seen_by == EVERYONE for each in play.board.props.decks[name].drawn)
    play.turn.emit(s.DeckShuffled(name, with_hands), EVERYONE if is_known else play.to)


def _set(play: Play, words: Arguments, cards: Arguments) -> None:
    play.require_gm()
    known, is_open = play.board.props.decks, words.skip("open")
    name = naming.name_to_set(words, known)
    made = deck_of(listed, is_open=is_open) if (listed := naming.contents(cards, name, known)) else None
    if made:
        naming.require_size(len(made.cards))
    play.turn.emit(s.DeckSet(name, made), TO_GM)


def _usable(play: Play) -> list[str]:
    return naming.usable(play, play.board.props.decks)


def _named(play: Play, words: Arguments) -> str:
    """It need not be named, if there is only one."""
    if not (known := _usable(play)):
        raise Refusal("no-decks")
    return known[0] if len(known) == 1 and not words else words.one_of(known, "deck")


def _picked(play: Play, name: str, count: int, holder: str, seen_by: Audience) -> tuple[s.DrawnCard, ...]:
    """By the campaign's own secret. A chapter's is published in play, and would give away the cards in hands."""
    left, picked = list(play.board.props.decks[name].cards), []
    if count > len(left):
        raise Refusal("too-few-cards", deck=name)
    for place in range(count):
        cause = f"{play.cause}/card/{place}"
        number = draw(play.turn.secret, play.turn.state.salt, cause, len(left))
        play.turn.emit(LotDrawn(cause, len(left), number, play.on_gms_word))
        picked.append(s.DrawnCard(left.pop(number), holder, seen_by))
    return tuple(picked)


COMMANDS = (
    Command("draw", draw_cards),
    Command("discard", discard),
    Command("deck", deck, lists=True),
    Command("shuffle", shuffle, gm_only=True),
)
