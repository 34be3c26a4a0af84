"""A player leaves the game."""

from collections.abc import Sequence

from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.deal import give_role
from referee.kits.hidden_role.roles import PARTING
from referee.log.record import EVERYONE, GM


def fell(turn: Turn[Board], seat: int, cause: str, by: int | None = None, because: Sequence[int] = ()) -> int:
    """The player is out, though no one has been told yet. Whoever had them as a target has won (C37)."""
    position = turn.emit(e.PlayerFell(seat, cause, by), because=because)
    if cause == turn.board.role(seat).wins_by:
        turn.emit(e.Told(seat, "goal-met"), (seat,), [turn.emit(e.GoalMet(seat), (seat,), [position])])
    for other, player in enumerate(turn.board.players):
        if cause == "lynch" and player.alive and player.bonds.get(turn.board.role(other).wins_by_lynch_of) == seat:
            turn.emit(e.Told(other, "goal-met"), (other,), [turn.emit(e.GoalMet(other), (other,), [position])])
        appeased = turn.board.role(other).appeased
        if appeased and seat in player.bonds.values():
            turn.emit(e.GoalMet(other), (other,), because=[position])
            turn.emit(e.Told(other, "appeased", seats=(seat,)), (other,), because=[position])
            if player.alive:
                give_role(turn, other, appeased, player.team)
    return position


def announce(turn: Turn[Board], removal: e.RemovalAnnounced, fall: int, *, reveal: bool = True, note: str = "") -> None:
    seat = removal.seat
    turn.emit(removal, EVERYONE, because=[fall])
    player, flips = turn.board.players[seat], turn.board.setup.house.flips
    if reveal and flips == "alignment":
        turn.emit(e.Announced("side", (turn.board.role(seat).side,), (seat,)), EVERYONE, because=[fall])
    if reveal and flips == "role":
        turn.emit(e.RoleRevealed(seat, player.role, player.team), EVERYONE, because=[fall])
        for kind, text in (("will", player.texts.get("will")), ("note", note)):
            if text:
                turn.emit(e.WordsLeft(seat, kind, text), EVERYONE, because=[fall])
    if shots := turn.board.abilities_for(seat, PARTING):
        # A shot, or a window for one, would give away a role that is being kept secret.
        owed = reveal and any(turn.board.setup.abilities[name].after_cause in ("", player.cause) for name in shots)
        turn.emit(e.PartingOwed(seat, owed), EVERYONE if owed else GM, because=[fall])
    turn.emit(e.Told(seat, "removed"), (seat,), because=[fall])


def remove(turn: Turn[Board], seat: int, cause: str, by: int | None, because: Sequence[int]) -> None:
    """In the open, so that all hear of it at once."""
    announce(turn, e.RemovalAnnounced(seat, cause), fell(turn, seat, cause, by, because))
