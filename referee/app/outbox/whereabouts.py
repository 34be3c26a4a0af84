"""Where in the thread each report stands, so that the first post can link to it."""

from collections.abc import Iterable

from referee.app.outbox import letters
from referee.app.outbox.queueing import keep_opening_post
from referee.app.published import has_news
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Letter, LetterLocated
from referee.reading.message import THREAD, Message


def is_wanted(model: ReadModel, letter: Letter) -> bool:
    """The first sighting stands: anyone can repeat a reference once it is out."""
    if model.kit.is_open_ended or not (letter.queued.opens is not None or has_news(model, letter)):
        return False
    return all(each.event.reference != letter.reference for each in model.history.every(LetterLocated))


def note(uow: UnitOfWork, receipt: Receipt, letter: Letter, post: str, url: str | None) -> None:
    if is_wanted(uow, letter):
        uow.write(LetterLocated(letter.reference, post, url or None))
        keep_opening_post(uow, receipt)


def note_those_in(uow: UnitOfWork, receipt: Receipt, messages: Iterable[Message]) -> None:
    """The GM's own posts of the reports, as they come back in a paste or a reading of the thread."""
    for post in messages:
        if post.channel == THREAD and post.id and uow.state.settings.is_gm(post.author):
            for letter in letters.carried_by(uow, post):
                note(uow, receipt, letter, post.id, post.url)
