"""Stands in for the reader of an earlier edition, which is gone. The log's word is taken for what it read."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from referee.game import interpret
from referee.game.edition import EDITION, FIRST_EDITION
from referee.game.history import History
from referee.game.inputs import InputHeld
from referee.game.meaning import TALK, Meaning
from referee.game.outcomes import InputDecided, Outcome, Rewound
from referee.game.past import step_in
from referee.game.recall import as_decided, outcomes_of, read_today
from referee.game.settle import Reader
from referee.game.state import State
from referee.log.record import Record

SETTLED = (Outcome, Rewound, InputHeld)  # all that settling writes


class LoggedReader(Reader):
    """`records` is the whole log, of which the history has the first part."""

    def __init__(self, history: History, records: Sequence[Record[Any]]) -> None:
        super().__init__(history)
        self._records = records

    def meaning(self, position: int) -> Meaning:
        history, start = self.history, next(self._upcoming(), None)
        if start is None or not isinstance(start.event, InputDecided) or start.event.input != position:
            return TALK  # the log has another step here, and the comparison will say so
        step = step_in(self._records, start.position)
        # One that is taken in behind later ones can have no outcome, or they would have been decided again.
        return as_decided(history, history.state, step[:1] if history.places[position] < history.reach else step)

    def must_hold(self, position: int) -> bool:
        if self.history.edition > FIRST_EDITION:
            return any(each.event == InputHeld(position) for each in self._upcoming(InputHeld))
        # The first edition left no mark. It took late talk in before all else, and held whatever it did not take in.
        closed, places = self.history.openers[-1].reach, self.history.places
        decided = (each.event.input for each in self._upcoming(InputDecided))
        return position not in takewhile(lambda each: each in places and places[each] < closed, decided)

    def must_rewind(self, position: int) -> bool:
        step = self.history.first_step_after(self.history.places[position])
        upcoming = next(self._upcoming(), None)
        return bool(step and upcoming and upcoming.event == Rewound(step.position))

    def _upcoming(self, *kinds: type) -> Iterator[Record[Any]]:
        """What the log settles next, for as long as it is of these kinds."""
        rest = (self._records[index] for index in range(len(self.history.records), len(self._records)))
        return takewhile(lambda record: isinstance(record.event, kinds or SETTLED), rest)


class ReadDifferently(NamedTuple):
    """A message that an earlier edition took otherwise than today's reader does."""

    input: int
    edition: int
    then: list[Outcome]
    today: list[Outcome]


def read_differently(history: History, state: State[Any], step: Sequence[Record[Any]]) -> ReadDifferently | None:
    """`state` is the game just before the step."""
    start = step[0]
    if not isinstance(start.event, InputDecided):
        return None
    position = start.event.input
    edition = history.edition_at([*history.undone_since_ruling(position), start.position][0])
    given = history.as_ruled(position)
    if edition >= EDITION or interpret.written(state, given) is None:
        return None
    then = [record.event for record in step[1:]]
    today = outcomes_of(history, state, start, read_today(history, position, state))
    return None if then == today else ReadDifferently(position, edition, then, today)
