"""The moves that an earlier edition may have read in a message, going by what came of it."""

from collections.abc import Iterator, Sequence
from itertools import product, takewhile

from referee.game.outcomes import MessageRefused, Outcome
from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.moves import Misreading, Moves, Order
from referee.reading.votes import Ballot

# A vote that was refused out of hand left no word of its target. If an undo lets it in, its voter is asked.
_SOME_VOTE = Ballot(unclear="?")


def candidates(state: State[Board], likeliest: Moves, outcomes: Sequence[Outcome]) -> Iterator[Moves]:
    yield Moves()
    refusals = [event for event in outcomes if isinstance(event, MessageRefused)]
    ballots = dict.fromkeys((_ballot(state, outcomes), likeliest.ballot, _SOME_VOTE))
    for ballot, (nominees, misread) in product(ballots, _nominations(state, likeliest, outcomes, refusals)):
        yield Moves(ballot, nominees, misread=misread)
    yield from _private(state, likeliest, outcomes)


def _ballot(state: State[Board], outcomes: Sequence[Outcome]) -> Ballot | None:
    unvote = any(isinstance(event, e.VoteWithdrawn) for event in outcomes)
    for event in outcomes:
        match event:
            case e.VoteCast(target=target):
                return Ballot(unvote, target)
            case e.VoteUnclear(text=text):
                return Ballot(unvote, unclear=text)
            case MessageRefused(reason="vote-for-removed", detail=name):
                return Ballot(unvote, state.roster.exact(name))
            case MessageRefused(reason="not-nominated"):
                return Ballot(unvote, "no-lynch")  # it too is no nominee, and it can harm no one
    return Ballot(unvote) if unvote else None


def _nominations(
    state: State[Board], likeliest: Moves, outcomes: Sequence[Outcome], refusals: Sequence[MessageRefused]
) -> Iterator[tuple[tuple[int, ...], tuple[Misreading, ...]]]:
    named = (_nominee(state, event) for event in outcomes)
    yield tuple(seat for seat in named if seat is not None), ()
    yield likeliest.nominees, likeliest.misread
    for first in refusals[:1]:
        yield (), (Misreading("too-long" if first.reason == "too-long" else "unclear-nomination", first.detail),)


def _nominee(state: State[Board], event: Outcome) -> int | None:
    if isinstance(event, MessageRefused) and event.reason == "target-is-out":
        return state.roster.exact(event.detail)
    return event.seat if isinstance(event, e.PlayerNominated) else None


def _private(state: State[Board], likeliest: Moves, outcomes: Sequence[Outcome]) -> Iterator[Moves]:
    """An order that was refused left no word of what it was, so it stays refused."""
    before_texts = list(takewhile(lambda event: not isinstance(event, e.TextWritten), outcomes))
    refused = tuple(Misreading(x.reason, x.detail) for x in before_texts if isinstance(x, MessageRefused))
    given = tuple(
        Order(x.ability, x.targets, x.style, x.when, x.unless) for x in outcomes if isinstance(x, e.OrderGiven)
    )
    written = {event.kind: event.text for event in outcomes if isinstance(event, e.TextWritten)}
    for texts in (written, likeliest.texts):
        yield Moves(orders=likeliest.orders, nights=likeliest.nights, texts=texts)
        for at_once in _at_once(state.board):
            yield Moves(orders=(*at_once, *given), texts=texts, misread=refused)


def _at_once(board: Board) -> Iterator[tuple[Order, ...]]:
    """An order that takes effect at once leaves only its ruleset's own outcomes, so each is tried."""
    yield ()
    for name, ability in board.setup.abilities.items():
        if not (ability.step or ability.window):
            yield from ((Order(name, targets),) for targets in [(), *((seat,) for seat in board.living)])
