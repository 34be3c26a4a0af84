"""What becomes of letters when their steps are undone: each is kept, withdrawn or corrected."""

from collections import defaultdict

from referee.app import threads
from referee.app.desk import Desk
from referee.app.drafts import Draft, body_of, reader
from referee.app.posting import queue
from referee.app.receipt import Receipt
from referee.game import outbox as box
from referee.game.acts import GmVoidedInput
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import Address, Letter
from referee.reading.message import THREAD


def letters_since(desk: Desk, step: int) -> dict[str, Letter]:
    letters = desk.outbox.letters.values()
    return {each.reference: each for each in letters if (each.step or 0) >= step and not each.withdrawn}


def not_yet_written(desk: Desk, drafts: list[Draft], undone: dict[str, Letter]) -> list[Draft]:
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


def take_back(desk: Desk, undone: list[Letter], drafts: list[Draft], receipt: Receipt) -> None:
    read: dict[tuple[Address, str], list[Letter]] = defaultdict(list)
    unseen = {letter.reference for letter in receipt.queued}  # from this very commit, so the GM never knew of them
    gone = {letter.reference for letter in undone}
    receipt.queued[:] = [letter for letter in receipt.queued if letter.reference not in gone]
    for letter in undone:
        desk.write(box.LetterWithdrawn(letter.reference))
        if letter.reference in unseen:
            continue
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


def stop_clocks(desk: Desk, undone: list[Letter]) -> bool:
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


def _says_the_same(desk: Desk, draft: Draft, letter: Letter) -> bool:
    if letter.to != draft.to:
        return False
    body = body_of(desk, draft, letter.written)
    same = letter.queued.body.startswith(body) if letter.queued.copies else letter.queued.body == body
    return same and (draft.to != THREAD or letter.thread == threads.of_step(desk.history, draft.step))


def _has_same_reader(desk: Desk, letter: Letter) -> bool:
    if not isinstance(letter.to, int) or not letter.read_by:
        return True
    holder = desk.state.seats[letter.to]
    return letter.read_by in (holder.name, *holder.old_names, *holder.replaced)
