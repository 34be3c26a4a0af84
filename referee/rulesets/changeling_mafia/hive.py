"""The hive: whose kill counts, and who leads when the queen is gone (C22 to C28)."""

from referee.game.ruleset import Turn
from referee.kits.hidden_role import deal
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Objection
from referee.kits.hidden_role.events import OrderGiven, Told
from referee.rulesets.changeling_mafia.events import DronePromoted, PromotionWaived, WaiverOffered, WentCrazed

KILL = "hive-kill"
COMMAND = "command"


def barred(board: Board, seat: int, ability: str) -> Objection | None:
    hive = board.players[seat].team
    if ability == KILL and seat not in _killers(board, hive):
        return Objection("not-the-killer")
    if ability in ("promote", "waive"):
        if _with_trait(board, hive, "leads") or _with_trait(board, hive, "kills-unled"):
            return Objection("hive-has-killer")
        if _has_waived(board, hive):
            return Objection("hive-has-waived")
    return None


def objection(turn: Turn[Board], order: OrderGiven) -> Objection | None:
    board = turn.board
    hive = board.players[order.seat].team
    if order.ability in (COMMAND, "promote") and order.targets[0] not in board.team(hive):
        return Objection("not-of-your-hive", turn.state.seats[order.targets[0]].name)
    standing = board.order_of(order.seat)
    if standing and _commander(board, standing) and (order.ability, order.targets) != (KILL, standing.targets):
        return Objection("under-orders", turn.state.seats[standing.targets[0]].name)
    return None


def relay_command(turn: Turn[Board], order: OrderGiven, replaced: OrderGiven | None) -> None:
    """The changeling hears of the queen's order at once, and of its end."""
    killer = order.targets[0] if order.ability == COMMAND else None
    if replaced and replaced.ability == COMMAND and replaced.targets[0] != killer:
        turn.emit(Told(replaced.targets[0], "order-withdrawn", seats=(order.seat,)), (replaced.targets[0],))
    if killer is not None:
        turn.emit(Told(killer, "ordered", seats=(order.seat, order.targets[1])), (killer,))


def idle(board: Board) -> dict[int, str]:
    """Of each hive's kills one counts: the confirmed order, or the queen's own, or the first received."""
    reasons = {order.seat: "unconfirmed" for order in board.orders if order.ability == COMMAND}
    for hive in board.teams:
        kills = [order for order in board.orders if order.ability == KILL and order.seat in board.team(hive)]
        queens = _with_trait(board, hive, "leads")
        kills.sort(key=lambda kill: (_commander(board, kill) is None, kill.seat not in queens))
        reasons |= {kill.seat: "outranked" for kill in kills[1:]}
        if kills and (command := _commander(board, kills[0])):
            reasons[command.seat] = "delegated"
    return reasons


def promote(turn: Turn[Board], order: OrderGiven) -> None:
    [seat], hive = order.targets, turn.board.players[order.seat].team
    turn.emit(DronePromoted(seat, order.seat), tuple(turn.board.team(hive)))
    deal.become(turn, seat, "drone", hive)


def waive(turn: Turn[Board], order: OrderGiven) -> None:
    turn.emit(WaiverOffered(order.seat), tuple(turn.board.team(turn.board.players[order.seat].team)))


def succession(turn: Turn[Board]) -> None:
    for hive in turn.board.teams:
        brood = turn.board.team(hive)
        heirs = _with_trait(turn.board, hive, "heir")
        if heirs and not _with_trait(turn.board, hive, "leads"):
            deal.become(turn, heirs[0], "queen", hive)
        board = turn.board
        if all(WaiverOffered.mark in board.players[seat].marks for seat in brood) and not _has_waived(board, hive):
            turn.emit(PromotionWaived(brood[0]), tuple(brood))
        [last, *others] = brood
        if not others and not _with_trait(board, hive, "leads") and WentCrazed.mark not in board.players[last].marks:
            turn.emit(WentCrazed(last), (last,))
            turn.emit(Told(last, "became", ("crazed",)), (last,))
            deal.issue_card(turn, last)


def _killers(board: Board, hive: str) -> list[int]:
    brood = board.team(hive)
    if _with_trait(board, hive, "leads"):
        return brood
    crazed = [seat for seat in brood if WentCrazed.mark in board.players[seat].marks]
    return crazed + (_with_trait(board, hive, "kills-unled") or _with_trait(board, hive, "kills-at-need"))


def _commander(board: Board, kill: OrderGiven) -> OrderGiven | None:
    """The queen's order that this kill matches."""
    asked = (COMMAND, (kill.seat, *kill.targets))
    matching = (order for order in board.orders if kill.ability == KILL and (order.ability, order.targets) == asked)
    return next(matching, None)


def _with_trait(board: Board, hive: str, trait: str) -> list[int]:
    return [seat for seat in board.team(hive) if trait in board.role(seat).traits]


def _has_waived(board: Board, hive: str) -> bool:
    return any(player.team == hive and PromotionWaived.mark in player.marks for player in board.players)
