"""Puts letters in the outbox."""

from typing import Any

from referee.app.outbox import opening, threads
from referee.app.outbox.drafts import Draft, body_of, promised_by, subject_of
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.dice.draws import fingerprint, keyed
from referee.game import outbox as box
from referee.game.outbox import OPENING, Address, Letter
from referee.log.record import EVERYONE
from referee.reading.message import THREAD
from referee.reports.markup import Ready


def queue(uow: UnitOfWork, to: Address, subject: str, body: str, thread: str | None = None, **more: Any) -> Letter:
    # Counted by reader and keyed by the secret, so that a reference tells nothing of other letters.
    reference = keyed(uow.history.secret, "letter", to, uow.outbox.counts[to])[:10]
    mark = fingerprint(uow.history.secret, uow.history.head) if to == THREAD else ""
    footer = uow.page(uow.view(EVERYONE)).line("footer", reference=reference, fingerprint=Ready(mark))
    step = more.get("step")
    if thread is None:
        thread = threads.of_step(uow.history, step) if to == THREAD else ""
    queued = box.LetterQueued(reference, to, subject, body, footer, thread=thread, **more)
    uow.write(queued, causes=[step] if step else [])
    return uow.outbox.letters[reference]


def post(uow: UnitOfWork, draft: Draft) -> Letter:
    body = body_of(uow, draft, uow.now)
    if draft.earlier:
        heading = uow.page(draft.view)
        copies = (
            f"{heading.line('earlier', subject=each.subject, sent=each.sent)}\n\n{each.body}" for each in draft.earlier
        )
        body = "\n\n".join([body, *copies])
    return queue(
        uow,
        draft.to,
        subject_of(uow, draft),
        body,
        step=draft.step,
        opens=draft.view.phase.number if draft.opened else None,
        promised=promised_by(uow, draft, uow.now),
        copies=bool(draft.earlier),
    )


def keep_opening_post(uow: UnitOfWork, receipt: Receipt) -> None:
    seen, outbox = uow.view(EVERYONE), uow.outbox
    last = outbox.letters.get(outbox.latest.get(OPENING, ""))
    waiting = last is not None and not (last.may_be_read or last.withdrawn or last.edited)
    clock_to_start = seen.phase.length and not (seen.phase.deadline or seen.phase.paused)
    if last and not waiting and (clock_to_start or seen.phase.cut_short):
        return  # it would be out of date again in a moment
    body = opening.text(uow)
    if last and body == last.queued.body:
        return
    if last and not waiting and uow.is_posted_by_hand and opening.lacks_only_links(uow, last):
        return  # a link is not worth an edit by hand, and can wait for the next
    if last and waiting:
        uow.write(box.LetterRevised(last.reference, body))
    else:
        receipt.queued.append(queue(uow, OPENING, uow.page(seen, "plain").line("subjects.opening"), body))
