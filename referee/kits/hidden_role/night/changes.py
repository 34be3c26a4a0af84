"""Effects that change what a player is."""

from referee.kits.hidden_role import deal
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.night.scene import Action, Night
from referee.log.record import EVERYONE


def bind(night: Night, action: Action) -> None:
    one, other = action.order.targets
    night.visit(action, one)
    night.visit(action, other)
    action.causes.append(night.record(action, e.LoversBound((one, other), action.seat)))
    night.spend(action)


def tell_the_lovers(night: Night, action: Action) -> None:
    for seat, lover in (action.order.targets, reversed(action.order.targets)):
        night.tell(e.Told(seat, "lover", seats=(lover,)), action.causes)


def adopt(night: Night, action: Action) -> None:
    """An orphan who lodged with its parent, and lives, takes the parent's role (C34)."""
    orphan, players = action.seat, night.board.players
    parent = players[orphan].bonds.get(action.ability.bond)
    if parent is not None and night.hosts.get(orphan) == parent and players[orphan].alive:
        deal.become(night.turn, orphan, players[parent].role, players[parent].team)
        night.rumour(action, e.Announced("adopted"))


def remember(night: Night, action: Action) -> None:
    """Take a removed player's role, team and bonds (C36)."""
    board, seat = night.board, action.seat
    model = board.players[action.house]
    name = board.role(action.house).remembered_as or model.role
    if any(board.players[ally].role == name for ally in board.team(model.team)):
        name = board.setup.roles[name].second_in_team or name
    deal.become(night.turn, seat, name, model.team)
    for kind in board.setup.roles[name].bonds:
        bond, other = board.setup.bonds[kind], model.bonds.get(kind)
        if bond.renewed and (other is None or other == seat or not board.players[other].alive):
            deal.draw_bond(night.turn, seat, kind)
        elif bond.inherited and other is not None:
            deal.tie_bond(night.turn, seat, kind, other)
    night.rumour(action, e.Announced("remembered", (name,) if board.setup.roles[name].famous else ()))


def reveal(night: Night, action: Action) -> None:
    night.spend(action)
    night.turn.emit(e.VoteWeighted(action.seat, action.ability.votes), EVERYONE, action.causes)
    night.rumour(action, e.Announced("revealed", seats=(action.seat,)))
