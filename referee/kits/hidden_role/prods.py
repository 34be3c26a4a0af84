"""Players who have gone quiet (V10)."""

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board, daylight
from referee.kits.hidden_role.roles import DAYTIME


def prod_inactive(turn: Turn[Board]) -> None:
    """Prod whoever has been silent for `prod_after` of daytime. After as long again, tell the GM."""
    prod_after = turn.board.setup.house.silence
    if prod_after is None or turn.state.phase.kind not in DAYTIME or turn.state.phase.is_due(turn.at):
        return
    for seat in turn.board.living:
        silence = daylight(turn.state, turn.at) - turn.board.heard[seat]
        if away_until := turn.state.seats[seat].away_until:
            silence = min(silence, turn.at - away_until)
        prods = turn.board.players[seat].prods
        if silence >= prod_after and prods == 0:
            turn.emit(e.PlayerProdded(seat), (seat,))
        elif silence >= prod_after and prods == 1:
            turn.emit(e.ProdUnanswered(seat))
            turn.emit(GmAlerted("prod-unanswered", turn.state.seats[seat].name))
