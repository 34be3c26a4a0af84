"""Orders that are sent privately by day, and work at once or as the day closes (N14)."""

from msgspec.structs import replace

from referee.game.ruleset import Turn
from referee.kits.hidden_role import chains, voting
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.effect import effects_of
from referee.kits.hidden_role.night.resolver import resolve_by_day
from referee.kits.hidden_role.night.state import Action
from referee.kits.hidden_role.roles import DAY, PASS


def carry_out(turn: Turn[Board], customs: Customs, order: e.OrderGiven) -> None:
    """After a kill the day goes on, with fewer needed for a majority, unless a side has won."""
    ability, living = turn.board.abilities(order.seat)[order.ability], turn.board.living
    given = turn.emit(_carried_out(order), (order.seat,))
    unstoppable = replace(ability, ignores=(*ability.ignores, "doctor", "immunity"))
    resolve_by_day(turn, Action(order, unstoppable, "", [given]))
    if turn.board.living == living:
        return
    chains.run(turn, customs)
    if (customs.is_cut_short(turn.board) or not turn.board.owed) and (ending := customs.ending(turn.board, None)):
        turn.end_game(ending)
    elif turn.state.phase.kind == DAY:
        voting.check_majority(turn)


def spare(turn: Turn[Board], condemned: int) -> bool:
    """Whether a standing order keeps the day's choice from being removed. Only then is its use spent."""
    for order in (each for each in turn.board.orders if each.ability != PASS):
        ability = turn.board.abilities(order.seat)[order.ability]
        at_verdict = effects_of(turn.rules)[ability.effect].at_verdict if ability.by_day == "at-close" else None
        if at_verdict and at_verdict(turn, order, condemned):
            turn.emit(_carried_out(order), (order.seat,), [order.step])
            if ability.uses is not None:
                turn.emit(e.UseSpent(order.seat, order.ability))
            return True
    return False


def _carried_out(order: e.OrderGiven) -> e.DayOrderCarriedOut:
    """Without its place in the log, which would tell its player how much has gone on in secret."""
    return e.DayOrderCarriedOut(order.seat, replace(order, step=0))
