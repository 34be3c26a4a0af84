"""Whatever needs the GM's eye."""

from collections.abc import Collection, Iterator

import msgspec

from referee.app.desk import Desk
from referee.game import outcomes as o
from referee.game.inputs import (
    InboxCleared,
    MessageDeleted,
    MessageEdited,
    TwinNoticed,
    message_of,
)
from referee.game.settle import held
from referee.reading.message import Message


class Matter(msgspec.Struct, frozen=True):
    entry: int  # the event that raised it
    kind: str
    detail: str = ""
    message: Message | None = None
    edited: Message | None = None
    lasting: bool = False  # it stays until it is settled, not merely seen


def matters(desk: Desk) -> list[Matter]:
    history = desk.history
    seen = {entry for r in history.every(InboxCleared) for entry in r.event.entries}
    found = [matter for matter in (*_alerts(desk), *_changes(desk)) if matter.entry not in seen]
    for raised in desk.dealings.matters.values():
        if raised.position not in seen:
            found.append(Matter(raised.position, raised.event.kind, raised.event.detail, lasting=raised.event.lasting))
    for entry in held(history):
        early = history.places[entry] < history.openers[0].reach
        found.append(Matter(entry, "before-the-deal" if early else "held", message=_message(desk, entry), lasting=True))
    return sorted(found, key=lambda matter: matter.entry)


def clear(desk: Desk, only: Collection[int] = ()) -> None:
    if entries := {each.entry for each in matters(desk) if not each.lasting and (each.entry in only or not only)}:
        desk.write(InboxCleared(tuple(sorted(entries))))


def _alerts(desk: Desk) -> Iterator[Matter]:
    for record in desk.history.every_standing(o.GmAlerted, o.ActLapsed):
        step = desk.history.step_at(record.position)
        entry = step.input or step.position
        match record.event:
            case o.GmAlerted(kind, name):
                yield Matter(entry, kind, name, _message(desk, entry))
            case o.ActLapsed(reason):
                yield Matter(entry, "lapsed", reason)


def _changes(desk: Desk) -> Iterator[Matter]:
    for record in desk.history.every(MessageEdited, TwinNoticed, MessageDeleted):
        match record.event:
            case MessageEdited(first, edited, flagged) if flagged:
                yield Matter(record.position, "edited", str(first), _message(desk, first), edited)
            case TwinNoticed(second, first) if desk.history.voided.isdisjoint((first, second)):
                yield Matter(record.position, "twin", str(first), _message(desk, second))
            case MessageDeleted(first):
                yield Matter(record.position, "deleted", str(first), _message(desk, first))


def _message(desk: Desk, entry: int) -> Message | None:
    return message_of(desk.history[entry].event)
