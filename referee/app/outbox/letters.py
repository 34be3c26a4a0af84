"""Working through the outbox."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from referee.app import published
from referee.app.outbox import deadlines, rewording, threads
from referee.app.outbox.drafts import reader
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import outbox as box
from referee.game.inputs import PhaseAnnounced
from referee.game.outbox import Address, Letter, Standing
from referee.game.outcomes import DeadlinePassed
from referee.log.record import GM
from referee.reading.markup import read_spans
from referee.reading.message import THREAD, Message
from referee.reading.spans import QUOTED, text_of


def find(model: ReadModel, key: int | str) -> Letter:
    """A letter by its number or its reference."""
    if isinstance(key, str) and key in model.outbox.letters:
        return model.outbox.letters[key]
    for letter in model.outbox.letters.values():
        if str(key) == str(letter.number):
            return letter
    raise RefereeError(f"There is no letter {key}. `referee outbox` lists them.")


def write(uow: UnitOfWork, to: Address, text: str, thread: str | None = None) -> Letter:
    """The GM's own words go out as they are, markup and all."""
    subject = uow.page(uow.view(reader(to)), "plain").line("subjects.from-the-gm")
    return queue(uow, to, subject, _not_empty(text), threads.named(uow, thread) if thread and to == THREAD else None)


def edit(uow: UnitOfWork, key: int | str, text: str, by: str, named: datetime | None = None) -> None:
    """`named` is the deadline in the version that the GM edited, which may have been open for a while."""
    letter = _waiting(uow, key)
    deadlines.redate(uow, letter, named)
    # The footer is easily copied along with the text, and must stand once.
    uow.write(box.LetterEdited(letter.reference, _not_empty(text.strip().removesuffix(letter.queued.footer)), by))


def drop(uow: UnitOfWork, key: int | str, *, told: bool) -> None:
    """Until the GM says that players have been `told` its news in another way, their pages stop short of it."""
    if told and (letter := find(uow, key)).reference in uow.outbox.untold:
        uow.write(box.NewsTold(letter.reference))
        return
    letter = _waiting(uow, key)
    if letter.queued.opens is not None:
        raise RefereeError(f"Letter {letter.number} opens a phase, and starts its clock. Edit it instead.")
    uow.write(box.LetterWithdrawn(letter.reference, untold=published.has_news(uow, letter) and not told))


def mark_sent(uow: UnitOfWork, keys: Sequence[int | str], named: datetime | None = None) -> None:
    """The post that opens a phase starts its clock (V12). `named` is the deadline that it was posted with, if known."""
    for key in keys:
        letter = find(uow, key)
        if letter.sent:
            continue
        if letter.withdrawn and not letter.lease:
            raise RefereeError(
                f"Letter {letter.number} was withdrawn, and should not go out. If it has, tell its readers."
            )
        if letter.promised:
            deadlines.redate(uow, letter, named or deadlines.named_when_sent(uow, letter))
        sent = uow.write(box.LetterSent(letter.reference, uow.address(letter.to)))
        for earlier in published.dropped_news(uow):
            if earlier.number < letter.number and published.has_news(uow, letter):
                uow.write(box.NewsTold(earlier.reference))  # a later report shows how things stand
        phase = uow.state.phase
        if letter.queued.opens == phase.number and not letter.withdrawn:
            when = max(uow.now, phase.opened)
            promised = find(uow, key).promised
            uow.write(PhaseAnnounced(phase.number, when, promised), uow.within_phase(when), causes=[sent])


def unapproved(model: ReadModel) -> list[Letter]:
    """Reports that wait for the GM's word, if the game asks for that."""
    return [
        letter
        for letter in reports(model)
        if model.service.approve and not (letter.approved or model.is_posted_by_hand)
    ]


def reports(model: ReadModel) -> list[Letter]:
    """The unsent posts that tell how a phase ended."""
    public = (letter for letter in model.outbox.unsent() if letter.to == THREAD)
    return [each for each in public if each.step and isinstance(model.history[each.step].event, DeadlinePassed)]


def awaited(model: ReadModel) -> list[Letter]:
    """The unsent posts that play cannot go on without."""
    return [each for each in model.outbox.unsent() if each.queued.opens is not None or published.has_news(model, each)]


