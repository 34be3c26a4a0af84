"""Whatever needs the GM's eye."""

from collections.abc import Collection, Iterator

import msgspec

from referee.app import forum_edits, published, quotas, silences
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game import outcomes as o
from referee.game.inputs import InboxCleared, MessageDeleted, MessageEdited, TwinNoticed, message_of
from referee.game.likeness import ink
from referee.game.settle import held
from referee.reading.message import Message


class InboxItem(msgspec.Struct, frozen=True):
    entry: int  # the event that raised it
    kind: str
    detail: str = ""
    message: Message | None = None
    edited: Message | None = None
    lasting: bool = False  # it stays until it is settled, not merely seen


def items(model: ReadModel) -> list[InboxItem]:
    history = model.history
    seen = {entry for r in history.every(InboxCleared) for entry in r.event.entries}
    news = (*_alerts(model), *_changes(model), *_pasted(model), *_out_of_turn(model), *_off_quota(model))
    found = [item for item in news if item.entry not in seen]
    for raised in model.forum_state.matters.values():
        if raised.position not in seen:
            found.append(
                InboxItem(raised.position, raised.event.kind, raised.event.detail, lasting=raised.event.lasting)
            )
    for entry in held(history):
        early = history.places[entry] < history.openers[0].reach
        found.append(
            InboxItem(entry, "before-the-deal" if early else "held", message=_message(model, entry), lasting=True)
        )
    found += (InboxItem(x.step or 0, "untold", str(x.number), lasting=True) for x in published.dropped_news(model))
    return sorted(found, key=lambda item: item.entry)


def is_of_this_phase(model: ReadModel, entry: int) -> bool:
    """Goes by when the message was decided, since it may have been handed in before its phase opened."""
    history = model.history
    step = history.step_of(entry)
    return bool(step and history.openers and step.position > history.openers[-1].position)


def clear(uow: UnitOfWork, only: Collection[int] = ()) -> None:
    if entries := {each.entry for each in items(uow) if not each.lasting and (each.entry in only or not only)}:
        uow.write(InboxCleared(tuple(sorted(entries))))


def outcomes_of(model: ReadModel, entry: int) -> list[o.Outcome]:
    """What came of the message that raised an item."""
    step = model.history.step_of(entry)
    return [record.event for record in model.history.outcomes_of(step)] if step else []


def refusals_of(model: ReadModel, entry: int) -> list[str]:
    """Why it was refused, in the words that its sender got."""
    history = model.history
    return [
        model.page(model.view(each.seat, history.state_after(history.places[entry])), "plain").line(
            f"refusals.{each.reason}", detail=each.detail
        )
        for each in outcomes_of(model, entry)
        if isinstance(each, o.MessageRefused)
    ]


def _alerts(model: ReadModel) -> list[InboxItem]:
    found: list[InboxItem] = []
    for record in model.history.every_standing(o.GmAlerted, o.ActLapsed, o.AlertSettled):
        step = model.history.step_at(record.position)
        entry = step.input or step.position
        match record.event:
            case o.GmAlerted(kind, name):
                found.append(InboxItem(entry, kind, name, _message(model, entry)))
            case o.ActLapsed(reason):
                found.append(InboxItem(entry, "lapsed", reason))
            case o.AlertSettled(kind, name):
                for item in [each for each in found if (each.kind, each.detail) == (kind, name)][-1:]:
                    found.remove(item)
    return found


def _changes(model: ReadModel) -> Iterator[InboxItem]:
    rewritten = forum_edits.by_the_forum(model)
    for record in model.history.every(MessageEdited, TwinNoticed, MessageDeleted):
        match record.event:
            case MessageEdited(first, edited, flagged) if flagged and record.position not in rewritten:
                yield InboxItem(record.position, "edited", str(first), _message(model, first), edited)
            case TwinNoticed(second, first) if model.history.voided.isdisjoint((first, second)):
                yield InboxItem(record.position, "twin", str(first), _message(model, second))
            case MessageDeleted(first):
                yield InboxItem(record.position, "deleted", str(first), _message(model, first))


def _pasted(model: ReadModel) -> Iterator[InboxItem]:
    """What a paste has left in doubt."""
    history = model.history
    # One that has come in several forms is asked about once.
    latest = {(copy.input, ink(copy.message)): (entry, copy) for entry, copy in model.keys.held_copies.items()}
    for entry, copy in latest.values():
        yield InboxItem(entry, f"copy-{copy.doubt}", str(copy.input), _message(model, copy.input), copy.message)
    for entry in model.keys.unclear_quotes:
        if entry not in history.voided and entry not in history.rulings:
            yield InboxItem(entry, "unclear-quote", message=_message(model, entry))


def _out_of_turn(model: ReadModel) -> Iterator[InboxItem]:
    for entry, matter in silences.broken(model).items():
        message = model.history[entry].event.message
        yield InboxItem(entry, matter, message.author, message)


def _off_quota(model: ReadModel) -> Iterator[InboxItem]:
    """Those who fell short on one day make one item."""
    short: dict[int, list[str]] = {}
    for each in quotas.standings(model):
        name = model.state.seats[each.seat].name
        if each.how == "too-many-posts":
            yield InboxItem(each.entry, each.how, name, _message(model, each.entry))
        elif each.how == "too-few-posts":
            short.setdefault(each.entry, []).append(f"{name} ({each.posts})")
    yield from (InboxItem(entry, "too-few-posts", ", ".join(names)) for entry, names in short.items())


def _message(model: ReadModel, entry: int) -> Message | None:
    return message_of(model.history[entry].event)
