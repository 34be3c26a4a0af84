"""What closing the phase would do, for the GM to read before it is final."""

from typing import NamedTuple

from referee.app import log_text
from referee.app.game import Game
from referee.app.read_model import ReadModel
from referee.game.outbox import Letter
from referee.game.outcomes import DeadlinePassed


class Preview(NamedTuple):
    lines: list[log_text.OutcomeText]
    letters: list[Letter]


def of_closing(game: Game) -> Preview:
    receipt = game.preview()
    closing = next((step for step in receipt.steps if isinstance(step[0].event, DeadlinePassed)), receipt.steps[-1])
    letters = [letter for letter in receipt.queued if letter.step == closing[0].position]
    return Preview(log_text.explain(log_text.gm_page(game.read()), closing), letters)


def last_change(model: ReadModel) -> int:
    """What the GM approves must be what the preview showed, and not an order that came in while they read it."""
    steps = (step for step in reversed(model.history.steps) if model.history.outcomes_of(step))
    return next(steps).position
