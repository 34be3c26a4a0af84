"""Settles a game, and writes the letters that its outcomes call for, all in one commit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from referee.app import threads
from referee.app.desk import Desk
from referee.app.receipt import Receipt
from referee.dice.draws import fingerprint, keyed
from referee.game import outbox as box
from referee.game import outcomes as o
from referee.game.acts import GmRuledOnMessage, GmVoidedInput
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import OPENING, Address, Letter
from referee.game.settle import settle
from referee.game.view import View
from referee.log.record import EVERYONE, GM, TO_GM, Record, Viewer, can_see
from referee.reading.message import THREAD
from referee.reports.markup import Ready


class Draft(NamedTuple):
    """A letter that is yet to be put into words. All that it holds is visible to its reader."""

    to: Address
    step: int
    view: View
    events: list[o.Outcome]  # those addressed to this reader
    seen: list[o.Outcome]  # those too that everyone sees
    opened: datetime | None  # if it opens a phase that has a deadline
    earlier: tuple[Letter, ...]  # for a replacement to catch up on
    bodies: dict[datetime | None, str]  # by the deadline that each names: an undo compares one with many letters


def dispatch(desk: Desk, receipt: Receipt) -> None:
    drafts: list[Draft] = []
    rewinds: list[int] = []
    repeats: set[bytes] = set()
    settled = len(receipt.steps)  # by an earlier dispatch in this commit
    for records in settle(desk.history, desk.recorded):
        if isinstance(records[0].event, o.Rewound):
            rewinds.append(records[0].event.to)
            repeats |= _gists(desk.history.rewound)
        else:
            receipt.steps.append(records)
            receipt.news += [records] if not repeats or _gists(records) - repeats else []
            drafts += drafts_of(desk, records)
    undone = _letters_since(desk, min(rewinds)) if rewinds else {}
    drafts = _not_yet_written(desk, drafts, undone)
    _take_back(desk, list(undone.values()), drafts, receipt)
    if OPENING not in desk.outbox.latest:
        _keep_opening_post(desk, receipt)
    for draft in drafts:
        receipt.queued.append(_post(desk, draft))
    drafts.clear()  # each holds a view, and a long paste may have to be decided again
    if _stop_clocks(desk, list(undone.values())) | _pass_rulings(desk, receipt):
        dispatch(desk, receipt)
    if len(receipt.steps) > settled or rewinds:
        _keep_opening_post(desk, receipt)


def queue(desk: Desk, to: Address, subject: str, body: str, thread: str | None = None, **more: Any) -> Letter:
    # Counted by reader and keyed by the secret, so that a reference tells nothing of other letters.
    reference = keyed(desk.history.secret, "letter", to, desk.outbox.counts[to])[:10]
    mark = fingerprint(desk.history.secret, desk.history.head) if to == THREAD else ""
    footer = desk.page(desk.view(EVERYONE)).line("footer", reference=reference, fingerprint=Ready(mark))
    step = more.get("step")
    if thread is None:
        thread = threads.of_step(desk.history, step) if to == THREAD else ""
    queued = box.LetterQueued(reference, to, subject, body, footer, thread=thread, **more)
    desk.write(queued, causes=[step] if step else [])
    return desk.outbox.letters[reference]


def reader(to: Address) -> Viewer:
    return to if isinstance(to, int) else GM if to == GM else EVERYONE


def _gists(outcomes: Sequence[Record[Any]]) -> set[bytes]:
    """What each step decided, without the positions that differ when it is decided again."""
    steps: list[list[object]] = []
    for record in outcomes:
        if isinstance(record.event, o.InputDecided | o.DeadlinePassed):
            steps.append([])
        steps[-1].append({**msgspec.structs.asdict(record.event), "step": record.topic})
    return {msgspec.json.encode(step) for step in steps}


def _letters_since(desk: Desk, step: int) -> dict[str, Letter]:
    letters = desk.outbox.letters.values()
    return {each.reference: each for each in letters if (each.step or 0) >= step and not each.withdrawn}


def drafts_of(desk: Desk, records: Sequence[Record[Any]]) -> Iterator[Draft]:
    worded = [record for record in records if desk.shelf.tells(record.topic) and record.audience != GM]
    seats = sorted({seat for record in worded if isinstance(record.audience, tuple) for seat in record.audience})
    readers: list[Address] = [to for to in (THREAD, GM) if any(_is_for(to, record) for record in worded)]
    handed_over = [record.event.seat for record in records if isinstance(record.event, o.SeatHandedOver)]
    for to in (*readers, *seats):
        viewer = reader(to)
        view = desk.view(viewer)
        own = [record.event for record in worded if _is_for(to, record)]
        seen = [record.event for record in records if can_see(viewer, record.audience)]
        opens = to == THREAD and view.phase.length and any(isinstance(event, o.PhaseOpened) for event in own)
        earlier = _sent_to(desk, to) if to in handed_over else ()
        yield Draft(to, records[0].position, view, own, seen, desk.state.phase.opened if opens else None, earlier, {})


def _is_for(to: Address, record: Record[Any]) -> bool:
    if isinstance(to, int):
        return isinstance(record.audience, tuple) and to in record.audience
    return record.audience == (EVERYONE if to == THREAD else TO_GM)


def _sent_to(desk: Desk, to: Address) -> tuple[Letter, ...]:
    """The first role card needs no copy, and nor does a letter still in the outbox: it follows the seat (V8)."""
    deal = desk.history.openers[0].position
    sent = (each for each in desk.outbox.letters.values() if each.to == to and each.sent and not each.withdrawn)
    return tuple(each for each in sent if each.step != deal and not each.queued.copies and not each.queued.occasion)


def _promise(desk: Desk, draft: Draft, now: datetime) -> datetime | None:
    phase = draft.view.phase
    return desk.state.settings.deadline(phase.kind, phase.count, max(now, draft.opened)) if draft.opened else None


def body_of(desk: Desk, draft: Draft, now: datetime) -> str:
    if (deadline := _promise(desk, draft, now)) not in draft.bodies:
        page = desk.page(draft.view, topics={event.topic for event in draft.seen}, likely_deadline=deadline)
        draft.bodies[deadline] = page.tell(_with_the_call_last(draft.events))
    return draft.bodies[deadline]


def _with_the_call_last(events: list[o.Outcome]) -> list[o.Outcome]:
    """What is wanted next, and by when, ends a letter, even if more was done after the phase opened."""
    call = next((event for event in reversed(events) if isinstance(event, o.PhaseOpened)), None)
    return sorted(events, key=lambda event: event is call)


def _subject(desk: Desk, draft: Draft) -> str:
    """The first of the wording's subjects that fits any of the events."""
    table = "subjects.public." if draft.to == THREAD else "subjects.private."
    events = {f"{table}{event.topic}": event for event in reversed(draft.seen)}
    key = next((key for key in desk.shelf.words if key in events), "subjects.other")
    return desk.page(draft.view, "plain").line(key, event=events.get(key))


