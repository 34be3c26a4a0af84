"""Learns a player's side, role or trait."""

from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.api import Action, Board, Effect, Night


def inspect(night: Night, action: Action) -> None:
    """The result carries the name that was given. A host's comes second, with no name (C14, C31, C41)."""
    for index, seat in enumerate(action.reached):
        about = None if index else action.house
        for kind, words in _reading(night, action, seat):
            night.tell(e.Told(action.seat, kind, words, about=about), action.causes, once=False)
    night.spend(action)


def role_as_read(board: Board, seat: int) -> list[str]:
    return (board.role(seat).shown_as or board.players[seat].role).split()


def _reading(night: Night, action: Action, seat: int) -> list[tuple[str, tuple[str, ...]]]:
    board, role = night.board, night.board.role(seat)
    if seat in night.bodies and not (action.ability.reads_the_dead or night.natural):
        return [("no-result", ())]
    if action.ability.learns == "role":
        return [("role", tuple(role_as_read(board, seat)))]
    if (trait := action.ability.learns) != "alignment":
        return [(trait if trait in role.traits else f"no-{trait}", ())]
    reads = role.reads_when_spent if role.reads_when_spent and board.is_spent(seat) else role.reads
    if night.held("frame", seat):
        reads = next((each.reads for each in board.setup.killing_roles), reads)
    return [("alignment", (reads,)), *([(role.tell, ())] if role.tell else [])]


EFFECTS = [Effect("inspect", Night.arrive, inspect, looks=True, arrow="look")]
