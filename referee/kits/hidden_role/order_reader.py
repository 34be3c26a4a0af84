"""Reads a PM or a line of a team's chat as night orders."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from referee.game.state import State
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Misreading, Moves, Order
from referee.kits.hidden_role.roles import LATE, PARTING, PASS
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.orders import Misread, Speaker, Wording, first_words, loud_text, read_orders, split_labels
from referee.reading.votes import read_ballot

TEXTS = ("will", "note", "story")
PASS_FORMS = (
    "pass/skip/idle/abstain/cancel/withdraw/retract",
    "no action/order/kill",
    "do nothing",
    "stay/remain home/in/put",
)
_NOTHING = Moves()
_IF_I_FALL = re.compile(
    r"\b(?:if|when) i(?: die| go|(?:['’]m| am| get) (?:killed|removed|taken))(?= *(?:[,.]|$|i\b|shoot))", re.I
)
_NIGHT_NAMED = re.compile(r"\b(?:night|n) ?(\d{1,3})\b", re.IGNORECASE)


def chat_message(state: State[Board], seat: int, message: Message) -> Moves:
    """A team talks plans over, so there only bold text, or a line that starts with a slash, gives an order."""
    return orders_in(state, seat, loud_text(read_spans(message.text, message.markup)))


def private_message(state: State[Board], seat: int, message: Message) -> Moves:
    spoken, texts = split_labels(read_spans(message.text, message.markup), TEXTS)
    moves = replace(orders_in(state, seat, spoken), texts=texts)
    if moves == _NOTHING and read_ballot(message.text, "bare", state.roster, state.board.living):
        return Moves(misread=(Misreading("vote-in-private"),))
    return moves


def orders_in(state: State[Board], seat: int, text: str) -> Moves:
    if any(ability.window == PARTING for ability in state.board.abilities(seat).values()):
        text = _IF_I_FALL.sub("", text)  # that is what a standing shot means anyway
    try:
        said = read_orders(text, _wordings(state.board, seat), _speaker(state, seat))
    except Misread as misread:
        return Moves(misread=(Misreading(misread.reason, misread.text),))
    nights = sorted({int(number) for number in _NIGHT_NAMED.findall(text)}) if said else []
    return Moves(orders=tuple(Order(*each) for each in said), nights=tuple(nights))


def labels(state: State[Board]) -> Collection[str]:
    forms = [form for ability in state.board.setup.abilities.values() for form in ability.forms]
    return {*first_words([*forms, *PASS_FORMS]), *TEXTS, "last will"}


def _wordings(board: Board, seat: int) -> list[Wording]:
    """Every built-in role's orders, in play or not, so that a refusal tells nothing of the cast."""
    own, setup = board.abilities(seat), board.setup
    known = {name: each for name, each in setup.abilities.items() if name in own or name not in setup.own.abilities}
    # A pass takes back every order, so with two to choose from, "cancel the poison" must not be read as one.
    one_order = len({ability.slot for ability in own.values()}) == 1
    verbs = first_words(form for ability in own.values() for form in ability.forms if one_order)
    return [
        Wording(PASS, PASS_FORMS, extras=verbs),
        *(Wording(name, x.forms, x.styles, name in own, conditional=x.window == LATE) for name, x in known.items()),
    ]


def _speaker(state: State[Board], seat: int) -> Speaker:
    names = (*state.settings.gms, state.board.players[seat].role, state.seats[seat].name)
    return Speaker(seat, state.roster, frozenset(re.findall(r"[^\W_]+", " ".join(names).casefold())))
