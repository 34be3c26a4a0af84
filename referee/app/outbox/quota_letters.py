"""Tells players that they have posted too little or too much, or have made their last post of the day."""

from referee.app import quotas
from referee.app.outbox.queueing import queue
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game.acts import GmReopenedPhase
from referee.game.outbox import LetterWithdrawn

_OCCASION = "quota/"


def keep_current(uow: UnitOfWork, receipt: Receipt) -> None:
    """Each is written once. One that an undo or a later paste has made untrue is withdrawn, if it is still waiting."""
    due = {_occasion(uow, each): each for each in quotas.standings(uow)}
    for letter in uow.outbox.unsent():
        occasion = letter.queued.occasion
        if occasion.startswith(_OCCASION) and occasion not in due and not letter.may_be_read:
            uow.write(LetterWithdrawn(letter.reference))
            receipt.queued[:] = [each for each in receipt.queued if each.reference != letter.reference]
    for occasion, standing in due.items():
        if occasion not in uow.outbox.occasions:
            seen, values = uow.view(standing.seat), {"quota": standing.quota, "posts": standing.posts}
            subject = uow.page(seen, "plain").line(f"subjects.{standing.how}", **values)
            body = uow.page(seen).line(f"quotas.{standing.how}", **values)
            receipt.queued.append(queue(uow, standing.seat, subject, body, occasion=occasion))


def _occasion(uow: UnitOfWork, standing: quotas.Standing) -> str:
    """An undo moves the outcome that ended a day, so a shortfall goes by its time, and by how often it was reopened."""
    start, until = f"{_OCCASION}{standing.how}/{standing.seat}", standing.quota.until
    if standing.how != "too-few-posts":
        return f"{start}/{standing.entry}"
    reopenings = sum(uow.history[each.event.step].at == until for each in uow.history.every(GmReopenedPhase))
    return f"{start}/{until}/{reopenings}"
