"""Takes a removed player's role, team and bonds (C36)."""

from referee.kits.hidden_role import deal
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Effect, Night


def remember(night: Night, action: Action) -> None:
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


EFFECTS = [Effect("remember", remember, changes_role=True)]
