"""An input keeps its meaning when it is decided again. Only a new one meets today's reader."""

from typing import Any

from msgspec.structs import replace

from referee.game.acts import GmAct
from referee.game.edition import EDITION
from referee.game.history import History
from referee.game.meaning import TALK, Meaning
from referee.game.recall import as_decided, read_today
from referee.game.state import State, seat_now


def meaning_of(history: History, position: int, state: State[Any]) -> Meaning:
    """What the input at `position` means when it is decided in this state."""
    given, seats = history.as_ruled(position), _renumbered(history, position, state)
    if seats and None in seats:
        return Meaning(seats=seats)
    if seats and isinstance(given, GmAct):
        given = given.with_seats(seats)
    meaning = read_today(history, position, state, given)
    if steps := history.undone_since_ruling(position):
        meaning = _kept(history, steps, meaning)
    return replace(meaning, seats=seats) if seats or meaning.seats else meaning


def _kept(history: History, steps: list[int], now: Meaning) -> Meaning:
    """`steps` decided it before. `now` is how today's reader takes it, in the game as an undo has left that."""
    last = history.logged_step(steps[-1])
    if history.edition_at(steps[-1]) == EDITION:
        kept: Meaning = last[0].event.meaning or TALK
    else:
        kept = as_decided(history, history.state_when(steps[-1]), last)
    if now == kept:
        return kept
    then = read_today(history, last[0].event.input, history.state_when(steps[-1]))
    if now == then:
        return kept  # the readers differ, and nothing else
    # The undo has changed what its words refer to, such as a name. Today's reader may stand in for one that it agrees
    # with. But to agree that a post is talk shows nothing: the older one may not have known the verb.
    was_older_talk = len(last) == 1 and history.edition_at(steps[0]) < EDITION
    return now if then == replace(kept, seats=()) and not was_older_talk else replace(kept, in_doubt=True)


def _renumbered(history: History, position: int, state: State[Any]) -> tuple[int | None, ...]:
    """An act is about people. Empty if each still has the number that the GM gave."""
    given, steps = history[position].event, history.undone.get(position)
    if not (steps and isinstance(given, GmAct) and any(seat >= len(state.signups) for seat in given.seats)):
        return ()
    then = history.state_when(steps[0])
    seats = tuple(seat_now(seat, then, state) for seat in given.seats)
    return () if seats == given.seats else seats
