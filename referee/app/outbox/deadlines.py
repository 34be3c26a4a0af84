"""Keeps true the deadline that a waiting report names. Its phase is timed from when it goes out (V12)."""

from datetime import datetime, timedelta

from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Letter, LetterRedated
from referee.log.record import EVERYONE

_DRIFT = timedelta(minutes=5)  # a report says "about", and each change is one more line in the log


def outdated(model: ReadModel, drift: timedelta = _DRIFT) -> dict[str, datetime]:
    """By reference, each waiting letter whose deadline has gone stale, with the one that it should name now."""
    phase = model.state.phase
    due = model.state.settings.deadline(phase.kind, phase.count, max(model.now, phase.opened))
    if due is None or phase.ruled:
        return {}
    return {
        letter.reference: due
        for letter in model.outbox.unsent()
        if letter.queued.opens == phase.number and letter.promised and abs(due - letter.promised) >= drift
        if _can_be_redated(model, letter)
    }


def bring_up_to_date(uow: UnitOfWork) -> None:
    for reference, due in outdated(uow).items():
        redate(uow, uow.outbox.letters[reference], due)


def redate_to_send(uow: UnitOfWork, letter: Letter) -> None:
    """It goes out this moment, perhaps after a wait for a flood limit, so it can be right to the minute."""
    redate(uow, letter, outdated(uow, timedelta(minutes=1)).get(letter.reference))


def redate(uow: UnitOfWork, letter: Letter, deadline: datetime | None) -> None:
    if deadline and letter.promised and deadline != letter.promised and _can_be_redated(uow, letter):
        uow.write(LetterRedated(letter.reference, deadline, in_words(uow, letter.promised), in_words(uow, deadline)))


def named_when_sent(model: ReadModel, letter: Letter) -> datetime | None:
    """The deadline that it had at the time for which it is being marked as sent. That may be given to the minute."""
    changes = [each for each in model.history.every(LetterRedated) if each.event.reference == letter.reference]
    earlier = [each.event.promised for each in changes if each.at.replace(second=0, microsecond=0) <= model.now]
    if len(earlier) == len(changes):
        return letter.promised
    return earlier[-1] if earlier else letter.queued.promised


def in_words(model: ReadModel, deadline: datetime) -> str:
    page = model.page(model.view(EVERYONE))
    return page.finish(page.when(deadline))


def _can_be_redated(model: ReadModel, letter: Letter) -> bool:
    """The GM may have edited the deadline out."""
    return not letter.may_be_read and letter.promised is not None and in_words(model, letter.promised) in letter.body
