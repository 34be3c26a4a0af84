"""Days: nominations, votes, the majority and the deadline (V1, V2, V6, V9)."""

from referee.game import outcomes as o
from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Moves
from referee.kits.hidden_role.roles import DAY, NOMINATIONS
from referee.log.record import EVERYONE
from referee.reading.message import Message
from referee.reading.votes import Ballot, Target


def cast(turn: Turn[Board], seat: int, ballot: Ballot, message: Message) -> None:
    board, phase = turn.board, turn.state.phase
    if reason := _is_out(turn, seat):
        turn.refuse(seat, reason)
    elif phase.kind == NOMINATIONS:
        turn.refuse(seat, "vote-not-open")
    elif phase.kind != DAY:
        turn.refuse(seat, "not-day")
    elif phase.cut_short and board.majority is not None:
        turn.refuse(seat, "day-is-over")
    else:
        _take(turn, seat, ballot, message)


def nominate(turn: Turn[Board], seat: int, author: str, moves: Moves) -> None:
    """Take any nominations that a post makes."""
    for misread in moves.misread:
        turn.refuse(seat, _cannot_nominate(turn, seat) or misread.reason, misread.detail)
        if not _cannot_nominate(turn, seat):
            turn.emit(o.GmAlerted("unclear-nomination", author))
    if moves.nominees and (reason := _cannot_nominate(turn, seat)):
        turn.refuse(seat, reason)
        return
    for nominee in moves.nominees:
        if turn.board.players[nominee].alive:
            turn.emit(e.PlayerNominated(nominee, seat), EVERYONE)
        else:
            turn.refuse(seat, "target-is-out", turn.state.seats[nominee].name)


def _is_out(turn: Turn[Board], seat: int) -> str:
    return "game-is-over" if turn.state.ending else "" if turn.board.players[seat].alive else "you-are-out"


def _cannot_nominate(turn: Turn[Board], seat: int) -> str:
    return _is_out(turn, seat) or ("" if turn.state.phase.kind == NOMINATIONS else "nominations-closed")


def _take(turn: Turn[Board], seat: int, ballot: Ballot, message: Message) -> None:
    target = ballot.target
    if ballot.unvote:
        turn.emit(e.VoteWithdrawn(seat), EVERYONE)
    if ballot.unclear is not None:
        turn.emit(e.VoteUnclear(seat, ballot.unclear, message.id, message.url), EVERYONE)
        turn.refuse(seat, "unclear-vote", ballot.unclear)
        turn.emit(o.GmAlerted("unclear-vote", message.author))
    elif isinstance(target, int) and not turn.board.players[target].alive:
        turn.refuse(seat, "vote-for-removed", turn.state.seats[target].name)
    elif target is not None and turn.board.setup.morning == NOMINATIONS and target not in turn.board.nominees:
        turn.refuse(seat, "not-nominated")
    elif target is not None:
        vote(turn, e.VoteCast(seat, target, message.id, message.url))
        check_majority(turn)


def vote(turn: Turn[Board], cast: e.VoteCast) -> None:
    """A role's extra weight is secret until its holder first votes."""
    if (weight := turn.board.role(cast.seat).votes) > turn.board.players[cast.seat].votes > 0:  # an effect may take it
        turn.emit(e.VoteWeighted(cast.seat, weight), EVERYONE)
    turn.emit(cast, EVERYONE)


def check_majority(turn: Turn[Board]) -> None:
    board, counted = turn.board, count(turn.board)
    carried = [each.target for each in counted.wagons if each.total >= counted.needed + _margin(board, each.target)]
    if board.setup.house.majority and carried:
        turn.emit(e.MajorityReached(carried[0]), EVERYONE)
        if turn.state.phase.deadline is None and turn.state.phase.left is None:
            turn.emit(o.GmAlerted("early-majority"))
        turn.emit(o.PhaseCutShort(), EVERYONE)


def _margin(board: Board, target: Target) -> int:
    """It is secret, so no count shows it."""
    return board.role(target).to_lynch if isinstance(target, int) else 0


def count(board: Board) -> e.Count:
    by_target: dict[Target, list[e.VoteCast]] = {}
    for vote in board.votes:
        by_target.setdefault(vote.target, []).append(vote)
    wagons = [
        e.Wagon(target, sum(board.players[vote.seat].votes for vote in votes), tuple(votes))
        for target, votes in by_target.items()
    ]
    wagons.sort(key=lambda wagon: (-wagon.total, board.votes.index(wagon.votes[-1])))
    voting = {vote.seat for vote in board.votes}
    weighed = board.setup.house.majority_counts_weight
    electorate = sum(board.players[seat].votes if weighed else 1 for seat in board.living)
    not_voting = tuple(seat for seat in board.living if seat not in voting)
    return e.Count(tuple(wagons), not_voting, electorate // 2 + 1, board.unclear)


def decide_day(turn: Turn[Board]) -> e.DayDecided:
    board, counted = turn.board, count(turn.board)
    house = board.setup.house
    leaders = [wagon.target for wagon in counted.wagons if wagon.total == counted.wagons[0].total]
    if turn.state.phase.kind == NOMINATIONS:
        return e.DayDecided(None, "no-nominee", counted)
    if board.majority is not None:
        return e.DayDecided(board.majority, "majority", counted)
    if house.at_deadline != "plurality" or not leaders:
        return e.DayDecided(None, "no-majority", counted)
    if len(leaders) == 1:
        return e.DayDecided(leaders[0], "plurality", counted)
    if house.tie == "first":
        return e.DayDecided(leaders[0], "first", counted)
    if house.tie == "random":
        return e.DayDecided(turn.choose(sorted(leaders, key=str), f"tie/day-{turn.state.phase.count}"), "lot", counted)
    return e.DayDecided(None, "tie", counted)
