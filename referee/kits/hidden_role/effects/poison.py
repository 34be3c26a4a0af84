"""A player dies at the end of the next night, whatever protects them (N9)."""

from referee.kits.hidden_role.api import Action, Board, Dawn, Effect, Night, Outcome
from referee.kits.hidden_role.roles import NIGHT


class PoisonGiven(Outcome, frozen=True):
    seat: int
    by: int
    night: int  # on which it kills
    step: int  # in which the order was given, for the death to cite


def poison(night: Night, action: Action) -> None:
    tonight = night.turn.state.counts[NIGHT]
    for seat in night.arrive(action):
        night.record(action, PoisonGiven(seat, action.seat, tonight + 1, action.order.step))


def take_hold(night: Night) -> None:
    for seat in night.board.living:
        if step := night.board.players[seat].poisons.get(night.turn.state.counts[NIGHT]):
            night.succumb(seat, night.board.setup.night_cause, step)


def _poisoned(board: Board, event: PoisonGiven) -> Board:
    return board.with_player(event.seat, poisons=board.players[event.seat].poisons | {event.night: event.step})


EFFECTS = [
    Effect(
        "delayed-poison",
        poison,
        at_dawn=take_hold,
        dawn_order=Dawn.DEATHS,
        arrow="harm",
        evolves={PoisonGiven: _poisoned},
        explains={PoisonGiven: "{{ name(event.by) }} poisons {{ name(event.seat) }}, who will die on the next night."},
    )
]
