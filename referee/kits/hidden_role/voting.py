"""Days: nominations, votes, the majority and the deadline (V1, V2, V6, V9)."""

from datetime import timedelta

from referee.game import outcomes as o
from referee.game.ruleset import Turn
from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import unclear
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
    elif phase.overtime and not any(each.seat == seat and each.doubt for each in board.unclear):
        turn.refuse(seat, "not-day")
    elif _breaks_lock(board, seat, ballot):
        turn.refuse(seat, "vote-is-locked")
    elif phase.overtime:
        _take(turn, seat, ballot, message)
        _end_the_wait(turn)
    else:
        _take(turn, seat, ballot, message)


def grace(state: State[Board]) -> timedelta | None:
    """How long the day should wait to be closed, if its result hangs on an unclear vote."""
    board = state.board
    hangs = state.phase.kind == DAY and board.unclear and unclear.result_hangs(board, count(board).needed)
    return board.setup.house.grace if hangs else None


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


def _breaks_lock(board: Board, seat: int, ballot: Ballot) -> bool:
    standing = (vote.target for vote in board.votes if vote.seat == seat)
    return board.today.votes_locked and any(ballot.unvote or ballot.target != target for target in standing)


def _cannot_nominate(turn: Turn[Board], seat: int) -> str:
    return _is_out(turn, seat) or ("" if turn.state.phase.kind == NOMINATIONS else "nominations-closed")


def _take(turn: Turn[Board], seat: int, ballot: Ballot, message: Message) -> None:
    target = ballot.target
    question = turn.board.question_for(seat) if ballot.answers else None
    post, url = (question.post, question.url) if question else (message.id, message.url)
    if ballot.answers and question is None:
        turn.refuse(seat, "nothing-asked")
        return
    if question and ballot.unclear is None and not _objection(turn, seat, target):
        turn.emit(e.VoteExplained(question, ballot.meant), EVERYONE)
        turn.emit(o.AlertSettled("unclear-vote", message.author))
    if ballot.unvote:
        turn.emit(e.VoteWithdrawn(seat), EVERYONE)
    if ballot.unclear is not None:
        doubted = e.VoteUnclear(seat, ballot.unclear, post, url, ballot.doubt, ballot.likeliest)
        _ask(turn, doubted, message.author, again=ballot.answers)
    elif objection := _objection(turn, seat, target):
        turn.refuse(seat, *objection)
    elif target is not None:
        vote(turn, e.VoteCast(seat, target, post, url))
        if turn.board.majority is None:
            check_majority(turn)


def _objection(turn: Turn[Board], seat: int, target: Target | None) -> tuple[str, str] | None:
    if target == seat and turn.board.setup.house.ban_self_votes:
        return "self-vote", ""
    if isinstance(target, int) and not turn.board.players[target].alive:
        return "vote-for-removed", turn.state.seats[target].name
    if target is not None and turn.board.setup.morning == NOMINATIONS and target not in turn.board.nominees:
        return "not-nominated", ""
    return None


def _ask(turn: Turn[Board], doubted: e.VoteUnclear, author: str, *, again: bool) -> None:
    """A paste may have lost the bold that the player gave a vote, and only the GM can look."""
    seat = doubted.seat
    turn.emit(doubted, EVERYONE)
    if doubted.doubt == "lost-bold":
        turn.emit(o.GmAlerted("lost-bold", author))
        return
    if not again:
        turn.refuse(seat, "unclear-vote", doubted.text)
    if doubted.doubt:
        turn.emit(e.VoterAsked(seat, doubted.doubt, doubted.likeliest), (seat,))
    if not again:
        turn.emit(o.GmAlerted("unclear-vote", author))


