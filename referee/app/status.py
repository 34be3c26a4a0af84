"""Where a game stands, and what the GM should do next."""

import msgspec

from referee.app.desk import Desk
from referee.app.inbox import matters
from referee.app.letters import unapproved
from referee.game.settle import waiting
from referee.game.state import SIGNUPS


class Status(msgspec.Struct, frozen=True):
    unsent: int  # letters in the outbox
    matters: int  # in the inbox
    waiting: int  # messages from after the deadline
    next: str  # start, send, close, play, approve or serve; empty once all is done


def status(desk: Desk) -> Status:
    state, unsent = desk.state, desk.outbox.unsent()
    phase = state.phase
    if desk.dealings.service.forum and phase.kind != SIGNUPS:
        step = "approve" if unapproved(desk) else "serve"
    elif phase.is_due(desk.now):
        step = "close"
    elif unsent and not desk.dealings.service.forum:
        step = "send"
    else:
        step = "start" if phase.kind == SIGNUPS else "" if state.ending else "play"
    return Status(len(unsent), len(matters(desk)), len(waiting(desk.history)), step)
