"""What each reader is to be told of a step, and in what words."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.game import outcomes as o
from referee.game.acts import GmNamedGms
from referee.game.outbox import Address, Letter
from referee.game.view import View
from referee.log.record import EVERYONE, GM, TO_GM, Record, Viewer, can_see
from referee.reading.message import THREAD
from referee.reports.markup import escaped_as


class Draft(NamedTuple):
    """A letter that is yet to be put into words. All that it holds is visible to its reader."""

    to: Address
    step: int
    view: View
    events: list[o.Outcome]  # those addressed to this reader
    seen: list[o.Outcome]  # those too that everyone sees
    opened: datetime | None  # if it opens a phase that has a deadline
    earlier: tuple[Letter, ...]  # for a replacement to catch up on
    bodies: dict[object, str]  # by the deadline and the GMs that each names: an undo compares one with many letters


def reader(to: Address) -> Viewer:
    return to if isinstance(to, int) else GM if to == GM else EVERYONE


def drafts_of(model: ReadModel, records: Sequence[Record[Any]]) -> Iterator[Draft]:
    worded = [record for record in records if model.templates.tells(record.topic) and record.audience != GM]
    if not worded:
        return
    seats = sorted({seat for record in worded if isinstance(record.audience, tuple) for seat in record.audience})
    readers: list[Address] = [to for to in (THREAD, GM) if any(_is_for(to, record) for record in worded)]
    handed_over = [record.event.seat for record in records if isinstance(record.event, o.SeatHandedOver)]
    copied = [record.event.seat for record in records if isinstance(record.event, o.CopiedToGm)]
    state = model.history.state
    for to in (*readers, *seats):
        viewer = reader(to)
        view = replace(model.view(viewer, state), gms=model.state.settings.gms)  # orders go to whoever is GM today
        addresses: list[Address] = [to, *copied] if to == GM else [to]
        own = [record.event for record in worded if any(_is_for(each, record) for each in addresses)]
        seen = [record.event for record in records if can_see(viewer, record.audience)]
        opens = to == THREAD and view.phase.length and any(isinstance(event, o.PhaseOpened) for event in own)
        earlier = _sent_to(model, to) if to in handed_over else ()
        yield Draft(to, records[0].position, view, own, seen, state.phase.opened if opens else None, earlier, {})


def body_of(model: ReadModel, draft: Draft, now: datetime, gms: tuple[str, ...] | None = None) -> str:
    view = draft.view if gms is None else replace(draft.view, gms=gms)
    deadline = promised_by(model, draft, now)
    if (key := (deadline, view.gms)) not in draft.bodies:
        page = model.page(view, topics={event.topic for event in draft.seen}, likely_deadline=deadline)
        draft.bodies[key] = page.tell(_with_the_call_last(draft.events))
    return draft.bodies[key]


def says_the_same(model: ReadModel, draft: Draft, letter: Letter, *, copies: bool = True, any_gms: bool = True) -> bool:
    """With `copies`, it may go on with copies of other letters. With `any_gms`, it may name the GMs of its day."""
    written, named = readdressed(model, escaped_as(letter.first_body)), _every_gms(model) if any_gms else ()
    bodies = (body_of(model, draft, letter.written, gms) for gms in chain([None], named))
    return any(written.startswith(body) if copies and letter.queued.copies else written == body for body in bodies)


def _every_gms(model: ReadModel) -> Iterator[tuple[str, ...]]:
    yield model.history[1].event.settings.gms
    yield from (each.event.names for each in model.history.every(GmNamedGms))


def readdressed(model: ReadModel, body: str) -> str:
    """The same letter, with its words on where orders go as they would be written today."""
    *earlier, _ = model.mailboxes
    if not earlier:
        return body
    seen = model.view(EVERYONE)
    for key in (key for key in model.templates.words if key.startswith("orders-go.")):
        for mailbox in earlier:
            body = body.replace(model.page(replace(seen, mailbox=mailbox)).line(key), model.page(seen).line(key))
    return body


def subject_of(model: ReadModel, draft: Draft) -> str:
    """The first of the wording's subjects that fits any of the events."""
    table = "subjects.public." if draft.to == THREAD else "subjects.private."
    events = {f"{table}{event.topic}": event for event in reversed(draft.seen)}
    key = next((key for key in model.templates.words if key in events), "subjects.other")
    return model.page(draft.view, "plain").line(key, event=events.get(key))


def promised_by(model: ReadModel, draft: Draft, now: datetime) -> datetime | None:
    phase = draft.view.phase
    return model.state.settings.deadline(phase.kind, phase.count, max(now, draft.opened)) if draft.opened else None


def _is_for(to: Address, record: Record[Any]) -> bool:
    if isinstance(to, int):
        return isinstance(record.audience, tuple) and to in record.audience
    return record.audience == (EVERYONE if to == THREAD else TO_GM)


def _sent_to(model: ReadModel, to: Address) -> tuple[Letter, ...]:
    """The first role card needs no copy, and nor does a letter still in the outbox: it follows the seat (V8)."""
    deal = model.history.openers[0].position
    sent = (each for each in model.outbox.letters.values() if each.to == to and each.sent and not each.withdrawn)
    return tuple(each for each in sent if each.step != deal and not each.queued.copies and not each.queued.occasion)


def _with_the_call_last(events: list[o.Outcome]) -> list[o.Outcome]:
    """What is wanted next, and by when, ends a letter, even if more was done after the phase opened."""
    call = next((event for event in reversed(events) if isinstance(event, o.PhaseOpened)), None)
    return sorted(events, key=lambda event: event is call)
