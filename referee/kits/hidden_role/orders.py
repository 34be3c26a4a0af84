"""Private messages: wills, notes and orders. Each is acknowledged, or refused with a reason (C4)."""

import re

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs, Objection
from referee.kits.hidden_role.roles import NIGHT, PASS
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.orders import Misread, Speaker, Wording, first_words, read_orders, split_labels
from referee.reading.spans import BOLD, SILENT, text_of
from referee.reading.votes import read_ballot

TEXTS = ("will", "note", "story")
MAX_TEXT = 2_000
PASS_FORMS = (
    "pass/skip/idle/abstain/cancel/withdraw/retract",
    "no action/order/kill",
    "do nothing",
    "stay/remain home/in/put",
)
_NIGHT_NAMED = re.compile(r"\b(?:night|n) ?(\d{1,3})\b", re.IGNORECASE)


def hear(turn: Turn[Board], customs: Customs, seat: int, message: Message) -> bool:
    """Take a living player's PM. Says whether it changed anyone's role or orders."""
    spoken, texts = split_labels(read_spans(message.text, message.markup), TEXTS)
    try:
        orders = _read(turn, seat, spoken)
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
    spans = [span for span in read_spans(message.text, message.markup) if not span.style & SILENT]
    loud = "".join(span.text if span.style & BOLD else "\n" for span in spans if span.text)
    commands = re.findall(r"(?m)^[ \t]*/.*", text_of(spans))
    try:
        orders = _read(turn, seat, "\n".join([loud, *commands]).strip())
    except Misread as misread:
        turn.refuse(seat, misread.reason, misread.text)
        return False
    return bool(orders) and _give_all(turn, customs, orders)


def review(turn: Turn[Board], customs: Customs) -> None:
    """Roles or the living have changed in the middle of a night, so some orders may no longer stand."""
    for order in turn.board.orders:
        if order.ability != PASS and (objection := _impossible(turn, customs, order)):
            turn.emit(e.OrderLapsed(order.seat, *objection), (order.seat,))


def _read(turn: Turn[Board], seat: int, text: str) -> list[e.OrderGiven]:
    state = turn.state
    said = read_orders(text, _wordings(state.board, seat), _speaker(state, seat))
    nights = {int(number) for number in _NIGHT_NAMED.findall(text)}
    if said and nights and state.phase.kind == NIGHT and state.phase.count not in nights:
        raise Misread("not-for-tonight")
    return [e.OrderGiven(seat, each.name, each.targets, each.style, turn.position) for each in said]


def _wordings(board: Board, seat: int) -> list[Wording]:
    """Every role's orders, whether or not it is in play, so that a refusal tells nothing of the cast."""
    own = board.abilities(seat)
    verbs = first_words(form for ability in own.values() for form in ability.forms)
    return [
        Wording(PASS, PASS_FORMS, extras=verbs),
        *(Wording(name, each.forms, each.styles, own=name in own) for name, each in board.setup.abilities.items()),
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
    if len(actions) > 1:
        turn.refuse(orders[0].seat, "two-orders")
        return False
    at_once = [order for order in orders if order not in actions]
    given = [order for order in (*at_once, *actions) if _give(turn, customs, order)]
    return bool(given)


def _give(turn: Turn[Board], customs: Customs, order: e.OrderGiven) -> bool:
    if objection := _objection(turn, customs, order):
        turn.refuse(order.seat, *objection)
    elif _is_action(turn.board, order):
        replaced = turn.board.order_of(order.seat)
        turn.emit(order, (order.seat,))
        customs.order_given(turn, order, replaced)
    else:
        customs.at_once(turn, order)
    return objection is None


def _is_action(board: Board, order: e.OrderGiven) -> bool:
    return order.ability == PASS or bool(board.setup.abilities[order.ability].step)


def _objection(turn: Turn[Board], customs: Customs, order: e.OrderGiven) -> Objection | None:
    if order.ability != PASS and order.ability not in turn.board.role(order.seat).abilities:
        return Objection("not-your-order")
    if _is_action(turn.board, order) and turn.state.phase.kind != NIGHT:
        return Objection("not-night")
    return None if order.ability == PASS else _impossible(turn, customs, order)


def _impossible(turn: Turn[Board], customs: Customs, order: e.OrderGiven) -> Objection | None:
    board = turn.board
    if order.ability not in board.role(order.seat).abilities:
        return Objection("not-your-order")
    if not board.has_use(order.seat, order.ability):
        return Objection("no-use-left")
    barred = customs.barred(board, order.seat, order.ability)
    return barred or _bad_target(turn.state, order) or customs.objection(turn, order)


def _bad_target(state: State[Board], order: e.OrderGiven) -> Objection | None:
    ability = state.board.setup.abilities[order.ability]
    if len(set(order.targets)) < len(order.targets):
        return Objection("same-name-twice")
    if order.seat in order.targets and not ability.may_name_self:
        return Objection("names-self")
    for target in order.targets:
        removal, name = state.board.players[target].removal, state.seats[target].name
        if ability.targets == "living" and removal:
            return Objection("target-is-out", name)
        if ability.targets == "revealed" and not (removal and removal.role):
            return Objection("role-not-public", name)
    return None


def _write(turn: Turn[Board], seat: int, kind: str, text: str) -> None:
    if len(text) > MAX_TEXT:
        turn.refuse(seat, "too-long", str(MAX_TEXT))
    elif kind != "will" and not any(kind in ability.takes for ability in turn.board.abilities(seat).values()):
        turn.refuse(seat, "text-not-yours", kind)
    elif kind != "will" and turn.state.phase.kind != NIGHT:
        turn.refuse(seat, "not-night")
    else:
        turn.emit(e.TextWritten(seat, kind, text), (seat,))
