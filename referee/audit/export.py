"""A game as lines of JSON: the whole log, or the part of a running game that everyone may have."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice, takewhile
from typing import Any, Literal

import msgspec

from referee.app import Game, published
from referee.game.history import History, Place, Step
from referee.game.inputs import MessageDeleted, MessageEdited, MessageReceived
from referee.log.record import EVERYONE, FORMAT, Event
from referee.reading.hidden import as_everyone_sees

_WITHHELD = ("input", "step", "digest", "salt")  # positions and hashes


def export_of(
    game: Game, *, full: bool, public: bool = False
) -> tuple[Literal["finished", "full", "public"], Iterator[bytes]]:
    model = game.read(from_start=True)
    history = model.history
    if public or not (full or history.state.ending):
        return "public", public_lines(history, published.untold(model) if published.dropped_news(model) else None)
    # Another process may write meanwhile, so the export stops at the event that its kind was judged by.
    return "finished" if history.state.ending else "full", islice(game.lines(), len(history.records))


def public_lines(history: History, untold: Step | None = None) -> Iterator[bytes]:
    """In order of forum time, with nothing that was undone: the log's own order would tell of hidden messages."""
    for _, line in sorted([*_posts(history), *_outcomes(history, untold)], key=lambda pair: pair[0]):
        yield line


def _posts(history: History) -> Iterator[tuple[Place, bytes]]:
    """As the thread now shows them, since what was edited out, deleted or voided may have been a slip."""
    posts: dict[int, MessageReceived] = {}
    for record in history.records:
        match record.event:
            case MessageReceived() if record.audience == EVERYONE and record.position not in history.voided:
                posts[record.position] = record.event
            case MessageEdited(position, message) if position in posts:
                posts[position] = MessageReceived(message)
            case MessageDeleted(position):
                posts.pop(position, None)
    for position, post in posts.items():
        yield history.places[position], _line(MessageReceived(as_everyone_sees(post.message)), post.message.time, "")


def _outcomes(history: History, untold: Step | None) -> Iterator[tuple[Place, bytes]]:
    for step in takewhile(lambda step: step != untold, history.steps):
        for record in history.outcomes_of(step):
            if record.audience == EVERYONE:
                yield step.reach, _line(record.event, record.at, record.rule)


def _line(event: Event, at: datetime | None, rule: str) -> bytes:
    fields: dict[str, Any] = msgspec.to_builtins(event)
    shown = {name: value for name, value in fields.items() if name not in _WITHHELD}
    return msgspec.json.encode({"format": FORMAT, "topic": event.topic, "at": at, "rule": rule, "event": shown})
