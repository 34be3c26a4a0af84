"""The Royal Wedding: Werewolf, with changelings against ponies. The roles are in roles.toml."""

from pathlib import Path

from referee import bundled
from referee.game.citations import citations_beside
from referee.game.outcomes import GameEnded
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import DayDecided
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset


class WeddingCustoms(Customs):
    def ending(self, board: Board, day: DayDecided | None) -> GameEnded | None:
        changelings = board.side("changelings")
        left = len(set(changelings).intersection(board.living))
        if not left or self.is_cut_short(board):
            return GameEnded("ponies", tuple(board.side("ponies")), "queen-fell" if left else "")
        if 2 * left >= len(board.living):
            return GameEnded("changelings", tuple(changelings))
        return GameEnded("stalemate", ()) if board.is_stalemate else None

    def is_cut_short(self, board: Board) -> bool:
        return any(not player.alive and "royal" in board.role(seat).traits for seat, player in enumerate(board.players))


RULESET = HiddenRoleRuleset(
    name="royal-wedding",
    version=1,
    definitions=Path(__file__).with_name("roles.toml"),
    words=bundled.folder("templates") / "royal-wedding",
    customs=WeddingCustoms(),
    rules=citations_beside(__file__),
)
