"""Private messages: wills, notes and orders. Each is acknowledged, or refused with a reason (C4)."""

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.kits.hidden_role import day_orders, mail, objections
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.moves import Moves
from referee.kits.hidden_role.objections import MAX_TEXT
from referee.kits.hidden_role.roles import NIGHT, PASS


def on_message(turn: Turn[Board], customs: Customs, seat: int, author: str, moves: Moves) -> bool:
    """Take the PM of a player who may act. Says whether it changed anyone's role or orders."""
    if not (moves.orders or moves.texts or moves.misread or moves.talk):
        turn.refuse(seat, "no-order")
        turn.emit(GmAlerted("no-order", author))
    given = take(turn, customs, seat, moves)
    for kind, text in moves.texts.items():
        _write(turn, e.TextWritten(seat, kind, text, kind in moves.shortened))
    if moves.follow_up:
        mail.pass_on(turn, seat, author, moves)
    return given


def take(turn: Turn[Board], customs: Customs, seat: int, moves: Moves) -> bool:
    """The orders alone, as from a team's chat. Says whether any was taken."""
    for each in moves.misread:
        turn.refuse(seat, each.reason, each.detail)
    phase = turn.state.phase
    if moves.nights and turn.board.setup.is_night(phase.kind) and phase.count not in moves.nights:
        turn.refuse(seat, "not-for-tonight", _missed(moves, before=phase.count))
        return False
    orders = [
        e.OrderGiven(seat, x.ability, x.targets, x.style, turn.position, x.when, x.unless, x.text) for x in moves.orders
    ]
    return bool(orders) and _give_all(turn, customs, orders, _missed(moves, turn.state.counts.get(NIGHT, 0) + 1))


def _missed(moves: Moves, before: int) -> str:
    """The night that an order has come too late for, unless it says that it is for one still to come."""
    night = max(moves.nights, default=before - 1)
    return str(night) if moves.follow_up and 0 < night < before else ""


def review(turn: Turn[Board], customs: Customs) -> None:
    """Roles, the living or the phase have changed, so some orders may no longer stand."""
    for order in turn.board.orders:
        if order.ability != PASS and (objection := objections.to_standing(turn, customs, order)):
            turn.emit(e.OrderLapsed(order.seat, *objection, order.ability), (order.seat,))


def _give_all(turn: Turn[Board], customs: Customs, orders: list[e.OrderGiven], missed: str) -> bool:
    """What takes effect at once goes first, since it may make the night's action possible."""
    actions = [order for order in orders if _is_action(turn.board, order)]
    slots = {turn.board.setup.abilities[order.ability].slot for order in actions if order.ability != PASS}
    if len(actions) > max(len(slots), 1):
        turn.refuse(orders[0].seat, "two-orders")
        return False
    at_once = [order for order in orders if order not in actions]
    given = [order for order in (*at_once, *actions) if give(turn, customs, order, missed)]
    return bool(given)


def give(turn: Turn[Board], customs: Customs, order: e.OrderGiven, missed: str = "") -> bool:
    if objection := objections.to_new(turn, customs, order):
        turn.refuse(order.seat, objection.reason, missed if objection.reason == "not-night" else objection.detail)
    elif _is_action(turn.board, order):
        replaced = turn.board.order_of(order.seat)
        turn.emit(order, (order.seat,))
        customs.order_given(turn, order, replaced)
    elif turn.board.abilities(order.seat)[order.ability].by_day:
        day_orders.carry_out(turn, customs, order)
    else:
        customs.at_once(turn, order)
    return objection is None


def _is_action(board: Board, order: e.OrderGiven) -> bool:
    """Whether it is left standing, as opposed to taking effect at once."""
    if order.ability == PASS:
        return True
    ability = board.abilities(order.seat).get(order.ability) or board.setup.abilities[order.ability]
    return bool(ability.step or ability.window or ability.by_day == "at-close")


def _write(turn: Turn[Board], written: e.TextWritten) -> None:
    seat, kind = written.seat, written.kind
    if not turn.board.players[seat].alive:
        turn.refuse(seat, "you-are-out")
    elif len(written.text) > MAX_TEXT:
        turn.refuse(seat, "too-long", str(MAX_TEXT))
    elif kind != "will" and not any(kind in ability.takes for ability in turn.board.abilities(seat).values()):
        turn.refuse(seat, "text-not-yours", kind)
    elif kind != "will" and turn.state.phase.kind != NIGHT:
        turn.refuse(seat, "not-night")
    else:
        turn.emit(written, (seat,))
