"""Tells a player that their private message is held, since it came in after its phase had closed."""

from referee.app.outbox.queueing import queue
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game.inputs import InputHeld, MessageReceived
from referee.game.outbox import LetterWithdrawn
from referee.game.outcomes import GmAlerted
from referee.game.settle import present, trial
from referee.reading.message import THREAD

_OCCASION = "held/"


def tell_of_held(uow: UnitOfWork, receipt: Receipt, newly_held: list[InputHeld]) -> None:
    """A ruleset asks for these letters by having their template."""
    if newly_held and uow.templates.tells(InputHeld.topic):
        for each in newly_held:
            _tell(uow, receipt, each.input)
    for letter in uow.outbox.unsent():
        occasion = letter.queued.occasion
        is_counted = occasion.startswith(_OCCASION) and uow.history.step_of(int(occasion.removeprefix(_OCCASION)))
        if is_counted and not letter.may_be_read:
            uow.write(LetterWithdrawn(letter.reference))
            receipt.withdrawn.append(letter)


def _tell(uow: UnitOfWork, receipt: Receipt, position: int) -> None:
    history, occasion = uow.history, f"{_OCCASION}{position}"
    given = history[position].event
    if not isinstance(given, MessageReceived) or given.message.channel == THREAD or occasion in uow.outbox.occasions:
        return
    seat = uow.state.seat_of(given.message.author)
    if seat is None or history.places[position] < history.openers[0].reach:
        return
    if all(isinstance(each, GmAlerted) for each in trial(history, given, present(history, uow.now))):
        return  # in time, it would have had no answer either
    seen = uow.view(seat)
    subject = uow.page(seen, "plain").line(f"subjects.{InputHeld.topic}")
    body = uow.page(seen).render(InputHeld.topic, sent=history[position].at)
    receipt.queued.append(queue(uow, seat, subject, body, occasion=occasion))
