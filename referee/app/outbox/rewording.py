"""Keeps a waiting letter true, where one of its lines has been overtaken and the rest still has to be said."""

from collections.abc import Iterator

from referee.app.outbox.drafts import readdressed
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Letter, LetterRevised
from referee.game.outcomes import GameStarted
from referee.log.record import EVERYONE
from referee.reading.message import THREAD

_WHILE_OPEN = "while-open."  # the wording's table of lines that hold only until their phase closes


def keep_current(uow: UnitOfWork) -> None:
    for letter in uow.outbox.unsent():
        revise(uow, letter)


def revise(uow: UnitOfWork, letter: Letter) -> None:
    if letter.step and not (letter.edited or letter.may_be_read) and (body := due(uow, letter)) != letter.queued.body:
        uow.write(LetterRevised(letter.reference, body))


def due(model: ReadModel, letter: Letter) -> str:
    """It starts from the first wording, so that a change that is undone leaves no trace."""
    changes = [(old, new) for old, new in _changes(model, letter) if old in letter.first_body]
    if not changes and letter.first_body == letter.queued.body:
        return letter.first_body
    body = letter.first_body
    for old, new in changes:
        body = new.join(body.rsplit(old, 1))
    return readdressed(model, body)


def _changes(model: ReadModel, letter: Letter) -> Iterator[tuple[str, str]]:
    openers, words = model.history.openers, model.templates.words
    if not (openers and letter.step):
        return
    if letter.step == openers[0].position and "dealing.greeting" in words:
        yield from _since_the_deal(model, letter)
    elif letter.step < openers[-1].position and isinstance(letter.to, int):
        page = model.page(model.view(EVERYONE))
        yield from ((f"\n{page.line(key)}", "") for key in words if key.startswith(_WHILE_OPEN))


def _since_the_deal(model: ReadModel, letter: Letter) -> Iterator[tuple[str, str]]:
    first_holders = model.history.every_standing(GameStarted)[0].event.players
    if letter.to == THREAD and any(map(model.forum_state.has_trouble, unsent_cards(model))):
        page = model.page(model.view(EVERYONE))
        yield page.line("dealing.all-sent"), page.line("dealing.not-all-sent")
    elif isinstance(letter.to, int) and (dealt := first_holders[letter.to]) != (name := model.state.players[letter.to]):
        page = model.page(model.view(EVERYONE))
        yield page.line("dealing.greeting", player=dealt), page.line("dealing.greeting", player=name)


def unsent_cards(model: ReadModel) -> list[int]:
    """The seats whose first letter has yet to go out."""
    deal = model.history.openers[0].position
    return [each.to for each in model.outbox.unsent() if isinstance(each.to, int) and each.step == deal]
