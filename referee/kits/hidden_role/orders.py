"""Private messages: wills, notes and orders. Each is acknowledged, or refused with a reason (C4)."""

import re

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import objections
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.roles import LATE, NIGHT, PARTING, PASS
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.orders import Misread, Speaker, Wording, first_words, loud_text, read_orders, split_labels
from referee.reading.votes import read_ballot

TEXTS = ("will", "note", "story")
MAX_TEXT = 2_000
PASS_FORMS = (
    "pass/skip/idle/abstain/cancel/withdraw/retract",
    "no action/order/kill",
    "do nothing",
    "stay/remain home/in/put",
)
_IF_I_FALL = re.compile(
    r"\b(?:if|when) i(?: die| go|(?:['’]m| am| get) (?:killed|removed|taken))(?= *(?:[,.]|$|i\b|shoot))", re.I
)
_NIGHT_NAMED = re.compile(r"\b(?:night|n) ?(\d{1,3})\b", re.IGNORECASE)


def hear(turn: Turn[Board], customs: Customs, seat: int, message: Message) -> bool:
    """Take the PM of a player who may act. Says whether it changed anyone's role or orders."""
    spoken, texts = split_labels(read_spans(message.text, message.markup), TEXTS)
    try:
        orders = read(turn.state, seat, spoken, turn.position)
    except Misread as misread:
        turn.refuse(seat, misread.reason, misread.text)
        orders = []
    else:
        if not orders and not texts:
            _no_order(turn, seat, message)
    given = bool(orders) and _give_all(turn, customs, orders)
    for kind, text in texts.items():
        _write(turn, seat, kind, text)
    return given


def hear_in_chat(turn: Turn[Board], customs: Customs, seat: int, message: Message) -> bool:
    """A team talks plans over, so there only bold text, or a line that starts with a slash, gives an order."""
    try:
        orders = read(turn.state, seat, loud_text(read_spans(message.text, message.markup)), turn.position)
    except Misread as misread:
        turn.refuse(seat, misread.reason, misread.text)
        return False
    return bool(orders) and _give_all(turn, customs, orders)


def review(turn: Turn[Board], customs: Customs) -> None:
    """Roles, the living or the phase have changed, so some orders may no longer stand."""
    for order in turn.board.orders:
        if order.ability != PASS and (objection := objections.to_standing(turn, customs, order)):
            turn.emit(e.OrderLapsed(order.seat, *objection, order.ability), (order.seat,))


def read(state: State[Board], seat: int, text: str, step: int = 0) -> list[e.OrderGiven]:
    """The orders in a text, not yet checked. Raises `Misread`."""
    if any(ability.window == PARTING for ability in state.board.abilities(seat).values()):
        text = _IF_I_FALL.sub("", text)  # that is what a standing shot means anyway
    said = read_orders(text, _wordings(state.board, seat), _speaker(state, seat))
    nights = {int(number) for number in _NIGHT_NAMED.findall(text)}
    if said and nights and state.board.setup.is_night(state.phase.kind) and state.phase.count not in nights:
        raise Misread("not-for-tonight")
    return [e.OrderGiven(seat, x.name, x.targets, x.style, step, x.when, x.unless) for x in said]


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


def _no_order(turn: Turn[Board], seat: int, message: Message) -> None:
    if read_ballot(message.text, "bare", turn.state.roster, turn.board.living):
        turn.refuse(seat, "vote-in-private")
    else:
        turn.refuse(seat, "no-order")
        turn.emit(GmAlerted("no-order", message.author))


def _give_all(turn: Turn[Board], customs: Customs, orders: list[e.OrderGiven]) -> bool:
    """What takes effect at once goes first, since it may make the night's action possible."""
    actions = [order for order in orders if _is_action(turn.board, order)]
    slots = {turn.board.setup.abilities[order.ability].slot for order in actions if order.ability != PASS}
    if len(actions) > max(len(slots), 1):
        turn.refuse(orders[0].seat, "two-orders")
        return False
    at_once = [order for order in orders if order not in actions]
    given = [order for order in (*at_once, *actions) if give(turn, customs, order)]
    return bool(given)


def give(turn: Turn[Board], customs: Customs, order: e.OrderGiven) -> bool:
    if objection := objections.to_new(turn, customs, order):
        turn.refuse(order.seat, *objection)
    elif _is_action(turn.board, order):
        replaced = turn.board.order_of(order.seat)
        turn.emit(order, (order.seat,))
        customs.order_given(turn, order, replaced)
    else:
        customs.at_once(turn, order)
    return objection is None


def _is_action(board: Board, order: e.OrderGiven) -> bool:
    return order.ability == PASS or bool(board.setup.abilities[order.ability].step or board.window_of(order))


def _write(turn: Turn[Board], seat: int, kind: str, text: str) -> None:
    if not turn.board.players[seat].alive:
        turn.refuse(seat, "you-are-out")
    elif len(text) > MAX_TEXT:
        turn.refuse(seat, "too-long", str(MAX_TEXT))
    elif kind != "will" and not any(kind in ability.takes for ability in turn.board.abilities(seat).values()):
        turn.refuse(seat, "text-not-yours", kind)
    elif kind != "will" and turn.state.phase.kind != NIGHT:
        turn.refuse(seat, "not-night")
    else:
        turn.emit(e.TextWritten(seat, kind, text), (seat,))
