"""A player's link that turns up where someone else can read it is ended, and both they and the GM are told."""

from collections.abc import Iterable

from referee.app.access.grants import Access, holds
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Letter
from referee.game.service_events import MatterRaised
from referee.log.tokens import Grant, tokens_in
from referee.reading.message import INBOX, Message

NEW_LINK = "link/"  # the occasion of a letter that carries one


def exposed(model: ReadModel, access: Access, messages: Iterable[Message]) -> dict[Grant, Message]:
    """The working links that these messages show to someone other than their holder and the GM."""
    return {
        grant: message
        for message in messages
        for token in tokens_in(message.text)
        for grant in access.opened_by(token)
        if grant.role == "player" and holds(model, grant) and not _is_private(model, message, grant.seat)
    }


def tell(uow: UnitOfWork, receipt: Receipt, seat: int, message: Message) -> None:
    letter = send_new(uow, receipt, seat, "link-ended")
    seen = uow.page(uow.view(seat), "plain").line("link-seen", seat=seat, message=message)
    uow.write(MatterRaised(letter.queued.occasion, "link-exposed", seen, False))


def send_new(uow: UnitOfWork, receipt: Receipt, seat: int, wording: str) -> Letter:
    """A letter that says why the old link has ended. The new one is added as it is shown or sent."""
    subject, body = uow.page(uow.view(seat), "plain").line("subjects.link"), uow.page(uow.view(seat)).line(wording)
    receipt.queued.append(queue(uow, seat, subject, body, occasion=f"{NEW_LINK}{seat}/{uow.outbox.counts[seat]}"))
    return receipt.queued[-1]


def _is_private(model: ReadModel, message: Message, seat: int) -> bool:
    """A PM from no player may be the card itself, sent from whichever account the GM uses."""
    return message.channel == INBOX and model.state.seat_of(message.author) in (seat, None)