def _post(desk: Desk, draft: Draft) -> Letter:
    body = body_of(desk, draft, desk.now)
    if draft.earlier:
        heading = desk.page(draft.view)
        copies = (
            f"{heading.line('earlier', subject=each.subject, sent=each.sent)}\n\n{each.body}" for each in draft.earlier
        )
        body = "\n\n".join([body, *copies])
    return queue(
        desk,
        draft.to,
        _subject(desk, draft),
        body,
        step=draft.step,
        opens=draft.view.phase.number if draft.opened else None,
        promised=_promise(desk, draft, desk.now),
        copies=bool(draft.earlier),
    )


def _says_the_same(desk: Desk, draft: Draft, letter: Letter) -> bool:
    if letter.to != draft.to:
        return False
    body = body_of(desk, draft, letter.written)
    same = letter.queued.body.startswith(body) if letter.queued.copies else letter.queued.body == body
    return same and (draft.to != THREAD or letter.thread == threads.of_step(desk.history, draft.step))


def _not_yet_written(desk: Desk, drafts: list[Draft], undone: dict[str, Letter]) -> list[Draft]:
    """Keeps each undone letter that a draft would only repeat, and returns the other drafts."""
    fresh: list[Draft] = []
    # A player takes the latest letter as the last word, so none is kept after a new one.
    overtaken: set[Address] = set()
    for draft in drafts:
        same = (each for each in undone.values() if draft.to not in overtaken and _says_the_same(desk, draft, each))
        if kept := next(same, None):
            desk.write(box.LetterKept(undone.pop(kept.reference).reference, draft.step))
        else:
            fresh.append(draft)
            overtaken |= {draft.to} - {THREAD}
    return fresh


