"""The thread as a public page may show it: only what everyone can read there, and nothing ahead of the reports."""

from datetime import datetime, timedelta
from typing import NamedTuple

from referee.app import published
from referee.app.read_model import ReadModel
from referee.game.inputs import MessageDeleted, MessageEdited
from referee.game.service_events import ForumReached
from referee.game.view import View
from referee.log.record import EVERYONE
from referee.reading.hidden import as_everyone_sees
from referee.reading.message import THREAD, Message
from referee.reading.names import account

_LATELY = timedelta(hours=1)


class ShownPost(NamedTuple):
    """It holds no position, since those count what a visitor cannot see."""

    message: Message
    at: datetime
    edited: bool


def is_thread_public(model: ReadModel, read_at: datetime | None) -> bool:
    """Only a reading with no account proves it, and a forum can be closed later. `read_at` is the service's latest."""
    reached = list(model.history.every(ForumReached))
    if read_at is None or model.mailboxes[-1].kind != "pages":
        return False
    is_the_only_thread = len({each.event.thread_url for each in reached}) == 1
    return is_the_only_thread and read_at >= max(reached[-1].recorded, model.now - _LATELY)


def horizon(model: ReadModel) -> int:
    """The outcomes before this position are those that players may have heard of."""
    step = published.untold(model)
    return step.position if step else len(model.history.records) + 1


def entries_by(model: ReadModel, seat: int) -> list[int]:
    """The posts of whoever held the seat at the time, in order. Void and deleted ones are left out.

    So are side threads, which a forum may show to some of its members only.
    """
    history, end = model.history, horizon(model)
    deleted = {each.event.input for each in history.every(MessageDeleted)}
    accounts = set(map(account, model.state.seats[seat].names))
    steps = (history.step_of(entry) for name in accounts for _, entry in model.post_times.by_account.get(name, ()))
    own = (step.input for step in steps if step and step.position < end and history[step.position].event.seat == seat)
    kept = (entry for entry in own if entry and entry not in deleted and not history[entry].event.message.thread)
    return sorted(kept, key=history.places.__getitem__)


def shown(model: ReadModel, entries: list[int]) -> list[ShownPost]:
    """In its latest words: an edit may have taken out what should never have been posted."""
    edits = {each.event.input: each.event.message for each in model.history.every(MessageEdited)}
    records = (model.history[entry] for entry in entries)
    return [
        ShownPost(as_everyone_sees(edits.get(each.position, each.event.message)), each.at, each.position in edits)
        for each in records
    ]


def view_after(model: ReadModel, post: str) -> tuple[Message, View] | None:
    """A post, and the game as everyone knew it just after. One that is not yet published is as if unknown."""
    history, end = model.history, horizon(model)
    entry = model.keys.position_of(THREAD, post)
    if entry is None or (step := history.step_of(entry)) is None or step.position >= end:
        return None
    cuts = filter(None, (history.first_step_after(history.places[entry]), published.untold(model)))
    cut = min(cuts, key=lambda each: each.position, default=None)
    return history[entry].event.message, model.view(EVERYONE, history.state_before(cut) if cut else None)
