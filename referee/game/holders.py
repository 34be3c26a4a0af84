"""Who holds each seat and who runs the game, today. An undo goes back in the play, and not in this."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.game import decide, kept_meaning
from referee.game import outcomes as o
from referee.game.history import History
from referee.game.state import State, evolve


class Change(NamedTuple):
    input: int
    event: o.Outcome


def present_state(history: History) -> State[Any]:
    """The state, with the changes of holder that the play has not caught up with."""
    state = history.state
    for change in changes_ahead(history):
        state = evolve(state, change.event, history[change.input].at)
    return state


def changes_ahead(history: History) -> Iterator[Change]:
    """Changes of holder that wait for a reopened phase to close, or that an undo has left after the game's end.

    One that cannot be made is given as its `act_lapsed`.
    """
    if not history.holder_inputs:
        return
    state = history.state
    ahead = [position for position in history.holder_inputs if _is_ahead(history, position)]
    for position in sorted(ahead, key=history.places.__getitem__):
        state, at = replace(state, ending=None), history[position].at
        turn = history.turn(state, at, 0)
        decide.decide(turn, position, history.as_ruled(position), kept_meaning.meaning_of(history, position, state))
        for fact in turn.facts:
            if isinstance(fact.event, (*o.HOLDER_CHANGES, o.ActLapsed)):
                state = evolve(state, fact.event, at)
                yield Change(position, fact.event)


def _is_ahead(history: History, position: int) -> bool:
    step = history.step_of(position)
    if step is None:
        return position in history.pending and position not in history.late()
    return history.state.ending is not None and step.position > history.openers[-1].position
