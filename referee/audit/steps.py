"""A game's standing steps, each with the state that it found and the state that it left."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.game.history import History, Place, Step
from referee.game.ruleset import advance
from referee.game.state import State, first_state
from referee.log.record import Record


class PlayedStep(NamedTuple):
    step: Step
    start: Record[Any]  # the input, or the passing of the deadline
    outcomes: list[Record[Any]]
    before: State[Any]
    after: State[Any]

    @property
    def place(self) -> Place:
        return self.step.reach

    @property
    def end(self) -> int:
        """The position of its last record."""
        return self.outcomes[-1].position if self.outcomes else self.step.position


def opening_state(history: History) -> State[Any]:
    final = history.state
    settings = replace(history[1].event.settings, gms=final.settings.gms)
    return first_state(settings, final.commitment, history[1].at, history.rules.first_board(settings))


def played_steps(history: History) -> Iterator[PlayedStep]:
    """One pass over the game, so that whatever is built on it stays linear."""
    state = opening_state(history)
    for step in history.steps:
        before, outcomes = state, history.outcomes_of(step)
        for record in (history[step.position], *outcomes):
            state = advance(history.rules, state, record.event, record.at)
        yield PlayedStep(step, history[step.input or step.position], outcomes, before, state)
