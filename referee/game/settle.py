"""Decides pending inputs in order of forum time, and closes each phase once all of it has been read (V3)."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from referee.game import decide
from referee.game.history import DAWN_OF_TIME, History, Place
from referee.game.inputs import Input, MessageReceived
from referee.game.outcomes import Outcome, Rewound
from referee.game.ruleset import Turn
from referee.log.record import Record
from referee.reading.message import CHANNELS

TICK = timedelta(seconds=1)


def settle(history: History, now: datetime) -> Iterator[list[Record[Any]]]:
    """Write every outcome that is due, a step at a time. A rewind comes as a step of its own.

    What it writes depends on the log alone (`now` is only stamped on it), so an audit can run it again.
    """
    while (doubted := _first_doubted(history)) is not None:
        yield [history.write(Rewound(doubted), now, now)]
    for position in sorted(waiting(history), key=history.places.__getitem__):
        at = history.places[position].at
        yield from _close_due(history, now, before=at)
        deadline = history.state.phase.deadline
        if deadline and deadline < at:
            return  # it belongs to the next phase, and this one has not been read to its end
        if _is_read_up_to(history, history[position]):
            yield _write(history, _decided(history, position), now)
    yield from _close_due(history, now, before=None)


def held(history: History) -> list[int]:
    """Inputs that came in after their phase had closed. They wait for the GM's word."""
    closed = history.openers[-1].reach if history.openers else DAWN_OF_TIME
    return [
        position
        for position in sorted(history.pending)
        if history.places[position] < closed and position not in history.admitted and _matters(history, position)
    ]


def waiting(history: History) -> set[int]:
    """Inputs that will be decided in their turn, without the GM."""
    return history.pending - set(held(history))


def trial(history: History, given: Input, at: datetime) -> list[Outcome]:
    """What the rules would make of an input now. Nothing is written."""
    turn = _turn(history, at)
    decide.decide(turn, 0, given)
    return [fact.event for fact in turn.facts[1:]]


def present(history: History, now: datetime) -> datetime:
    """The forum time of something that has none of its own: now, but within the open phase."""
    reach = history.reach
    earliest = reach.at + TICK if reach.post == float("inf") else reach.at
    return min(max(now, earliest), history.state.phase.deadline or max(now, earliest))


def _first_doubted(history: History) -> int | None:
    """The first step that an amendment or a straggler makes it necessary to decide again."""
    if history.disturbed:
        return history.disturbed
    # One that cannot be decided yet would be passed over again, and call for the same rewind at every commit.
    stragglers: list[Place] = [
        history.places[position]
        for position in waiting(history)
        if history.places[position] < history.reach
        and _is_read_up_to(history, history[position])
        and _matters(history, position)
    ]
    step = history.first_step_after(min(stragglers)) if stragglers else None
    return step.position if step else None


def _matters(history: History, position: int) -> bool:
    """Mere talk has no outcome wherever it stands, so it is taken in late without a rewind."""
    return not isinstance(history[position].event, MessageReceived) or len(_decided(history, position).facts) > 1


def _is_read_up_to(history: History, record: Record[Any]) -> bool:
    marks = (mark.before for mark in history.read.values() if mark.polled)
    return not isinstance(record.event, MessageReceived) or all(record.at < before for before in marks)


def _close_due(history: History, now: datetime, before: datetime | None) -> Iterator[list[Record[Any]]]:
    deadline = history.state.phase.deadline
    if deadline is None or (before is not None and before <= deadline):
        return
    if all(channel in history.read and history.read[channel].before > deadline for channel in CHANNELS):
        turn = _turn(history, deadline)
        decide.close(turn)
        yield _write(history, turn, now)


def _turn(history: History, at: datetime) -> Turn[Any]:
    return Turn(history.rules, history.state, at, len(history.records) + 1, history.secret, history.chapters)


def _decided(history: History, position: int) -> Turn[Any]:
    record = history[position]
    turn = _turn(history, record.at)
    decide.decide(turn, position, record.event, history.rulings.get(position))
    return turn


def _write(history: History, turn: Turn[Any], now: datetime) -> list[Record[Any]]:
    return [history.write(fact.event, turn.at, now, fact.audience, fact.causes, fact.rule) for fact in turn.facts]
