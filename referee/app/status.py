"""Where a game stands, and what the GM should do next."""

import msgspec

from referee.app import inbox, published
from referee.app.outbox import letters
from referee.app.outbox.chores import chores
from referee.app.read_model import ReadModel
from referee.game.settle import waiting
from referee.game.state import SIGNUPS


class Status(msgspec.Struct, frozen=True):
    unsent: int  # letters in the outbox that must go out
    matters: int  # in the inbox
    waiting: int  # messages from after the deadline
    next: str  # start, send, close, play, approve, serve or follow; empty once all is done
    untold: int = 0  # a dropped letter whose news players have yet to be told


def status(model: ReadModel) -> Status:
    state, unsent = model.state, chores(model)
    phase = state.phase
    if not model.is_posted_by_hand and phase.kind != SIGNUPS:
        step = "approve" if letters.unapproved(model) else "serve"
    elif phase.is_due(model.now) and not model.service.forum:
        step = "close"
    elif model.service.forum and phase.kind != SIGNUPS:
        step = "send" if unsent else "follow"
    elif unsent and model.is_posted_by_hand:
        step = "send"
    else:
        step = "start" if phase.kind == SIGNUPS else "" if state.ending else "play"
    untold = next((letter.number for letter in published.dropped_news(model)), 0)
    return Status(len(unsent), len(inbox.items(model)), len(waiting(model.history)), step, untold)
