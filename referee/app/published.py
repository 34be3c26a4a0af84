"""A game as its players have been told of it. A page that is always up must not run ahead of the reports."""

from typing import Any

from msgspec.structs import replace

from referee.app.outbox.drafts import readdressed
from referee.app.read_model import ReadModel
from referee.game import outcomes as o
from referee.game.history import Step
from referee.game.outbox import Address, Letter, LetterWithdrawn
from referee.game.state import State
from referee.game.view import View
from referee.log.record import Viewer
from referee.reading.hidden import without_hidden_tags
from referee.reading.message import THREAD

# What players must learn from its post, and no sooner.
_NEWS = (o.PhaseClosed, o.GameEnded)


def untold(model: ReadModel) -> Step | None:
    """The first step whose news has yet to go out."""
    steps = [letter.step for letter in (*model.outbox.unsent(), *dropped_news(model)) if has_news(model, letter)]
    return model.history.step_at(min(filter(None, steps))) if steps else None


def dropped_news(model: ReadModel) -> list[Letter]:
    """Letters that the GM has dropped, without yet saying that players have been told in another way."""
    dropped = (model.outbox.letters[reference] for reference in model.outbox.untold)
    return sorted((letter for letter in dropped if has_news(model, letter)), key=lambda letter: letter.number)


def has_news(model: ReadModel, letter: Letter) -> bool:
    if not (letter.to == THREAD and letter.step and model.history.stands(letter.step)):
        return False
    outcomes = model.history.outcomes_of(model.history.step_at(letter.step))
    return any(isinstance(record.event, (*_NEWS, *model.kit.news)) for record in outcomes)


def view(model: ReadModel, viewer: Viewer) -> View:
    """What the viewer may know, up to the first news that has yet to go out."""
    return model.view(viewer, state(model))


def state(model: ReadModel) -> State[Any]:
    """The whole state up to that same news. It has every secret, so it is not for a template."""
    return model.state if (step := untold(model)) is None else model.history.state_before(step)


def posts(model: ReadModel) -> list[Letter]:
    """What has been posted in the thread and still holds, latest first. Counts and reminders are soon stale."""
    return [for_everyone(each) for each in _letters(model, THREAD) if each.sent and not each.queued.occasion]


def for_everyone(letter: Letter) -> Letter:
    """Text that the GM wrote or edited may have parts that the forum hides."""
    return letter if letter.step and not letter.edited else replace(letter, body=without_hidden_tags(letter.body))


def letters_for(model: ReadModel, seat: int) -> list[Letter]:
    """A seat's letters, latest first. They need not have been sent, but none may be ahead of the news."""
    if (step := untold(model)) is None:
        return _letters(model, seat)
    theirs = (_before_the_news(model, each, step) for each in model.outbox.letters.values() if each.to == seat)
    return [each for each in theirs if not each.withdrawn and (each.sent or _is_before(each, step))][::-1]


def _before_the_news(model: ReadModel, letter: Letter, step: Step) -> Letter:
    """A close rewords or withdraws some waiting letters, and that must not tell of it ahead of its report."""
    opened = max((each.position for each in model.history.openers if each.position < step.position), default=0)
    if letter.sent or letter.edited or not (letter.step and letter.step > opened and model.history.stands(letter.step)):
        return letter
    withdrawals = (each.event for each in model.history.every(LetterWithdrawn, after=step.position))
    is_stale = any(each.stale and each.reference == letter.reference for each in withdrawals)
    body = readdressed(model, letter.first_body)
    return replace(
        letter, body=body, queued=replace(letter.queued, body=body), withdrawn=letter.withdrawn and not is_stale
    )


def _letters(model: ReadModel, to: Address) -> list[Letter]:
    return [each for each in reversed(model.outbox.letters.values()) if each.to == to and not each.withdrawn]


def _is_before(letter: Letter, step: Step) -> bool:
    """A letter of the GM's own has no step, and could be about anything."""
    return letter.step is not None and letter.step < step.position
