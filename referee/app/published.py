"""A game as its players have been told of it. A page that is always up must not run ahead of the reports."""

from referee.app.desk import Desk
from referee.game import outcomes as o
from referee.game.history import Step
from referee.game.outbox import Address, Letter
from referee.game.view import View
from referee.kits.hidden_role.events import RemovalAnnounced
from referee.log.record import Viewer
from referee.reading.message import THREAD

# What players must learn from its post, and no sooner.
_NEWS = (o.PhaseClosed, o.ChapterClosed, o.GameEnded, RemovalAnnounced)


def untold(desk: Desk) -> Step | None:
    """The first step whose news has yet to go out."""
    unsent = {letter.step for letter in desk.outbox.unsent() if letter.to == THREAD and letter.step}
    steps = (desk.history.step_at(position) for position in sorted(unsent) if desk.history.stands(position))
    return next((step for step in steps if _is_news(desk, step)), None)


def view(desk: Desk, viewer: Viewer) -> View:
    """What the viewer may know, up to the first news that has yet to go out."""
    if (step := untold(desk)) is None:
        return desk.view(viewer)
    return desk.view(viewer, desk.history.state_before(step))


def posts(desk: Desk) -> list[Letter]:
    """What has been posted in the thread and still holds, latest first. Counts and reminders are soon stale."""
    return [letter for letter in _letters(desk, THREAD) if letter.sent and not letter.queued.occasion]


def letters_for(desk: Desk, seat: int) -> list[Letter]:
    """A seat's letters, latest first. They need not have been sent, but none may be ahead of the news."""
    step = untold(desk)
    return [each for each in _letters(desk, seat) if each.sent or step is None or _is_before(each, step)]


def _letters(desk: Desk, to: Address) -> list[Letter]:
    return [each for each in reversed(desk.outbox.letters.values()) if each.to == to and not each.withdrawn]


def _is_before(letter: Letter, step: Step) -> bool:
    """A letter of the GM's own has no step, and could be about anything."""
    return letter.step is not None and letter.step < step.position


def _is_news(desk: Desk, step: Step) -> bool:
    return any(isinstance(record.event, _NEWS) for record in desk.history.outcomes_of(step))
