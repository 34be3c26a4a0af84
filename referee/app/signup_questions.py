"""Those who were asked whether they meant to join or to leave, and have not said."""

from referee.app.read_model import ReadModel
from referee.game import outcomes as o
from referee.game.state import SIGNUPS
from referee.reading.names import account

_ANSWERS = (o.SignedUp, o.SignedOut, o.SpectatorListed, o.ReplacementListed, o.NameUnlisted)


def unanswered(model: ReadModel) -> list[o.SignupQueried]:
    """The start closes every question."""
    if model.state.phase.kind != SIGNUPS:
        return []
    records = model.history.every_standing(o.SignupQueried, *_ANSWERS)
    latest = {account(record.event.name): record.event for record in records}
    return [event for event in latest.values() if isinstance(event, o.SignupQueried)]
