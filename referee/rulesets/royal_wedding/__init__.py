"""The Royal Wedding: Werewolf, with changelings against ponies. The roles are in roles.toml."""

from pathlib import Path

from referee import bundled
from referee.game.outcomes import GameEnded
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import DayDecided
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset

CITATIONS = {
    "R1": "role_taken",
    "R2": "allies_known",
    "R3": "lovers_bound lover fell-heartbreak first-nights-only",
    "R4": "role",
    "R5": "lost-split lost-left-to-another names-ally",
    "R6": "protected",
    "R7": "victims_shown victim no-victim names-victim no-use-left",
    "R8": "condition-not-met night-is-over",
    "R9": "parting_owed parting fell-shot",
    "R10": "player_nominated day_decided not-nominated vote-not-open nominations-closed unclear-nomination",
    "R11": "removal_announced role_revealed",
    "R12": "game_ended",
}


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
    rules=CITATIONS,
)
