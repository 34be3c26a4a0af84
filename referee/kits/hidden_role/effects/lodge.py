"""An orphan spends the night in another's house, and may find its parent there."""

from referee.kits.hidden_role import deal
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night, Outcome


class OrphanLodged(Outcome, frozen=True):
    seat: int
    host: int


def lodge(night: Night, action: Action) -> None:
    host = action.house
    night.visit(action, host)
    if night.board.role(host).side != night.board.setup.bonds[action.ability.bond].side:
        night.hint(e.Told(action.seat, "turned-away", about=host), action.causes)
        return
    night.hosts[action.seat] = host
    night.lodgings[action.seat] = night.record(action, OrphanLodged(action.seat, host))
    night.hint(e.Told(action.seat, "taken-in", about=host), [night.lodgings[action.seat]])


def adopt(night: Night, action: Action) -> None:
    """An orphan who lodged with its parent, and lives, takes the parent's role (C34)."""
    orphan, players = action.seat, night.board.players
    parent = players[orphan].bonds.get(action.ability.bond)
    if parent is not None and night.hosts.get(orphan) == parent and players[orphan].alive:
        deal.become(night.turn, orphan, players[parent].role, players[parent].team)
        night.rumour(action, e.Announced("adopted"))


EFFECTS = [
    Effect(
        "lodge",
        lodge,
        adopt,
        changes_role=True,
        explains={OrphanLodged: "{{ name(event.host) }} takes {{ name(event.seat) }} in."},
    )
]
