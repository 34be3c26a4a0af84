"""A player's link that turns up where someone else can read it is ended, and both they and the GM are told."""

from collections.abc import Iterable

from referee.app.access import Access, holds
from referee.app.desk import Desk
from referee.app.posting import queue
from referee.app.receipt import Receipt
from referee.game.dealings import MatterRaised
from referee.log.tokens import Grant, tokens_in
from referee.reading.message import INBOX, Message

NEW_LINK = "link/"  # the occasion of a letter that carries one


def exposed(desk: Desk, access: Access, messages: Iterable[Message]) -> dict[Grant, Message]:
    """The working links that these messages show to someone other than their holder and the GM."""
    return {
        grant: message
        for message in messages
        for token in tokens_in(message.text)
        for grant in access.opened_by(token)
        if grant.role == "player" and holds(desk, grant) and not _is_private(desk, message, grant.seat)
    }


def tell(desk: Desk, receipt: Receipt, seat: int, message: Message) -> None:
    occasion = f"{NEW_LINK}{seat}/{desk.outbox.counts[seat]}"
    plain, page = desk.page(desk.view(seat), "plain"), desk.page(desk.view(seat))
    desk.write(MatterRaised(occasion, "link-exposed", plain.line("link-seen", seat=seat, message=message), False))
    receipt.queued.append(queue(desk, seat, plain.line("subjects.link"), page.line("link-ended"), occasion=occasion))


def _is_private(desk: Desk, message: Message, seat: int) -> bool:
    """A PM from no player may be the card itself, sent from whichever account the GM uses."""
    return message.channel == INBOX and desk.state.seat_of(message.author) in (seat, None)
