"""Makes lovers of two players."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Board, Effect, Night, Outcome


class LoversBound(Outcome, frozen=True):
    seats: tuple[int, int]
    by: int


def bind(night: Night, action: Action) -> None:
    one, other = action.order.targets
    night.visit(action, one)
    night.visit(action, other)
    action.causes.append(night.record(action, LoversBound((one, other), action.seat)))
    night.spend(action)


def tell_the_lovers(night: Night, action: Action) -> None:
    for seat, lover in (action.order.targets, reversed(action.order.targets)):
        night.tell(e.Told(seat, "lover", seats=(lover,)), action.causes)


def _bound(board: Board, event: LoversBound) -> Board:
    for seat, lover in (event.seats, reversed(event.seats)):
        board = board.with_player(seat, lovers=(*board.players[seat].lovers, lover))
    return board


EFFECTS = [
    Effect(
        "bind",
        bind,
        tell_the_lovers,
        evolves={LoversBound: _bound},
        explains={LoversBound: "{{ name(event.by) }} makes lovers of {{ names(event.seats) }}."},
    )
]
