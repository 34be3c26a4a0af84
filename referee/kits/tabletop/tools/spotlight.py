"""The latest posts that a system wants on each player's page, such as the reveal of a conflict's scripts."""

from referee.app import published
from referee.app.read_model import ReadModel
from referee.kits.tabletop.system import System
from referee.kits.tabletop.tools.campaign import require_campaign
from referee.log.record import EVERYONE
from referee.reading.message import THREAD


def posts(model: ReadModel) -> list[str]:
    """In order, and none ahead of a report that has yet to go out. The GM's edits show only once they are posted."""
    steps = _steps(model, require_campaign(model).system)
    letters = (each for each in model.outbox.letters.values() if each.step in steps and each.to == THREAD)
    return [
        published.for_everyone(each).body if each.sent else each.queued.body for each in letters if not each.withdrawn
    ]


def _steps(model: ReadModel, system: System) -> set[int]:
    untold, found = published.untold(model), set()
    for step in reversed(model.history.steps):
        if untold is None or step.position < untold.position:
            part = system.spotlight(
                [each.event for each in model.history.outcomes_of(step) if each.audience == EVERYONE]
            )
            if part == "ends":
                break
            if part:
                found.add(step.position)
            if part == "begins":
                return found
    return set()
