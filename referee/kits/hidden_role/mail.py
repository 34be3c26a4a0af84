"""What the GM is shown of a player's PM: a refusal, a question, or talk."""

from typing import Literal

from referee.game.outcomes import GmAlerted, MessageRefused, Outcome
from referee.game.ruleset import Turn
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Moves

Mail = Literal["order-refused", "question", "mail", "question-with-order", "mail-with-order"]


class MessagePassedOn(Outcome, frozen=True):
    """Tells a player that the GM has their PM. If they meant it as an order, they learn that it was not one."""

    seat: int
    why: Mail


def pass_on(turn: Turn[Board], seat: int, author: str, moves: Moves) -> None:
    """Call it once the rest of the PM has been decided."""
    if (why := _why(turn, moves)) is None:
        return
    turn.emit(GmAlerted(why, author))
    if moves.talk != "thanks":  # or a player and the referee could thank each other for ever
        turn.emit(MessagePassedOn(seat, why), (seat,))


def _why(turn: Turn[Board], moves: Moves) -> Mail | None:
    if any(isinstance(fact.event, MessageRefused) for fact in turn.facts):
        return "order-refused"
    if moves.orders or moves.texts or moves.ballot:
        return "question-with-order" if moves.talk == "question" else "mail-with-order" if moves.talk else None
    return "question" if moves.talk == "question" else "mail"
