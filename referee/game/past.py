"""Steps as they were logged, and the states in which they were decided, whether or not they still stand."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.game.outcomes import STEP_STARTS, Outcome, Rewound
from referee.game.ruleset import Ruleset, advance
from referee.game.state import State
from referee.log.record import Record


def step_in(records: Sequence[Record[Any]], position: int) -> list[Record[Any]]:
    end = position
    while (
        end < len(records) and isinstance(event := records[end].event, Outcome) and not isinstance(event, STEP_STARTS)
    ):
        end += 1
    return list(records[position - 1 : end])


class PastStates:
    """It folds only as far as it is asked to, which is never unless an undo meets a change of reader or of names."""

    def __init__(self, rules: Ruleset[Any], records: Sequence[Record[Any]], first: Callable[[], State[Any]]) -> None:
        self._rules = rules
        self._records = records
        self._first = first
        self._before: dict[int, State[Any]] = {}
        self._state: State[Any] | None = None
        self._folded = 0

    def before(self, step: int) -> State[Any]:
        state = self._state or self._first()
        for record in self._records[self._folded : step]:
            if isinstance(record.event, STEP_STARTS):
                self._before[record.position] = state
            if isinstance(record.event, Outcome):
                state = advance(self._rules, state, record.event, record.at)
            elif isinstance(record.event, Rewound):
                state = self._before[record.event.to]
        self._state, self._folded = state, max(step, self._folded)
        return self._before[step]
