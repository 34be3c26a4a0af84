"""The vote count as a post, which says how far into the thread it goes (V9)."""

from referee.app.read_model import ReadModel
from referee.app.thread_news import latest_among
from referee.game.history import Place
from referee.log.record import EVERYONE
from referee.reading.message import Message


def text(model: ReadModel, as_of: int | None = None) -> str:
    """As things stand, or as they stood just after the entry `as_of`."""
    if as_of is None:
        return model.page(model.view(EVERYONE)).render("count", now=model.now, as_of=latest_post(model))
    place = model.history.places[as_of]
    seen = model.view(EVERYONE, model.history.state_after(place))
    return model.page(seen).render("count", now=model.history[as_of].at, as_of=latest_post(model, place))


def latest_post(model: ReadModel, until: Place | None = None) -> Message | None:
    found = latest_among(model, lambda step: until is None or model.history.places[step.input or 0] <= until)
    return found.message if found else None
