"""Who shares a private chat, and whether they may use it by day (N9, N13, N16)."""

from referee.game.outcomes import GmAlerted
from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import DAYTIME, Role

DAYTALK = "daytalk"


def members(board: Board) -> dict[str, tuple[int, ...]]:
    """The living of each chat: the teams', the circles', and those of players who invite others."""
    living, circles = board.living, (role.circle for role in board.setup.roles.values() if role.circle)
    found = {f"team/{player.team}": tuple(board.team(player.team)) for player in board.players if player.team}
    for circle in dict.fromkeys(circles):
        found[f"circle/{circle}"] = tuple(seat for seat in living if board.role(seat).circle == circle)
    for host, player in enumerate(board.players):
        if player.guests or (player.role and board.has_effect(host, "invite")):
            found[f"circle/guests-{host}"] = tuple(seat for seat in living if seat == host or seat in player.guests)
    return found


def of_seat(board: Board, seat: int) -> dict[str, tuple[int, ...]]:
    return {name: seats for name, seats in members(board).items() if seat in seats}


def has_night_chat(board: Board, seat: int) -> bool:
    return bool(board.night_chats) and any(name in board.night_chats for name in of_seat(board, seat))


def review_daytalk(turn: Turn[Board]) -> None:
    """A chat that has been open by day is told when it closes. One that starts closed has that on its cards."""
    board = turn.board
    if not (board.night_chats or _is_restricted(board)):
        return
    is_the_deal = not board.by_day and not board.quiet_phases and not board.removed
    for name, seats in members(board).items():
        is_open = not _is_restricted(board) or _is_kept_open(board, seats)
        if is_open == (name in board.night_chats):
            changed = turn.emit(e.DaytalkChanged(name, is_open))
            for seat in () if is_the_deal else seats:
                turn.emit(e.Told(seat, "daytalk-began" if is_open else "daytalk-ended"), (seat,), [changed])


def report_daytalk(turn: Turn[Board], seat: int) -> None:
    """Until the day's clock has started, its players may not know that the night is over."""
    if turn.state.phase.kind in DAYTIME and turn.state.phase.deadline and has_night_chat(turn.board, seat):
        turn.emit(GmAlerted("chat-by-day", turn.state.seats[seat].name))


def _is_restricted(board: Board) -> bool:
    if board.setup.house.daytalk != "usual":
        return board.setup.house.daytalk == "never"
    dealt = (board.setup.roles[player.dealt] for player in board.players)
    return any(_encrypts(role) or DAYTALK in role.enables for role in dealt)


def _is_kept_open(board: Board, seats: tuple[int, ...]) -> bool:
    is_enabled = any(DAYTALK in board.role(seat).enables for seat in board.living)
    return is_enabled or any(_encrypts(board.role(seat)) for seat in seats)


def _encrypts(role: Role) -> bool:
    return "encryptor" in role.traits
