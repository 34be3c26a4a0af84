"""Keeps a forum's own rewriting of a post out of the GM's inbox. The log has it, like any edit."""

from datetime import timedelta

from referee.app.read_model import ReadModel
from referee.game.inputs import MessageEdited, message_of
from referee.log.record import Record
from referee.reading.message import Message
from referee.reading.names import account
from referee.reading.rewrites import renames_in

_TO_LEARN_OF_A_RENAME = timedelta(hours=2)  # the service reads every post again once an hour


def by_the_forum(model: ReadModel) -> set[int]:
    """The positions of the edits that no person made."""
    latest: dict[int, Message] = {}
    found = set()
    for edit in model.history.every(MessageEdited):
        first, after = edit.event.input, edit.event.message
        before, latest[first] = latest.get(first) or message_of(model.history[first].event), after
        renames = renames_in(before, after) if before and edit.event.flagged else None
        if renames is not None and all(_is_a_rename(model, edit, *names) for names in renames):
            found.add(edit.position)
    return found


def _is_a_rename(model: ReadModel, edit: Record[MessageEdited], old: str, new: str) -> bool:
    """A player who changes "@Ann" to "@Ben" has edited their post."""
    was, now = (model.forum_state.ids.get(account(name)) for name in (old, new))
    if now or model.state.seat_of(new) is not None:
        return bool(now) and was == now
    is_stranger = not was and model.state.seat_of(old) is None
    return is_stranger or model.now - edit.recorded < _TO_LEARN_OF_A_RENAME
