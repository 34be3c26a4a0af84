"""The text of a game's first post."""

from math import inf

from referee.app.read_model import ReadModel
from referee.game.outbox import Letter, LetterLocated, LetterQueued, LetterRevised
from referee.log.record import EVERYONE


def text(model: ReadModel, links_before: int | None = None) -> str:
    """`links_before` leaves out the posts that were found after that position in the log."""
    sightings = (each for each in model.history.every(LetterLocated) if each.position < (links_before or inf))
    found = ((model.outbox.letters[each.event.reference], each.event) for each in sightings)
    by_step = {letter.step: sighting for letter, sighting in found if letter.step and not letter.withdrawn}
    return model.page(model.view(EVERYONE)).render("opening", index=model.kit.index(model, by_step) if by_step else ())


def lacks_only_links(model: ReadModel, letter: Letter) -> bool:
    writings = reversed(model.history.every(LetterQueued, LetterRevised))
    written = next(each.position for each in writings if each.event.reference == letter.reference)
    return text(model, links_before=written) == letter.queued.body
