"""A game as lines of JSON: the whole log, or the part of a running game that everyone may have."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, Literal

import msgspec

from referee.app import Game
from referee.game.history import History, Place
from referee.game.inputs import MessageDeleted, MessageEdited, MessageReceived
from referee.log.record import EVERYONE, FORMAT, Event

_WITHHELD = ("input", "step", "digest", "salt")  # positions and hashes


def export_of(game: Game, *, full: bool) -> tuple[Literal["finished", "full", "public"], Iterator[bytes]]:
    history = game.read().history
    if not (full or history.state.ending):
        return "public", public_lines(history)
    # Another process may write meanwhile, so the export stops at the event that its kind was judged by.
    return "finished" if history.state.ending else "full", islice(game.lines(), len(history.records))


def public_lines(history: History) -> Iterator[bytes]:
    """In order of forum time, with nothing that was undone: the log's own order would tell of hidden messages."""
    for _, line in sorted([*_posts(history), *_outcomes(history)], key=lambda pair: pair[0]):
        yield line


def _posts(history: History) -> Iterator[tuple[Place, bytes]]:
    """As the thread now shows them, since what was edited out or deleted may have been a slip."""
    posts: dict[int, MessageReceived] = {}
    for record in history.records:
        match record.event:
            case MessageReceived() if record.audience == EVERYONE:
                posts[record.position] = record.event
            case MessageEdited(position, message) if position in posts:
                posts[position] = MessageReceived(message)
            case MessageDeleted(position):
                posts.pop(position, None)
    for position, post in posts.items():
        yield history.places[position], _line(post, post.message.time, "")


def _outcomes(history: History) -> Iterator[tuple[Place, bytes]]:
    for step in history.steps:
        for record in history.outcomes_of(step):
            if record.audience == EVERYONE:
                yield step.reach, _line(record.event, record.at, record.rule)


def _line(event: Event, at: datetime | None, rule: str) -> bytes:
    fields: dict[str, Any] = msgspec.to_builtins(event)
    shown = {name: value for name, value in fields.items() if name not in _WITHHELD}
    return msgspec.json.encode({"format": FORMAT, "topic": event.topic, "at": at, "rule": rule, "event": shown})
