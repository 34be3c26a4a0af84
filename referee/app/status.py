"""Where a game stands, and what the GM should do next."""

import msgspec

from referee.app import inbox
from referee.app.outbox.letters import unapproved
from referee.app.read_model import ReadModel
from referee.game.settle import waiting
from referee.game.state import SIGNUPS


class Status(msgspec.Struct, frozen=True):
    unsent: int  # letters in the outbox
    matters: int  # in the inbox
    waiting: int  # messages from after the deadline
    next: str  # start, send, close, play, approve or serve; empty once all is done


def status(model: ReadModel) -> Status:
    state, unsent = model.state, model.outbox.unsent()
    phase = state.phase
    if model.service.forum and phase.kind != SIGNUPS:
        step = "approve" if unapproved(model) else "serve"
    elif phase.is_due(model.now):
        step = "close"
    elif unsent and not model.service.forum:
        step = "send"
    else:
        step = "start" if phase.kind == SIGNUPS else "" if state.ending else "play"
    return Status(len(unsent), len(inbox.items(model)), len(waiting(model.history)), step)
