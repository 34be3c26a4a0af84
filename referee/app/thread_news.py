"""What a page may say of the game's thread. None of it depends on a private message, or on when one came."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from referee.app import published
from referee.app.read_model import ReadModel
from referee.errors import RefereeError
from referee.game.history import DAWN_OF_TIME, Place, Step
from referee.game.inputs import MessageReceived
from referee.game.thread_link import ThreadLinkGiven
from referee.log.record import Record
from referee.reading.message import THREAD, Message

_MAX_LINK = 2_000


class CountedPost(NamedTuple):
    message: Message
    at: datetime  # its own time, or else when it was handed in


def latest_post(model: ReadModel) -> CountedPost | None:
    """The last public post that the players' pages take account of."""
    untold = published.untold(model)
    return latest_among(model, lambda step: not (untold and step.position >= untold.position))


def latest_among(model: ReadModel, counts: Callable[[Step], bool]) -> CountedPost | None:
    history = model.history
    latest: Place | None = None
    for step in reversed(history.steps):
        if latest and step.reach <= latest:  # until then there may be a later one, as talk can be handed in late
            break
        if step.input and _is_post(history[step.input]) and counts(step):
            latest = max(history.places[step.input], latest or DAWN_OF_TIME)
    return CountedPost(history[latest.position].event.message, latest.at) if latest else None


def _is_post(record: Record[Any]) -> bool:
    return isinstance(record.event, MessageReceived) and record.event.message.channel == THREAD


def given_link(model: ReadModel) -> str:
    return next((record.event.url for record in reversed(model.history.every(ThreadLinkGiven))), "")


def checked_link(text: str) -> str:
    try:
        parts = urlsplit(text)
        is_link = parts.scheme in ("http", "https") and bool(parts.hostname) and not parts.username
    except ValueError:
        is_link = False
    if text and (not is_link or len(text) > _MAX_LINK or len(text.split()) > 1):
        raise RefereeError("That is not a link to a web page. Copy the thread's whole address, from https:// on.")
    return text
