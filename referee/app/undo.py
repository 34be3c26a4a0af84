"""Putting mistakes right: voiding, admitting, ruling on a message and reopening a phase."""

from collections.abc import Sequence
from datetime import datetime
from textwrap import shorten

from msgspec.structs import replace

from referee.app.gm_acts import act, acting_gm, require_accepted
from referee.app.intake import feeding
from referee.app.kit import kit_of
from referee.app.outbox.dispatch import dispatch
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import acts
from referee.game.inputs import MessageReceived, has_text
from referee.game.outbox import Letter
from referee.game.settle import held
from referee.reading import markup
from referee.reading.spans import text_of


class AlreadyLearned(RefereeError):
    """An undo would take back letters that players may have read."""


def void(uow: UnitOfWork, entries: Sequence[int], by: str, why: str) -> None:
    for entry in entries:
        _require_input(uow, entry)
        if entry in uow.history.voided:
            raise RefereeError(f"Entry {entry} is void already.")
        if uow.history.step_of(entry):
            _require_after_deal(uow, entry)
        uow.write(acts.GmVoidedInput(entry, by=acting_gm(uow, by), why=why), causes=[entry])


def admit(uow: UnitOfWork, entries: Sequence[int], by: str, why: str) -> None:
    for entry in entries:
        if copy := uow.keys.held_copies.get(entry):
            if copy.doubt in ("style", "time") and copy.input not in uow.history.voided:  # it is the better copy
                void(uow, [copy.input], by, why)
            feeding.admit_copy(uow, entry)
            continue
        _require_input(uow, entry)
        if entry not in uow.history.voided and entry not in held(uow.history):
            raise RefereeError(f"Entry {entry} is neither void nor held, so there is nothing to admit.")
        _require_after_deal(uow, entry)
        uow.write(acts.GmAdmittedInput(entry, by=acting_gm(uow, by), why=why), causes=[entry])


def rule(uow: UnitOfWork, receipt: Receipt, ruling: acts.GmRuledOnMessage) -> None:
    _require_input(uow, ruling.input)
    if not has_text(uow.history[ruling.input].event) or ruling.input in uow.history.voided:
        raise RefereeError(f"Entry {ruling.input} is not a post or a PM that counts.")
    _require_after_deal(uow, ruling.input)
    given = uow.history[ruling.input].event
    text = kit_of(uow.rules).ruling(given.message, ruling.text) if isinstance(given, MessageReceived) else ruling.text
    uow.write(replace(ruling, text=text, by=acting_gm(uow, ruling.by)), causes=[ruling.input])
    dispatch(uow, receipt)
    if step := uow.history.step_of(ruling.input):
        if not uow.history.outcomes_of(step):
            raise RefereeError(f'"{ruling.text}" is no vote, order or command that could be given there.')
        require_accepted(uow, ruling.input)


def reopen(uow: UnitOfWork, receipt: Receipt, until: datetime | None, by: str, why: str) -> None:
    """Go back to just before the latest phase closed, and undo the GM's own part in closing it."""
    history, by = uow.history, acting_gm(uow, by)
    if len(history.openers) < 2:
        raise RefereeError("No phase has closed yet, so there is none to reopen.")
    if (entry := history.openers[-1].input) is not None and not uow.state.ending:
        raise RefereeError(f"No deadline closed the last phase: entry {entry} moved the game on. `referee void` that.")
    opening, closing = history.openers[-2:]
    uow.write(acts.GmReopenedPhase(closing.position, by=by, why=why))
    for step in history.steps:
        given = (
            history[step.input].event if step.input and opening.position < step.position <= closing.position else None
        )
        if step.input and isinstance(given, acts.GmClosedPhase | acts.GmDeclaredEnding):
            uow.write(acts.GmVoidedInput(step.input, by=by, why=why), causes=[step.input])
    dispatch(uow, receipt)
    if until:
        act(uow, receipt, acts.GmMovedDeadline(uow.state.phase.number, until, by=by, why=why))
    if uow.service.forum and uow.state.phase.is_due(uow.now):
        raise RefereeError("The service would close it again at once. Add --until, or void what ended it.")


def require_unread(model: ReadModel, receipt: Receipt) -> None:
    if receipt.learned:
        letters = "; ".join(
            f'"{_heading(model, each)}" ({each.read_by or model.address(each.to)})' for each in receipt.learned
        )
        raise AlreadyLearned(f"This takes back what players may have read: {letters}. To go ahead, add --yes.")


def _heading(model: ReadModel, letter: Letter) -> str:
    """Its first words, if its subject is only the game's title."""
    settings = model.state.settings
    if letter.subject != settings.title:
        return letter.subject
    return shorten(text_of(markup.read_spans(letter.body, settings.markup)), 60, placeholder="…")


def _require_input(model: ReadModel, entry: int) -> None:
    if entry not in model.history.places:
        raise RefereeError(f"Entry {entry} is not a post, a PM or a GM's act. `referee log` lists them.")


def _require_after_deal(model: ReadModel, entry: int) -> None:
    """The sign-ups are part of every draw, so to go back among them would deal the roles again."""
    openers = model.history.openers
    if openers and model.history.places[entry] <= openers[0].reach:
        raise RefereeError(f"Entry {entry} is from before the start, and an undo never deals again or changes a draw.")
