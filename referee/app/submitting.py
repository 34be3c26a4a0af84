"""What a player sends from their own page, and not through the forum."""

from referee.app import published
from referee.app.desk import Desk
from referee.errors import RefereeError
from referee.game.inputs import FormSubmitted
from referee.game.settle import present
from referee.log.record import EVERYONE

MAX_FORM = 10_000  # characters


def why_closed(desk: Desk) -> str:
    """Why no form is taken just now, or nothing if one is. Any answer would give away news that is not out yet."""
    if not (published.untold(desk) or desk.state.ending or desk.state.phase.is_due(desk.now)):
        return ""
    seen = published.view(desk, EVERYONE)
    ended = seen.phase.cut_short or (seen.phase.deadline is not None and seen.phase.deadline <= desk.now)
    return desk.page(seen, "plain").line(f"forms.{'over' if seen.ending else 'too-late' if ended else 'wait'}")


def submit(desk: Desk, seat: int, text: str, phase: int | None) -> None:
    if reason := why_closed(desk):
        raise RefereeError(reason)
    if phase not in (None, desk.state.phase.number):
        raise RefereeError(desk.page(desk.view(EVERYONE), "plain").line("forms.stale"))
    if not 0 <= seat < len(desk.state.seats):
        raise RefereeError(f"There is no seat {seat}.")
    if not text.strip() or len(text) > MAX_FORM:
        raise RefereeError(f"A form takes 1 to {MAX_FORM:,} characters.")
    given = FormSubmitted(desk.state.seats[seat].name, text.encode(errors="replace").decode())
    desk.write(given, present(desk.history, desk.now), (seat,))
