"""Working through the outbox."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from referee.app import threads
from referee.app.desk import Desk
from referee.app.drafts import reader
from referee.app.posting import queue
from referee.app.receipt import Receipt
from referee.errors import RefereeError
from referee.game import outbox as box
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import Address, Letter, Standing
from referee.game.outcomes import DeadlinePassed
from referee.log.record import GM
from referee.reading.message import THREAD


def find(desk: Desk, key: int | str) -> Letter:
    """A letter by its number or its reference."""
    if isinstance(key, str) and key in desk.outbox.letters:
        return desk.outbox.letters[key]
    for letter in desk.outbox.letters.values():
        if str(key) == str(letter.number):
            return letter
    raise RefereeError(f"There is no letter {key}. `referee outbox` lists them.")


def write(desk: Desk, to: Address, text: str, thread: str | None = None) -> Letter:
    """The GM's own words go out as they are, markup and all."""
    subject = desk.page(desk.view(reader(to)), "plain").line("subjects.from-the-gm")
    return queue(desk, to, subject, _not_empty(text), threads.named(desk, thread) if thread and to == THREAD else None)


def edit(desk: Desk, key: int | str, text: str, by: str) -> None:
    letter = _waiting(desk, key)
    # The footer is easily copied along with the text, and must stand once.
    desk.write(box.LetterEdited(letter.reference, _not_empty(text.strip().removesuffix(letter.queued.footer)), by))


def drop(desk: Desk, key: int | str) -> None:
    letter = _waiting(desk, key)
    if letter.queued.opens is not None:
        raise RefereeError(f"Letter {letter.number} opens a phase, and starts its clock. Edit it instead.")
    desk.write(box.LetterWithdrawn(letter.reference))


def mark_sent(desk: Desk, keys: Sequence[int | str]) -> None:
    """The post that opens a phase starts its clock (V12)."""
    for key in keys:
        letter = find(desk, key)
        if letter.sent:
            continue
        if letter.withdrawn and not letter.lease:
            raise RefereeError(
                f"Letter {letter.number} was withdrawn, and should not go out. If it has, tell its readers."
            )
        sent = desk.write(box.LetterSent(letter.reference, desk.address(letter.to)))
        phase = desk.state.phase
        if letter.queued.opens == phase.number and not letter.withdrawn:
            when = max(desk.now, phase.opened)
            desk.write(
                PhaseAnnounced(phase.number, when, letter.queued.promised),
                desk.within_phase(when),
                causes=[sent],
            )


def unapproved(desk: Desk) -> list[Letter]:
    """Reports that wait for the GM's word, if the game asks for that."""
    return [letter for letter in reports(desk) if desk.dealings.service.approve and not letter.approved]


def reports(desk: Desk) -> list[Letter]:
    """The unsent posts that tell how a phase ended."""
    public = (letter for letter in desk.outbox.unsent() if letter.to == THREAD)
    return [each for each in public if each.step and isinstance(desk.history[each.step].event, DeadlinePassed)]


def approve(desk: Desk, by: str) -> None:
    if not (waiting := unapproved(desk)):
        raise RefereeError("No report is waiting for approval.")
    for letter in waiting:
        desk.write(box.LetterApproved(letter.reference, by))


def claim(desk: Desk, receipt: Receipt, sender: str, lease: timedelta, skip: Collection[Address]) -> None:
    """The oldest letter that is safe to send: each reader's go in order, and one in doubt holds up the rest."""
    held_up = set(skip)
    held_back, unreported = unapproved(desk), bool(reports(desk))
    for letter in desk.outbox.unsent():
        # A chat's members are set as its letter goes, and would tell who has died.
        too_soon = any(_gives_away(letter, report) for report in held_back) or (unreported and box.is_chat(letter.to))
        if not too_soon and letter.to not in held_up and letter.standing(desk.now) == Standing.WAITING:
            desk.write(box.LetterClaimed(letter.reference, sender, desk.now + lease))
            receipt.claimed = desk.outbox.letters[letter.reference]
            return
        held_up.add(letter.to)


def renew(desk: Desk, receipt: Receipt, claimed: Letter, sender: str, lease: timedelta) -> None:
    if claimed.lease and find(desk, claimed.reference).lease == claimed.lease:
        desk.write(box.LetterClaimed(claimed.reference, sender, desk.now + lease))
        receipt.claimed = find(desk, claimed.reference)


def release(desk: Desk, key: int | str, lease: datetime | None) -> None:
    letter = find(desk, key)
    if lease is None and letter.standing(desk.now) != Standing.IN_DOUBT:
        raise RefereeError(f"Letter {letter.number} is not in doubt: it is {letter.standing(desk.now)}.")
    if lease in (None, letter.lease):
        desk.write(box.LetterReleased(letter.reference))


def _gives_away(letter: Letter, report: Letter) -> bool:
    """An undo may keep a notice and rewrite its report, so a notice can be the older of the two."""
    later = letter.number >= report.number or (letter.step or 0) >= (report.step or 0)
    return letter.to != GM and (later or letter.to == box.OPENING)


def _waiting(desk: Desk, key: int | str) -> Letter:
    letter = find(desk, key)
    if (standing := letter.standing(desk.now)) != Standing.WAITING:
        raise RefereeError(f"Letter {letter.number} is {standing.replace('-', ' ')}, so it cannot be changed.")
    if letter.parts_sent:
        raise RefereeError(f"Part of letter {letter.number} has gone out, so it cannot be changed.")
    return letter


def _not_empty(text: str) -> str:
    if not text.strip():
        raise RefereeError("The text is empty.")
    return text.strip()
