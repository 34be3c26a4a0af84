"""A paranoid player attacks every visitor, seen or not. It needs no order, and nothing blocks it (N13)."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Board, Dawn, Effect, Night, Outcome
from referee.kits.hidden_role.effects.attack import launch
from referee.kits.hidden_role.roles import Ability


class VisitorFiredOn(Outcome, frozen=True):
    seat: int
    by: int


def fire_on_visitors(night: Night) -> None:
    calls = {(owner, x.seat): x for x, owner in night.callers if x.seat != owner and night.has_trait(owner, "paranoid")}
    for (owner, visitor), call in sorted(calls.items()):
        fired = night.record(call, VisitorFiredOn(visitor, owner))
        shot = Ability("attack", (), cause=night.board.setup.night_cause)
        launch(night, Action(e.OrderGiven(owner, "", (visitor,)), shot, "", [fired]), visitor)


def _fired(board: Board, event: VisitorFiredOn) -> Board:
    return board.with_player(event.by, has_attacked=True)


EFFECTS = [
    Effect(
        "paranoia",
        at_dawn=fire_on_visitors,
        dawn_order=Dawn.ATTACKS,
        evolves={VisitorFiredOn: _fired},
        explains={VisitorFiredOn: "{{ name(event.by) }} fires on a visitor: {{ name(event.seat) }}."},
    )
]
