"""Whether the result of a day hangs on a vote that is still unclear (V5)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.events import VoteUnclear
from referee.reading.votes import NO_LYNCH, UNVOTE, Guess


def result_hangs(board: Board, needed: int) -> bool:
    """Whether any answer could change who is removed. It goes by the public count, so a wait gives nothing away."""
    standing: dict[int, Guess] = {vote.seat: vote.target for vote in board.votes}
    now = _removed(board, standing, needed)
    return any(_removed(board, standing | answers, needed) != now for answers in _possible_answers(board))


def _possible_answers(board: Board) -> Iterator[dict[int, Guess]]:
    """Each voter alone, and all who could agree."""
    asked = [vote for vote in board.unclear if vote.doubt]
    choices: list[Guess] = [*(board.nominees or board.living), NO_LYNCH, UNVOTE]
    for choice in choices:
        together = {vote.seat: choice for vote in asked if _may_mean(board, vote, choice)}
        yield together
        yield from ({seat: choice} for seat in together)
    yield {vote.seat: UNVOTE if vote.likeliest is None else vote.likeliest for vote in asked}


def _may_mean(board: Board, vote: VoteUnclear, choice: Guess) -> bool:
    if choice == vote.seat and board.setup.house.ban_self_votes:
        return False
    return vote.doubt == "name" or vote.likeliest in (None, choice)


def _removed(board: Board, votes: Mapping[int, Guess], needed: int) -> set[Guess]:
    """Who would be, or in a tie might be."""
    house, totals = board.setup.house, Counter[Guess]()
    for seat, target in votes.items():
        totals[target] += board.players[seat].votes if target != UNVOTE else 0
    most = max(totals.values(), default=0)
    if board.majority is not None:  # the day has ended early, so a secret margin is out already
        margin = board.role(board.majority).to_lynch if isinstance(board.majority, int) else 0
        return {board.majority} if totals[board.majority] >= needed + margin else set()
    leaders = {target for target, total in totals.items() if total == most > 0}
    by_plurality = house.at_deadline == "plurality" and (len(leaders) == 1 or house.tie != "no-one")
    return leaders - {NO_LYNCH} if by_plurality or (house.majority and most >= needed) else set()
