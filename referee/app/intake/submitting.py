"""What a player sends from their own page, and not through the forum."""

from referee.app import published
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game.inputs import FormSubmitted
from referee.game.settle import present
from referee.log.record import EVERYONE

MAX_FORM = 10_000  # characters


def why_closed(model: ReadModel) -> str:
    """Why no form is taken just now, or nothing if one is. Any answer would give away news that is not out yet."""
    if not (published.untold(model) or model.state.ending or model.state.phase.is_due(model.now)):
        return ""
    seen = published.view(model, EVERYONE)
    ended = seen.phase.cut_short or (seen.phase.deadline is not None and seen.phase.deadline <= model.now)
    return model.page(seen, "plain").line(f"forms.{'over' if seen.ending else 'too-late' if ended else 'wait'}")


def submit(uow: UnitOfWork, seat: int, text: str, phase: int | None) -> None:
    if reason := why_closed(uow):
        raise RefereeError(reason)
    if phase not in (None, uow.state.phase.number):
        raise RefereeError(uow.page(uow.view(EVERYONE), "plain").line("forms.stale"))
    if not 0 <= seat < len(uow.state.seats):
        raise RefereeError(f"There is no seat {seat}.")
    if not text.strip() or len(text) > MAX_FORM:
        raise RefereeError(f"A form takes 1 to {MAX_FORM:,} characters.")
    given = FormSubmitted(uow.state.seats[seat].name, text.encode(errors="replace").decode())
    uow.write(given, present(uow.history, uow.now), (seat,))
