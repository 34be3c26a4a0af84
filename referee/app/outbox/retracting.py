"""What becomes of letters when their steps are undone: each is kept, withdrawn or corrected."""

from collections import defaultdict
from typing import Any

from referee.app.outbox import corrections, threads
from referee.app.outbox.drafts import Draft, body_of, says_the_same
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game import outbox as box
from referee.game.acts import GmVoidedInput
from referee.game.holders import changes_ahead
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import Address, Letter
from referee.game.outcomes import ActLapsed
from referee.game.state import State, seat_now
from referee.log.record import GM
from referee.reading.message import THREAD


def undone_letters(model: ReadModel) -> dict[str, Letter]:
    """Those whose step no longer stands. A change of holder that only waits its turn keeps its letters meanwhile."""
    history = model.history
    ahead = {change.input for change in changes_ahead(history) if not isinstance(change.event, ActLapsed)}
    return {
        each.reference: each
        for each in model.outbox.letters.values()
        if each.step and not (each.withdrawn or history.stands(each.step))
        if getattr(history[each.step].event, "input", None) not in ahead
    }


def follow_seats(uow: UnitOfWork, before: State[Any], receipt: Receipt) -> None:
    """A late joiner's letters and links are theirs, and must not pass to whoever has their number after an undo."""
    late = range(len(before.signups), len(before.seats))
    if not (moves := {seat: to for seat in late if (to := seat_now(seat, before, uow.state)) != seat}):
        return
    gone = {seat: f"{box.FORMER_PREFIX}{before.seats[seat].name}" for seat, to in moves.items() if to is None}
    uow.write(box.SeatsMoved({seat: gone[seat] if to is None else to for seat, to in moves.items()}))
    receipt.reseated.append(moves)
    for letter in uow.outbox.unsent():
        if letter.to in gone.values() and not letter.step:  # the others are taken back with their steps
            uow.write(box.LetterWithdrawn(letter.reference))
            receipt.withdrawn.append(letter)


def not_yet_written(uow: UnitOfWork, drafts: list[Draft], undone: dict[str, Letter]) -> list[Draft]:
    """Keeps each undone letter that a draft would only repeat, and returns the other drafts."""
    fresh: list[Draft] = []
    # A player takes the latest letter as the last word, so none is kept after a new one.
    # A GM's are kept all the same, or they might act twice on one.
    overtaken: set[Address] = set()
    for draft in drafts:
        same = (each for each in undone.values() if draft.to not in overtaken and _says_the_same(uow, draft, each))
        if kept := next(same, None):
            uow.write(box.LetterKept(undone.pop(kept.reference).reference, draft.step))
        else:
            fresh.append(draft)
            overtaken |= {draft.to} - {THREAD, GM}
    return fresh


def take_back(uow: UnitOfWork, undone: list[Letter], drafts: list[Draft], receipt: Receipt) -> None:
    read: dict[tuple[Address, str], list[Letter]] = defaultdict(list)
    unseen = {letter.reference for letter in receipt.queued}  # from this very commit, so the GM never knew of them
    gone = {letter.reference for letter in undone}
    receipt.queued[:] = [letter for letter in receipt.queued if letter.reference not in gone]
    for letter in undone:
        uow.write(box.LetterWithdrawn(letter.reference))
        if letter.reference in unseen:
            continue
        if not letter.may_be_read:
            receipt.withdrawn.append(letter)
        elif not any(_says_the_same(uow, draft, letter) for draft in drafts):
            receipt.learned.append(letter)
            if _has_same_reader(uow, letter):
                read[letter.to, letter.thread].append(letter)
    for (to, thread), letters in read.items():
        instead = [body_of(uow, draft, uow.now) for draft in drafts if draft.to == to]
        receipt.queued.append(corrections.write(uow, to, thread, letters, instead))


def stop_clocks(uow: UnitOfWork, undone: list[Letter]) -> bool:
    """A post that was taken back starts no clock (V12), unless its phase has since run its course."""
    phases = {each.queued.opens for each in undone if (each.queued.opens or 0) >= uow.state.phase.number}
    if not phases:
        return False
    announced = uow.history.every(PhaseAnnounced)
    stale = [each for each in announced if each.event.phase in phases and each.position not in uow.history.voided]
    for record in stale:
        uow.write(GmVoidedInput(record.position, by="referee", why="its post was taken back"), causes=[record.position])
    return bool(stale)


def _says_the_same(model: ReadModel, draft: Draft, letter: Letter) -> bool:
    if letter.to != draft.to:
        return False
    same = says_the_same(model, draft, letter, any_gms=letter.may_be_read)
    return same and (draft.to != THREAD or letter.thread == threads.of_step(model.history, draft.step))


def _has_same_reader(model: ReadModel, letter: Letter) -> bool:
    if not isinstance(letter.to, int):
        return not letter.to.startswith(box.FORMER_PREFIX)
    if letter.to >= len(model.state.seats) or not letter.read_by:
        return letter.to < len(model.state.seats)
    holder = model.state.seats[letter.to]
    return letter.read_by in (holder.name, *holder.old_names, *holder.replaced)