def _take_back(desk: Desk, undone: list[Letter], drafts: list[Draft], receipt: Receipt) -> None:
    read: dict[tuple[Address, str], list[Letter]] = defaultdict(list)
    for letter in undone:
        desk.write(box.LetterWithdrawn(letter.reference))
        if not letter.may_be_read:
            receipt.withdrawn.append(letter)
        elif not any(_says_the_same(desk, draft, letter) for draft in drafts):
            receipt.learned.append(letter)
            if _has_same_reader(desk, letter):
                read[letter.to, letter.thread].append(letter)
    for (to, thread), letters in read.items():
        seen = desk.view(reader(to))
        listed = [{"subject": letter.subject, "reference": letter.reference} for letter in letters]
        subject = desk.page(seen, "plain").line("subjects.correction")
        body = desk.page(seen).render("correction", letters=listed)
        receipt.queued.append(queue(desk, to, subject, body, thread=thread))


def _has_same_reader(desk: Desk, letter: Letter) -> bool:
    if not isinstance(letter.to, int) or not letter.read_by:
        return True
    holder = desk.state.seats[letter.to]
    return letter.read_by in (holder.name, *holder.old_names, *holder.replaced)


def _stop_clocks(desk: Desk, undone: list[Letter]) -> bool:
    """A post that was taken back starts no clock (V12), unless its phase has since run its course."""
    phases = {each.queued.opens for each in undone if (each.queued.opens or 0) >= desk.state.phase.number}
    if not phases:
        return False
    announced = desk.history.every(PhaseAnnounced)
    stale = [each for each in announced if each.event.phase in phases and each.position not in desk.history.voided]
    for record in stale:
        desk.write(
            GmVoidedInput(record.position, by="referee", why="its post was taken back"), causes=[record.position]
        )
    return bool(stale)


def _pass_rulings(desk: Desk, receipt: Receipt) -> bool:
    """The rules cannot rewind the game, so a correction that the GM has posted becomes a ruling here.

    That decides the GM's post again too, and it must not order the ruling a second time.
    """
    orders = [
        ((record.event.input, step[0].event.input), record.event)
        for step in receipt.steps
        for record in step
        if isinstance(record.event, o.RulingOrdered)
    ]
    passed = {record.causes for record in desk.history.every(GmRuledOnMessage)} if orders else set()
    due = {causes: order for causes, order in orders if causes not in passed}
    for causes, order in due.items():
        desk.write(GmRuledOnMessage(order.input, order.text, by=order.by), causes=causes)
    return bool(due)


def _keep_opening_post(desk: Desk, receipt: Receipt) -> None:
    seen, outbox = desk.view(EVERYONE), desk.outbox
    last = outbox.letters.get(outbox.latest.get(OPENING, ""))
    waiting = last is not None and not (last.may_be_read or last.withdrawn or last.edited)
    clock_to_start = seen.phase.length and not (seen.phase.deadline or seen.phase.paused)
    if last and not waiting and (clock_to_start or seen.phase.cut_short):
        return  # it would be out of date again in a moment
    body = desk.page(seen).render("opening")
    if last and body == last.queued.body:
        return
    if last and waiting:
        desk.write(box.LetterRevised(last.reference, body))
    else:
        receipt.queued.append(queue(desk, OPENING, desk.page(seen, "plain").line("subjects.opening"), body))
