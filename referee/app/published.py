"""A game as its players have been told of it. A page that is always up must not run ahead of the reports."""

from referee.app.read_model import ReadModel
from referee.game import outcomes as o
from referee.game.history import Step
from referee.game.outbox import Address, Letter
from referee.game.view import View
from referee.log.record import Viewer
from referee.reading.message import THREAD

# What players must learn from its post, and no sooner.
_NEWS = (o.PhaseClosed, o.GameEnded)


def untold(model: ReadModel) -> Step | None:
    """The first step whose news has yet to go out."""
    unsent = {letter.step for letter in model.outbox.unsent() if letter.to == THREAD and letter.step}
    steps = (model.history.step_at(position) for position in sorted(unsent) if model.history.stands(position))
    return next((step for step in steps if _is_news(model, step)), None)


def view(model: ReadModel, viewer: Viewer) -> View:
    """What the viewer may know, up to the first news that has yet to go out."""
    if (step := untold(model)) is None:
        return model.view(viewer)
    return model.view(viewer, model.history.state_before(step))


def posts(model: ReadModel) -> list[Letter]:
    """What has been posted in the thread and still holds, latest first. Counts and reminders are soon stale."""
    return [letter for letter in _letters(model, THREAD) if letter.sent and not letter.queued.occasion]


def letters_for(model: ReadModel, seat: int) -> list[Letter]:
    """A seat's letters, latest first. They need not have been sent, but none may be ahead of the news."""
    step = untold(model)
    return [each for each in _letters(model, seat) if each.sent or step is None or _is_before(each, step)]


def _letters(model: ReadModel, to: Address) -> list[Letter]:
    return [each for each in reversed(model.outbox.letters.values()) if each.to == to and not each.withdrawn]


def _is_before(letter: Letter, step: Step) -> bool:
    """A letter of the GM's own has no step, and could be about anything."""
    return letter.step is not None and letter.step < step.position


def _is_news(model: ReadModel, step: Step) -> bool:
    return any(isinstance(record.event, (*_NEWS, *model.kit.news)) for record in model.history.outcomes_of(step))
