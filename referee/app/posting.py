"""Puts letters in the outbox."""

from typing import Any

from referee.app import threads
from referee.app.desk import Desk
from referee.app.drafts import Draft, body_of, promised_by, subject_of
from referee.app.receipt import Receipt
from referee.dice.draws import fingerprint, keyed
from referee.game import outbox as box
from referee.game.outbox import OPENING, Address, Letter
from referee.log.record import EVERYONE
from referee.reading.message import THREAD
from referee.reports.markup import Ready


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


def post(desk: Desk, draft: Draft) -> Letter:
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
        subject_of(desk, draft),
        body,
        step=draft.step,
        opens=draft.view.phase.number if draft.opened else None,
        promised=promised_by(desk, draft, desk.now),
        copies=bool(draft.earlier),
    )


def keep_opening_post(desk: Desk, receipt: Receipt) -> None:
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
