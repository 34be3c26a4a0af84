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
        survivors = (seat for seat in board.living if board.role(seat).goal == "survive")
        return GameEnded(how, tuple(sorted({*side, *kept, *survivors})))


def _result(board: Board) -> tuple[str, list[int]] | None:
    living = set(board.living)
    # A traitor has no team, so it is no threat once the team is gone.
    foes = [seat for side in ("mafia", "werewolf", "cult") for seat in board.side(side)]
    teams = {board.players[seat].team for seat in living.intersection(foes)} - {""}
    killers = [seat for seat in living if board.role(seat).goal == "last-alive"]
    if not teams and not killers:
        return ("town", board.side("town")) if living.intersection(board.side("town")) else ("no-side", [])
    if len(teams) == 1 and not killers:
        members = [seat for seat in foes if (board.players[seat].team or board.role(seat).knows) in teams]
        if 2 * len(living.intersection(members)) >= len(living):
            return board.role(members[0]).side, members
    if len(killers) == 1 and not teams and len(living) <= 2:
        return "arsonist" if "arsonist" in board.holds(killers[0]) and board.role(
            killers[0]
        ).extra else "serial-killer", killers
    return ("stalemate", []) if board.is_stalemate else None


RULESET = HiddenRoleRuleset(
    name="classic",
    version=2,
    definitions=Path(__file__).with_name("roles.toml"),
    words=bundled.folder("templates") / "classic",
    customs=ClassicCustoms(),
    rules=citations_beside(__file__),
)
