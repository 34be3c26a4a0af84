"""What an earlier edition made of a message. Its outcomes say, where its record does not."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, get_args

from msgspec.structs import replace

from referee.game import interpret
from referee.game import outcomes as o
from referee.game.acts import GmRenamedPlayer, GmReplacedPlayer
from referee.game.decide import decide
from referee.game.edition import FIRST_EDITION
from referee.game.history import History
from referee.game.inputs import Input
from referee.game.meaning import TALK, Meaning, plain
from referee.game.ruleset import Fact
from referee.game.state import CONFIRMATION, SIGNUPS, State, put
from referee.log.record import Record
from referee.reading.calls import CALLS
from referee.reading.intentions import Confirms, Signup
from referee.reading.message import CHANNELS

LoggedStep = Sequence[Record[Any]]  # its `input_decided`, and all that came of that


def read_today(history: History, position: int, state: State[Any], given: Input | None = None) -> Meaning:
    """Today's reading of an input. Words that reached the log after a seat got a new name may call it by that."""
    ruling, seats = history.rulings.get(position), state.seats
    for act in history.every(GmReplacedPlayer, GmRenamedPlayer) if history.holder_inputs else ():
        seat, name = act.event.seat, act.event.name
        was_known = act.position < (ruling.position if ruling else position) and act.position not in history.voided
        is_later = history.places[act.position] > history.places[position]
        if was_known and is_later and seat < len(state.signups) <= len(seats) and state.roster.exact(name) is None:
            seats = put(seats, seat, replace(seats[seat], aliases=(*seats[seat].aliases, name)))
    named = state if seats is state.seats else replace(state, seats=seats)
    return interpret.read(history.rules, named, given or history.as_ruled(position))


def as_decided(history: History, state: State[Any], step: LoggedStep) -> Meaning:
    """The meaning from which today's rules give this step's outcomes. `state` is the game just before it.

    If none does, the rules have changed or the step is forged. The audit finds out, since the likeliest is given.
    """
    given, recorded = history.as_ruled(step[0].event.input), step[0].event.meaning or TALK
    if interpret.written(state, given) is None:
        return recorded
    outcomes = [record.event for record in step[1:]]
    is_recorded = history.edition_at(step[0].position) > FIRST_EDITION
    likeliest = recorded if is_recorded else read_today(history, step[0].event.input, state)
    logged = [(record.event, record.audience) for record in step[1:]]

    def fits(meaning: Meaning) -> bool:
        """Two meanings may differ only in who is told."""
        return [(fact.event, fact.audience) for fact in _facts_of(history, state, step[0], meaning)] == logged

    if fits(likeliest):
        return likeliest
    return next(filter(fits, _candidates(history, state, given, likeliest, outcomes)), likeliest)


def outcomes_of(
    history: History, state: State[Any], start: Record[o.InputDecided], meaning: Meaning
) -> list[o.Outcome]:
    """What would have come of a logged step if its message had meant this."""
    return [fact.event for fact in _facts_of(history, state, start, meaning)]


def _facts_of(history: History, state: State[Any], start: Record[o.InputDecided], meaning: Meaning) -> list[Fact]:
    turn = history.turn(state, start.at, start.position)
    decide(turn, start.event.input, history.as_ruled(start.event.input), meaning)
    return turn.facts[1:]


def _candidates(
    history: History, state: State[Any], given: Input, likeliest: Meaning, outcomes: Sequence[o.Outcome]
) -> Iterator[Meaning]:
    """Every meaning that might fit. Each part keeps its likeliest value if it can."""
    alerts = [event.matter for event in outcomes if isinstance(event, o.GmAlerted)]
    shown = replace(
        likeliest,
        wants_count=any(isinstance(event, o.CountRequested) for event in outcomes),
        call=next((matter for matter in alerts if matter in CALLS), ""),
    )
    kind, plays = state.phase.kind, [likeliest.play]
    if kind != SIGNUPS:
        plays += map(plain, history.rules.recall(state, likeliest.play, outcomes))
    parts: dict[str, Sequence[Any]] = {
        "signup": get_args(Signup) if kind == SIGNUPS else ("in" * ("sign-ups-closed" in alerts),),
        "wants": ("",),
        "signup_doubted": ("",),
        "too_soon": (False, True) if kind == SIGNUPS else (),
        "confirms": get_args(Confirms) if kind == CONFIRMATION else (),
        "channel": CHANNELS if likeliest.channel else (),
    }
    choices = (dict.fromkeys((getattr(likeliest, name), *values)) for name, values in parts.items())
    for *values, play in product(*choices, plays):
        yield replace(shown, play=play, **dict(zip(parts, values, strict=True)))
