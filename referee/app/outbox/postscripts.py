"""Players can vote before the report that opens the day is out. While it waits, it ends with what they have done."""

from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Letter, PostscriptSet
from referee.log.record import EVERYONE

_TEMPLATE = "postscript"


def keep_current(uow: UnitOfWork) -> None:
    """If the GM has edited a postscript, it is theirs."""
    for letter in uow.outbox.unsent():
        is_open = letter.queued.opens is not None and not letter.may_be_read and letter.body.endswith(letter.postscript)
        if is_open and (text := due(uow, letter)) != letter.postscript:
            uow.write(PostscriptSet(letter.reference, text))


def due(model: ReadModel, letter: Letter) -> str:
    """Once its phase has closed too, the next report has the whole count."""
    if letter.queued.opens != model.state.phase.number or _TEMPLATE not in model.templates.files:
        return ""
    text = model.page(model.view(EVERYONE)).render(_TEMPLATE)
    return text and f"\n\n{text}"
