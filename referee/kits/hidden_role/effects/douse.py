"""An arsonist douses players, and on a later night burns them all."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Board, Effect, Night, Outcome
from referee.kits.hidden_role.effects.lock import door_holds


class PlayerDoused(Outcome, frozen=True):
    seat: int
    by: int
    step: int  # in which the order was given, for a later fire to cite


class FireLit(Outcome, frozen=True):
    seat: int


def douse(night: Night, action: Action) -> None:
    doused = [seat for seat in night.arrive(action) if seat not in night.bodies and not door_holds(night, action, seat)]
    for seat in doused:
        night.record(action, PlayerDoused(seat, action.seat, action.order.step))
    if doused:
        night.rumour(action, e.Announced("doused", detail=night.board.players[action.seat].fuel))
    night.leave_note(action)


def ignite(night: Night, action: Action) -> None:
    doused = night.board.players[action.seat].doused
    lodged = (seat for seat in doused if night.host_of(seat) is not None)
    burning = {night.hosts[seat]: [doused[seat], night.lodgings[seat]] for seat in lodged}
    burning |= {seat: [step] for seat, step in doused.items()}
    action.causes.append(night.record(action, FireLit(action.seat)))
    for seat, causes in sorted(burning.items()):
        if night.held("commute", seat):
            night.record(action, PlayerDoused(seat, action.seat, causes[0]))  # it stays marked, for the next fire
        elif night.board.players[seat].alive:
            night.remove(action, seat, *causes)
    night.leave_note(action)


def _doused(board: Board, event: PlayerDoused) -> Board:
    return board.with_player(event.by, doused={event.seat: event.step} | board.players[event.by].doused)


def _lit(board: Board, event: FireLit) -> Board:
    return board.with_player(event.seat, doused={})


EFFECTS = [
    Effect(
        "douse",
        douse,
        arrow="harm",
        evolves={PlayerDoused: _doused},
        explains={PlayerDoused: "{{ name(event.by) }} douses {{ name(event.seat) }}."},
    ),
    Effect(
        "ignite",
        ignite,
        arrow="harm",
        evolves={FireLit: _lit},
        explains={FireLit: "{{ name(event.seat) }} lights the fire."},
    ),
]
