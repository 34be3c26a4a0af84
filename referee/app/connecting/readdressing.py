"""Keeps letters true about where orders go, as a game joins a forum, leaves it or learns its account's name."""

from referee.app.outbox.drafts import readdressed
from referee.app.outbox.queueing import queue
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import OPENING, LetterRevised
from referee.log.record import EVERYONE
from referee.reading.message import THREAD

_MOVED = "orders-moved/"  # the occasion of the post that says so


def follow_mailbox(uow: UnitOfWork) -> None:
    """Waiting letters are put right. If players have been told otherwise, a post tells them of the change."""
    for letter in uow.outbox.unsent():
        body = readdressed(uow, letter.queued.body)
        if letter.step and body != letter.queued.body and not (letter.edited or letter.may_be_read):
            uow.write(LetterRevised(letter.reference, body))
    told = [each for each in uow.outbox.letters.values() if each.may_be_read and each.to != OPENING]
    is_news = any(readdressed(uow, each.body) != each.body for each in told) or _was_announced(uow)
    if is_news and uow.mailboxes[-1].is_known and not uow.state.ending:
        seen, occasion = uow.view(EVERYONE), f"{_MOVED}{len(uow.history.records)}"
        subject, body = uow.page(seen, "plain").line("subjects.orders-moved"), uow.page(seen).line("orders-moved")
        latest = [each for each in uow.outbox.letters.values() if each.queued.occasion.startswith(_MOVED)][-1:]
        if [each.body for each in latest] != [body]:
            queue(uow, THREAD, subject, body, occasion=occasion)


def _was_announced(uow: UnitOfWork) -> bool:
    return any(each.startswith(_MOVED) for each in uow.outbox.occasions)
