"""Brings a player into the inviter's own chat, at dawn (N9)."""

from referee.kits.hidden_role.api import Board, Dawn, Effect, Night, Outcome, Told


class GuestInvited(Outcome, frozen=True):
    seat: int
    by: int


def let_the_guests_in(night: Night) -> None:
    for action in night.done_with("invite"):
        host, guest = action.seat, action.reached[0]
        if guest != host:
            invited = night.record(action, GuestInvited(guest, host))
            night.tell(Told(host, "neighboured", seats=(guest,)), [invited])
            night.tell(Told(guest, "neighboured", seats=(host,)), [invited])


def _invited(board: Board, event: GuestInvited) -> Board:
    return board.with_player(event.by, guests=tuple(sorted({*board.players[event.by].guests, event.seat})))


EFFECTS = [
    Effect(
        "invite",
        Night.arrive,
        at_dawn=let_the_guests_in,
        dawn_order=Dawn.CHANGES,
        evolves={GuestInvited: _invited},
        explains={GuestInvited: "{{ name(event.by) }} brings {{ name(event.seat) }} into their chat."},
    )
]
