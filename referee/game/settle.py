"""Decides pending inputs in order of forum time, and closes each phase once all of it has been read (V3)."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from referee.game import decide, interpret, kept_meaning
from referee.game.edition import FIRST_EDITION
from referee.game.history import History, Place
from referee.game.inputs import Input, InputHeld, MessageReceived
from referee.game.meaning import Meaning
from referee.game.outcomes import Outcome, Rewound
from referee.game.ruleset import Turn
from referee.log.record import Record
from referee.reading.message import CHANNELS

TICK = timedelta(seconds=1)


class Reader:
    """All that settling asks about the words of a message. For an earlier edition, the audit answers from the log."""

    def __init__(self, history: History) -> None:
        self.history = history

    def meaning(self, position: int) -> Meaning:
        return kept_meaning.meaning_of(self.history, position, self.history.state)

    def must_hold(self, position: int) -> bool:
        """Whether a message that came in after its phase had closed needs the GM's word."""
        return self._matters(position)

    def must_rewind(self, position: int) -> bool:
        """Whether a straggler in the open phase must be decided in its proper place."""
        return self._matters(position)

    def _matters(self, position: int) -> bool:
        """Mere talk has no outcome wherever it stands, so it is taken in late without a rewind."""
        return len(_decided(self, position).facts) > 1


def settle(history: History, now: datetime, reader: Reader | None = None) -> Iterator[list[Record[Any]]]:
    """Write every outcome that is due, a step at a time. A rewind or a hold comes as a step of its own.

    What it writes depends on the log alone (`now` is only stamped on it), so an audit can run it again.
    """
    written = None
    while written != len(history.records):  # a step can close the phase of an input that was passed over
        written = len(history.records)
        yield from _settle_once(reader or Reader(history), now)


def held(history: History) -> list[int]:
    """Inputs that came in after their phase had closed. They wait for the GM's word."""
    return [each for each in history.late() if each in history.held or history.edition == FIRST_EDITION]


def waiting(history: History) -> set[int]:
    """Inputs that will be decided in their turn, without the GM."""
    return history.pending - set(held(history))


def trial(history: History, given: Input, at: datetime) -> list[Outcome]:
    """What the rules would make of an input now. Nothing is written."""
    turn = _turn(history, at)
    decide.decide(turn, 0, given, interpret.read(history.rules, history.state, given))
    return [fact.event for fact in turn.facts[1:]]


def present(history: History, now: datetime) -> datetime:
    """The forum time of something that has none of its own: now, but within the open phase."""
    reach = history.reach
    earliest = reach.at + TICK if reach.post == float("inf") else reach.at
    return min(max(now, earliest), history.state.phase.deadline or max(now, earliest))


def _settle_once(reader: Reader, now: datetime) -> Iterator[list[Record[Any]]]:
    history = reader.history
    while (doubted := _first_doubted(reader)) is not None:
        yield [history.write(Rewound(doubted), now, now)]
    to_hold = [each for each in history.late() if _must_hold(reader, each)]
    for position in to_hold:
        if position not in history.held and history.edition > FIRST_EDITION:
            yield [history.write(InputHeld(position), now, now, causes=[position])]
    for position in sorted(history.pending.difference(to_hold), key=history.places.__getitem__):
        at = history.places[position].at
        yield from _close_due(history, now, before=at)
        deadline = history.state.phase.deadline
        if deadline and deadline < at:
            return  # it belongs to the next phase, and this one has not been read to its end
        if _is_read_up_to(history, position):
            yield _write(history, _decided(reader, position), now)
    yield from _close_due(history, now, before=None)


def _must_hold(reader: Reader, position: int) -> bool:
    history = reader.history
    return position in history.held or not _is_message(history, position) or reader.must_hold(position)


def _first_doubted(reader: Reader) -> int | None:
    """The first step that an amendment or a straggler makes it necessary to decide again."""
    history = reader.history
    if history.disturbed:
        return history.disturbed
    # One that cannot be decided yet would be passed over again, and call for the same rewind at every commit.
    reach = history.reach
    stragglers: list[Place] = [
        history.places[position]
        for position in history.pending.difference(history.late())
        if history.places[position] < reach
        and _is_read_up_to(history, position)
        and (not _is_message(history, position) or reader.must_rewind(position))
    ]
    step = history.first_step_after(min(stragglers)) if stragglers else None
    return step.position if step else None


def _is_message(history: History, position: int) -> bool:
    return isinstance(history[position].event, MessageReceived)


def _is_read_up_to(history: History, position: int) -> bool:
    marks = (mark.before for mark in history.read.values() if mark.polled)
    return not _is_message(history, position) or all(history[position].at < before for before in marks)


def _close_due(history: History, now: datetime, before: datetime | None) -> Iterator[list[Record[Any]]]:
    deadline = history.state.phase.deadline
    if deadline is None or (before is not None and before <= deadline):
        return
    if all(channel in history.read and history.read[channel].before > deadline for channel in CHANNELS):
        turn = _turn(history, deadline)
        decide.close(turn, unattended=all(history.read[channel].polled for channel in CHANNELS))
        yield _write(history, turn, now)


def _turn(history: History, at: datetime) -> Turn[Any]:
    return history.turn(history.state, at, len(history.records) + 1)


def _decided(reader: Reader, position: int) -> Turn[Any]:
    history = reader.history
    turn = _turn(history, history[position].at)
    decide.decide(turn, position, history.as_ruled(position), reader.meaning(position))
    return turn


def _write(history: History, turn: Turn[Any], now: datetime) -> list[Record[Any]]:
    return [history.write(fact.event, turn.at, now, fact.audience, fact.causes, fact.rule) for fact in turn.facts]
