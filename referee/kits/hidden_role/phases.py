"""Closes a phase, and opens the one that follows."""

from msgspec.structs import replace

from referee.game.outcomes import PhaseOpened
from referee.game.ruleset import Turn
from referee.kits.hidden_role import chains, chats, compulsion, day_orders, deal, orders, removal, succession, voting
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.night.resolver import resolve_night, show_victims
from referee.kits.hidden_role.roles import DAY, DAYTIME, LATE, NIGHT, NOMINATIONS, PARTING
from referee.log.record import EVERYONE


def close(turn: Turn[Board], customs: Customs) -> None:
    board, phase = turn.board, turn.state.phase
    if second_part := _second_part(board, phase.kind, customs):
        turn.emit(PhaseOpened(second_part, phase.count), EVERYONE)  # both parts bear one number
        if phase.kind == NIGHT:
            show_victims(turn, customs)
    else:
        _resolve(turn, customs)
    if not turn.state.ending:
        orders.review(turn, customs)


def _second_part(board: Board, kind: str, customs: Customs) -> str:
    """The late window opens whether or not there is anything to do in it, so that its timing tells nothing."""
    if customs.is_cut_short(board):
        return ""
    if kind == NIGHT and any(board.abilities_for(seat, LATE) for seat in board.living):
        return board.setup.windows[LATE]
    return DAY if kind == NOMINATIONS and board.nominees else ""


def _resolve(turn: Turn[Board], customs: Customs) -> None:
    setup, kind, day = turn.board.setup, turn.state.phase.kind, None
    if setup.window(kind) == PARTING:
        chains.forfeit(turn)
    elif kind in DAYTIME:
        day = _close_day(turn, customs)
    else:
        compulsion.fill_in(turn, customs)
        resolve_night(turn, customs)
    chains.run(turn, customs, turn.board.owed)
    customs.succession(turn)
    succession.at_close(turn)
    deal.introduce_teams(turn)
    chats.review_daytalk(turn)
    if turn.board.owed and not customs.is_cut_short(turn.board):
        turn.open_phase(setup.windows[PARTING])
        for seat in turn.board.owed:
            turn.emit(e.Told(seat, "parting"), (seat,))
    elif ending := customs.ending(turn.board, day):
        turn.end_game(ending)
    else:
        turn.open_phase(NIGHT if turn.board.by_day and not setup.house.nightless else setup.morning)


def _close_day(turn: Turn[Board], customs: Customs) -> e.DayDecided:
    day = voting.decide_day(turn)
    decided = turn.emit(day, EVERYONE)
    if isinstance(day.target, int) and day_orders.spare(turn, day.target):
        return replace(day, target=None)
    if isinstance(day.target, int):
        wording = customs.lynch_wording(turn.board, day.target)
        fall = removal.fell(turn, day.target, "lynch", because=[decided])
        removal.announce(turn, e.RemovalAnnounced(day.target, wording), fall)
    return day