def carried_by(model: ReadModel, post: Message) -> list[Letter]:
    """The public letters whose references stand in a post. No player can know one before it has gone out."""
    if post.deleted or "ref" not in post.text or model.state.seat_of(post.author) is not None:
        return []
    words = re.findall(r"\w+", text_of(read_spans(post.text, post.markup), QUOTED))
    found = (model.outbox.letters.get(word) for word in dict.fromkeys(words))
    return [letter for letter in found if letter and letter.to in box.PUBLIC]


def approve(uow: UnitOfWork, by: str) -> None:
    if not (waiting := unapproved(uow)):
        raise RefereeError("No report is waiting for approval.")
    for letter in waiting:
        uow.write(box.LetterApproved(letter.reference, by))


def claim(uow: UnitOfWork, receipt: Receipt, sender: str, lease: timedelta, skip: Collection[Address]) -> None:
    """The oldest letter that is safe to send: each reader's go in order, and one in doubt holds up the rest."""
    held_up = set(skip)
    held_back, dropped = unapproved(uow), published.dropped_news(uow)
    unreported = bool(reports(uow) or dropped)
    for letter in uow.outbox.unsent():
        if not is_gms_own(letter) and any(_gives_away(letter, each) for each in dropped):
            continue  # it waits without holding up the GM's own telling of the news
        # A chat's members are set as its letter goes, and would tell who has died.
        too_soon = any(_gives_away(letter, report) for report in held_back) or (unreported and box.is_chat(letter.to))
        too_soon = too_soon or _waits_for_cards(uow, letter)
        if not too_soon and letter.to not in held_up and letter.standing(uow.now) == Standing.WAITING:
            rewording.revise(uow, letter)
            if letter.promised:
                deadlines.redate_to_send(uow, find(uow, letter.reference))
            uow.write(box.LetterClaimed(letter.reference, sender, uow.now + lease))
            receipt.claimed = uow.outbox.letters[letter.reference]
            return
        held_up.add(letter.to)


def renew(uow: UnitOfWork, receipt: Receipt, claimed: Letter, sender: str, lease: timedelta) -> None:
    if claimed.lease and find(uow, claimed.reference).lease == claimed.lease:
        uow.write(box.LetterClaimed(claimed.reference, sender, uow.now + lease))
        receipt.claimed = find(uow, claimed.reference)


def release(uow: UnitOfWork, key: int | str, lease: datetime | None) -> None:
    letter = find(uow, key)
    if lease is None and letter.standing(uow.now) != Standing.IN_DOUBT:
        raise RefereeError(f"Letter {letter.number} is not in doubt: it is {letter.standing(uow.now)}.")
    if lease in (None, letter.lease):
        uow.write(box.LetterReleased(letter.reference))


def _waits_for_cards(model: ReadModel, letter: Letter) -> bool:
    """The post that starts the game speaks of everyone's card. It waits for all but those that have failed."""
    if not (letter.to == THREAD and model.state.seats and letter.step == model.history.openers[0].position):
        return False
    return not all(map(model.forum_state.has_trouble, rewording.unsent_cards(model)))


def is_gms_own(letter: Letter) -> bool:
    return not (letter.step or letter.queued.occasion or letter.to == box.OPENING)


def _gives_away(letter: Letter, report: Letter) -> bool:
    """An undo may keep a notice and rewrite its report, so a notice can be the older of the two."""
    later = letter.number >= report.number or (letter.step or 0) >= (report.step or 0)
    return letter.to != GM and (later or letter.to == box.OPENING)


def _waiting(model: ReadModel, key: int | str) -> Letter:
    letter = find(model, key)
    if (standing := letter.standing(model.now)) != Standing.WAITING:
        raise RefereeError(f"Letter {letter.number} is {standing.replace('-', ' ')}, so it cannot be changed.")
    if letter.parts_sent:
        raise RefereeError(f"Part of letter {letter.number} has gone out, so it cannot be changed.")
    return letter


def _not_empty(text: str) -> str:
    if not text.strip():
        raise RefereeError("The text is empty.")
    return text.strip()
