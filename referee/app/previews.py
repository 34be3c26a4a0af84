"""What closing the phase would do, for the GM to read before it is final."""

from typing import NamedTuple

from referee.app import telling
from referee.app.desk import Desk
from referee.app.game import Game
from referee.game.outbox import Letter
from referee.game.outcomes import DeadlinePassed


class Preview(NamedTuple):
    lines: list[telling.Line]
    letters: list[Letter]


def of_closing(game: Game) -> Preview:
    receipt = game.preview()
    closing = next((step for step in receipt.steps if isinstance(step[0].event, DeadlinePassed)), receipt.steps[-1])
    letters = [letter for letter in receipt.queued if letter.step == closing[0].position]
    return Preview(telling.explain(telling.gm_page(game.desk()), closing), letters)


def last_change(desk: Desk) -> int:
    """What the GM approves must be what the preview showed, and not an order that came in while they read it."""
    steps = (step for step in reversed(desk.history.steps) if desk.history.outcomes_of(step))
    return next(steps).position
