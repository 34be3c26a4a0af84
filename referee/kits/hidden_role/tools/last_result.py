"""What a player's page says of the night or the day that has just ended."""

from typing import NamedTuple

from referee.app import published
from referee.app.read_model import ReadModel
from referee.game.history import Step
from referee.game.outbox import Letter
from referee.game.outcomes import PhaseClosed
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.events import OrderGiven, RemovalAnnounced
from referee.kits.hidden_role.roles import DAY, NIGHT, PASS
from referee.kits.hidden_role.tools.team_orders import TeamOrder, team_orders


class Result(NamedTuple):
    phase: PhaseClosed
    removed: list[int]
    orders: list[OrderGiven]  # the player's own, as they stood at the deadline
    team: list[TeamOrder]
    letters: list[Letter]  # the player's own
    reports: list[Letter]


def last_result(model: ReadModel, customs: Customs, seat: int) -> Result | None:
    """From the latest night or day that players have been told of, with the windows that have followed it."""
    history, untold = model.history, published.untold(model)
    steps: list[Step] = []
    for record in reversed(history.every(PhaseClosed)):
        if not history.stands(record.position) or (untold and record.position > untold.position):
            continue
        steps.insert(0, history.step_at(record.position))
        if record.event.kind in (DAY, NIGHT):
            return _result(model, customs, seat, record.event, steps)
    return None


def _result(model: ReadModel, customs: Customs, seat: int, phase: PhaseClosed, steps: list[Step]) -> Result | None:
    history, positions = model.history, {step.position for step in steps}
    board = history.state_before(steps[0]).board
    if phase.kind == NIGHT and board.setup.is_night(published.view(model, seat).phase.kind):
        return None  # a late window is open, so the night has no result yet
    events = [record.event for step in steps for record in history.outcomes_of(step)]
    at_night = [step for step in steps if board.setup.is_night(history.state_before(step).phase.kind)]
    last = history.state_before(at_night[-1]).board if at_night else None
    # What was sent as a late window opened asks for an order, and is out of date once that window has closed.
    with_results = positions - {step.position for step in at_night[:-1]}
    return Result(
        phase,
        [event.seat for event in events if isinstance(event, RemovalAnnounced)],
        [order for order in (last.orders if last else ()) if order.seat == seat and order.ability != PASS],
        team_orders(last, customs, seat) if last else [],
        [letter for letter in reversed(published.letters_for(model, seat)) if letter.step in with_results],
        [letter for letter in reversed(published.posts(model)) if letter.step in positions],
    )