def _end_the_wait(turn: Turn[Board]) -> None:
    """Once nothing hangs on an answer the day closes. If the answer has undone a majority, it goes on instead."""
    board, phase = turn.board, turn.state.phase
    if board.majority is not None and board.majority not in _carried(board):
        turn.emit(e.MajorityLapsed(board.majority), EVERYONE)
        deadline = board.deadline_was or turn.state.settings.deadline(DAY, phase.count, turn.at)
        if deadline and deadline > turn.at:
            turn.emit(o.OvertimeEnded(deadline), EVERYONE)
    if turn.state.phase.overtime and not phase.cut_short and grace(turn.state) is None:
        turn.emit(o.PhaseCutShort(), EVERYONE)
    if turn.state.phase.cut_short or not turn.state.phase.overtime:
        turn.emit(o.AlertSettled("overtime", ""))


def vote(turn: Turn[Board], cast: e.VoteCast) -> None:
    """A role's extra weight is secret until its holder first votes."""
    if (weight := turn.board.role(cast.seat).votes) > turn.board.players[cast.seat].votes > 0:  # an effect may take it
        turn.emit(e.VoteWeighted(cast.seat, weight), EVERYONE)
    turn.emit(cast, EVERYONE)


def check_majority(turn: Turn[Board]) -> None:
    board = turn.board
    if not (board.today.ends_at_majority(board.setup.house) and (carried := _carried(board))):
        return
    if is_in_doubt(board, carried[0]):
        turn.emit(o.GmAlerted("majority-in-doubt"))
        return
    turn.emit(e.MajorityReached(carried[0]), EVERYONE)
    if turn.state.phase.deadline is None and turn.state.phase.left is None:
        turn.emit(o.GmAlerted("early-majority"))
    turn.emit(o.PhaseCutShort(), EVERYONE)


def _carried(board: Board) -> list[Target]:
    counted = count(board)
    return [each.target for each in counted.wagons if each.total >= counted.needed + _margin(board, each.target)]


def is_in_doubt(board: Board, target: Target) -> bool:
    """Whether a majority needs a vote that may have been taken back, in a paste that lost its bold."""
    gone = {each.seat for each in board.unclear if each.doubt == "lost-bold" and each.likeliest != target}
    sure = (board.players[each.seat].votes for each in board.votes if each.target == target and each.seat not in gone)
    return bool(gone) and sum(sure) < count(board).needed + _margin(board, target)


def _margin(board: Board, target: Target) -> int:
    """It is secret, so no count shows it."""
    return (
        board.role(target).to_lynch if isinstance(target, int) and board.players[target].role else 0
    )  # `tally` has no roles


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
    """The GM's rulings apply in the order they were given. One on a player who has since left has lapsed (V13)."""
    day = _by_the_votes(turn)
    for each in turn.board.today.overrulings:
        if each.ruling == "remove" and turn.board.players[each.seat].alive:
            day = e.DayDecided(each.seat, "gm", day.count)
        elif each.ruling == "spare" and day.target == each.seat:
            day = e.DayDecided(None, "gm", day.count)
    return day


def _by_the_votes(turn: Turn[Board]) -> e.DayDecided:
    board, counted = turn.board, count(turn.board)
    house = board.setup.house
    leaders = [wagon.target for wagon in counted.wagons if wagon.total == counted.wagons[0].total]
    if turn.state.phase.kind == NOMINATIONS:
        return e.DayDecided(None, "no-nominee", counted)
    if board.majority is not None:
        return e.DayDecided(board.majority, "majority", counted)
    if house.majority and not board.today.ends_at_majority(house) and (carried := _carried(board)):
        return e.DayDecided(carried[0], "majority", counted)  # it could not end the day, but it still decides it
    if house.at_deadline != "plurality" or not leaders:
        return e.DayDecided(None, "no-majority", counted)
    if len(leaders) == 1:
        return e.DayDecided(leaders[0], "plurality", counted)
    if house.tie == "first":
        return e.DayDecided(leaders[0], "first", counted)
    if house.tie == "random":
        return e.DayDecided(turn.choose(sorted(leaders, key=str), f"tie/day-{turn.state.phase.count}"), "lot", counted)
    return e.DayDecided(None, "tie", counted)
