"""Classic Mafia, as most forums play it. The roles and modifiers are in roles.toml."""

from pathlib import Path

from referee import bundled
from referee.game.citations import citations_beside
from referee.game.outcomes import GameEnded
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import DayDecided
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset


class ClassicCustoms(Customs):
    def ending(self, board: Board, day: DayDecided | None) -> GameEnded | None:
        if (result := _result(board)) is None:
            return None
        how, side = result
        kept = (seat for seat, player in enumerate(board.players) if player.won)
        return GameEnded(how, tuple(sorted({*side, *kept})))


def _result(board: Board) -> tuple[str, list[int]] | None:
    living = set(board.living)
    # A traitor has no team, so it is no threat once the team is gone.
    teams = {board.players[seat].team for seat in living.intersection(board.side("mafia"))} - {""}
    killers = [seat for seat in living if board.role(seat).goal == "last-alive"]
    if not teams and not killers:
        return ("town", board.side("town")) if living.intersection(board.side("town")) else ("no-side", [])
    if len(teams) == 1 and not killers:
        mafia = [seat for seat in board.side("mafia") if (board.players[seat].team or board.role(seat).knows) in teams]
        if 2 * len(living.intersection(mafia)) >= len(living):
            return "mafia", mafia
    if len(killers) == 1 and not teams and len(living) <= 2:
        return "serial-killer", killers
    return ("stalemate", []) if board.is_stalemate else None


RULESET = HiddenRoleRuleset(
    name="classic",
    version=1,
    definitions=Path(__file__).with_name("roles.toml"),
    words=bundled.folder("templates") / "classic",
    customs=ClassicCustoms(),
    rules=citations_beside(__file__),
)
