"""Working through the outbox."""

from collections.abc import Sequence
from datetime import timedelta

from referee.app.desk import Desk
from referee.app.post_office import queue, reader
from referee.app.receipt import Receipt
from referee.errors import RefereeError
from referee.game import outbox as box
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import Address, Letter, Standing


def find(desk: Desk, key: int | str) -> Letter:
    """A letter by its number or its reference."""
    for letter in desk.outbox.letters.values():
        if str(key) in (str(letter.number), letter.reference):
            return letter
    raise RefereeError(f"There is no letter {key}. `referee outbox` lists them.")


def write(desk: Desk, to: Address, text: str) -> Letter:
    """The GM's own words go out as they are, markup and all."""
    subject = desk.page(desk.view(reader(to)), "plain").line("subjects.from-the-gm")
    return queue(desk, to, subject, _not_empty(text))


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
        sent = desk.write(box.LetterSent(letter.reference))
        phase = desk.state.phase
        if letter.queued.opens == phase.number and not letter.withdrawn:
            when = max(desk.now, phase.opened)
            desk.write(
                PhaseAnnounced(phase.number, when, letter.queued.promised),
                desk.within_phase(when),
                causes=[sent],
            )


def claim(desk: Desk, receipt: Receipt, sender: str, lease: timedelta) -> None:
    """The oldest letter that is safe to send: each reader's go in order, and one in doubt holds up the rest."""
    held_up: set[Address] = set()
    for letter in desk.outbox.unsent():
        if letter.to not in held_up and letter.standing(desk.now) == Standing.WAITING:
            desk.write(box.LetterClaimed(letter.reference, sender, desk.now + lease))
            receipt.claimed = desk.outbox.letters[letter.reference]
            return
        held_up.add(letter.to)


def release(desk: Desk, key: int | str) -> None:
    letter = find(desk, key)
    if not letter.lease:
        raise RefereeError(f"No one has claimed letter {letter.number}.")
    desk.write(box.LetterReleased(letter.reference))


def _waiting(desk: Desk, key: int | str) -> Letter:
    letter = find(desk, key)
    if (standing := letter.standing(desk.now)) != Standing.WAITING:
        raise RefereeError(f"Letter {letter.number} is {standing.replace('-', ' ')}, so it cannot be changed.")
    return letter


def _not_empty(text: str) -> str:
    if not text.strip():
        raise RefereeError("The text is empty.")
    return text.strip()
