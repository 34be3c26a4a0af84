"""Who has won (C40)."""

from collections.abc import Collection

from referee.game.outcomes import GameEnded
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.events import DayDecided


def ending(board: Board, day: DayDecided | None) -> GameEnded | None:
    result = _result(board)
    if result is None:
        return None
    how, side = result
    sharing = _with_goal(board, board.living, "either-side") if how in ("town", "hive") else []
    kept = [seat for seat, player in enumerate(board.players) if player.won]
    winners = {*side, *sharing, *_with_goal(board, board.living, "survive"), *kept}
    return GameEnded(how, tuple(sorted(winners)), _hybrids_choice(board, day) if day else "")


def is_standoff(board: Board, seats: Collection[int]) -> bool:
    """One changeling, one townspony and one hybrid."""
    sides = {board.role(seat).side for seat in seats}
    return len(seats) == 3 and {"town", "hive"} <= sides and bool(_with_goal(board, seats, "either-side"))


def _result(board: Board) -> tuple[str, list[int]] | None:
    living, everyone = board.living, range(len(board.players))
    threats = [seat for seat in living if _is_threat(board, seat)]
    if not threats:
        return ("town", _with_goal(board, everyone, "town")) if _with_goal(board, living, "town") else ("no-side", [])
    hive = board.players[threats[0]].team
    if threats == board.team(hive) and 2 * _votes(board, threats) >= _votes(board, living):
        return "hive", [seat for seat in everyone if board.players[seat].team == hive]
    if len(threats) == 1 and _has_outlasted(board, threats[0]):
        return board.players[threats[0]].role, threats
    if len(living) == 1:
        return "no-side", []
    return ("stalemate", []) if board.is_stalemate else None


def _is_threat(board: Board, seat: int) -> bool:
    role = board.role(seat)
    armed = "threat-while-armed" in role.traits and not board.is_spent(seat)
    return role.side == "hive" or "threat" in role.traits or armed


def _has_outlasted(board: Board, seat: int) -> bool:
    others = [other for other in board.living if other != seat]
    if board.role(seat).goal == "last-mortal":
        return all("night-immune" in board.role(other).traits for other in others)
    return board.role(seat).goal == "last-alive" and not others


def _hybrids_choice(board: Board, day: DayDecided) -> str:
    """The side that the hybrid's vote chose, if this day was a standoff."""
    votes = {vote.seat: vote.target for wagon in day.count.wagons for vote in wagon.votes}
    voters = [*votes, *day.count.not_voting]
    if not is_standoff(board, voters):
        return ""
    target = votes.get(_with_goal(board, voters, "either-side")[0])
    against = board.role(target).side if isinstance(target, int) else ""
    return {"hive": "hybrid-chose-town", "town": "hybrid-chose-hive"}.get(against, "hybrid-chose-neither")


def _with_goal(board: Board, seats: Collection[int], goal: str) -> list[int]:
    return [seat for seat in seats if board.role(seat).goal == goal]


def _votes(board: Board, seats: Collection[int]) -> int:
    return sum(board.players[seat].votes for seat in seats)
