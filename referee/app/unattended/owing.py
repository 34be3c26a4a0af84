"""Whether the service still owes a game anything."""

from referee.app.outbox import letters
from referee.app.read_model import ReadModel
from referee.app.unattended import alerts


def is_done(model: ReadModel) -> bool:
    """Whether every further round would do nothing, until someone writes to the game. A webhook is not counted."""
    if model.is_put_away:
        return True
    if not model.state.ending or any(each.event.lasting for each in model.forum_state.matters.values()):
        return False
    if model.is_posted_by_hand:
        return not (model.service.forum and letters.awaited(model))
    has_alerts = model.state.settings.gms and alerts.not_yet_told(model, "pm")
    return not (model.outbox.unsent() or model.forum_state.locked or has_alerts)
