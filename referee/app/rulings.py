"""The GM's acts, closing a phase, and undo."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from referee.app import feeding
from referee.app.desk import Desk
from referee.app.post_office import dispatch
from referee.app.receipt import Receipt
from referee.errors import RefereeError
from referee.game import acts
from referee.game import outcomes as o
from referee.game.dealings import MatterRaised, ServiceSet
from referee.game.holders import changes_ahead
from referee.game.inputs import MessageReceived, has_text
from referee.game.settings import Settings
from referee.game.settle import TICK, held, present
from referee.game.state import CONFIRMATION, OVER, SIGNUPS
from referee.log.record import GM
from referee.reading.message import CHANNELS
from referee.reading.names import account


class AlreadyLearned(RefereeError):
    """An undo would take back letters that players may have read."""


def act(desk: Desk, receipt: Receipt, given: acts.GmAct, at: datetime | None = None) -> None:
    """An act that the rules refuse is an error, and so never reaches the log."""
    at = at or desk.moment()
    if isinstance(given, acts.HOLDER_ACTS):  # it comes after any such change that waits for a reopened phase to close
        at = max([at, *(desk.history[change.input].at for change in changes_ahead(desk.history))])
    position = desk.write(replace(given, by=_by(desk, given.by)), at)
    dispatch(desk, receipt)
    _require_accepted(desk, position)


def earliest_for(desk: Desk, renaming: acts.GmRenamedPlayer) -> datetime:
    """A new name holds from as early in the phase as it can, so that posts already made under it count.

    Free play can last for months, so there it holds from the first such post, and older letters stand.
    """
    seats, phase = renaming.seats, desk.state.phase
    if desk.state.chapter:
        received = desk.history.every(MessageReceived)
        theirs = (each.at for each in received if account(each.event.message.author) == account(renaming.name))
        return desk.within_phase(min((at - TICK for at in theirs if at > phase.opened), default=desk.moment()))
    changes = desk.history.every_standing(o.SeatHandedOver, o.PlayerRenamed)
    times = [each.at for each in changes if getattr(each.event, "seat", None) in seats]
    return desk.within_phase(max([desk.state.phase.opened, *times]))


def close(desk: Desk, receipt: Receipt, *, early: bool, all_in: bool = False, by: str = "", why: str = "") -> None:
    """The GM's word that everything up to the deadline is in (V3).

    A forum that the service reads may hold messages from the last moments, so there the service resolves the
    phase, unless the GM insists that it is `all_in`.
    """
    phase = desk.state.phase
    if phase.kind in (SIGNUPS, OVER):
        raise RefereeError("The game is over." if phase.kind == OVER else "To close sign-ups, use `referee start`.")
    due, served = phase.is_due(present(desk.history, desk.now)), bool(desk.dealings.service.forum)
    if due and served and not all_in:
        raise RefereeError("The service will close it once it has read the forum. If it cannot, add --all-in.")
    if not due and not early and phase.kind != CONFIRMATION:
        raise RefereeError(desk.page(desk.view(GM), "plain").line("gm.not-due"))
    if not due:
        act(desk, receipt, acts.GmClosedPhase(phase.number, by=by, why=why))
    if (all_in or not served) and desk.state.phase.number == phase.number and (deadline := desk.state.phase.deadline):
        feeding.mark_read(desk, dict.fromkeys(CHANNELS, deadline + TICK), polled=False)


def void(desk: Desk, entries: Sequence[int], by: str, why: str) -> None:
    for entry in entries:
        _require_input(desk, entry)
        if entry in desk.history.voided:
            raise RefereeError(f"Entry {entry} is void already.")
        if desk.history.step_of(entry):
            _require_after_deal(desk, entry)
        desk.write(acts.GmVoidedInput(entry, by=_by(desk, by), why=why), causes=[entry])


def admit(desk: Desk, entries: Sequence[int], by: str, why: str) -> None:
    for entry in entries:
        _require_input(desk, entry)
        if entry not in desk.history.voided and entry not in held(desk.history):
            raise RefereeError(f"Entry {entry} is neither void nor held, so there is nothing to admit.")
        _require_after_deal(desk, entry)
        desk.write(acts.GmAdmittedInput(entry, by=_by(desk, by), why=why), causes=[entry])


def rule(desk: Desk, receipt: Receipt, ruling: acts.GmRuledOnMessage) -> None:
    _require_input(desk, ruling.input)
    if not has_text(desk.history[ruling.input].event) or ruling.input in desk.history.voided:
        raise RefereeError(f"Entry {ruling.input} is not a post or a PM that counts.")
    _require_after_deal(desk, ruling.input)
    desk.write(replace(ruling, by=_by(desk, ruling.by)), causes=[ruling.input])
    dispatch(desk, receipt)
    if step := desk.history.step_of(ruling.input):
        if not desk.history.outcomes_of(step):
            raise RefereeError(f'"{ruling.text}" is no vote, order or command that could be given there.')
        _require_accepted(desk, ruling.input)


def reopen(desk: Desk, receipt: Receipt, until: datetime | None, by: str, why: str) -> None:
    """Go back to just before the latest phase closed, and undo the GM's own part in closing it."""
    history, by = desk.history, _by(desk, by)
    if len(history.openers) < 2:
        raise RefereeError("No phase has closed yet, so there is none to reopen.")
    if (entry := history.openers[-1].input) is not None and not desk.state.ending:
        raise RefereeError(f"No deadline closed the last phase: entry {entry} moved the game on. `referee void` that.")
    opening, closing = history.openers[-2:]
    desk.write(acts.GmReopenedPhase(closing.position, by=by, why=why))
    for step in history.steps:
        given = (
            history[step.input].event if step.input and opening.position < step.position <= closing.position else None
        )
        if step.input and isinstance(given, acts.GmClosedPhase | acts.GmDeclaredEnding):
            desk.write(acts.GmVoidedInput(step.input, by=by, why=why), causes=[step.input])
    dispatch(desk, receipt)
    if until:
        act(desk, receipt, acts.GmMovedDeadline(desk.state.phase.number, until, by=by, why=why))
    if desk.dealings.service.forum and desk.state.phase.is_due(desk.now):
        raise RefereeError("The service would close it again at once. Add --until, or void what ended it.")


def configure(desk: Desk, receipt: Receipt, settings: Settings, by: str) -> None:
    old, new, locked = desk.dealings.service, settings.service, set(desk.dealings.locked)
    if new != old:
        moved = desk.write(ServiceSet(new))
        for thread in sorted(locked - desk.dealings.locked):
            desk.write(MatterRaised(f"left-locked/{moved}/{thread}", "left-locked", thread, lasting=False))
    if settings.gms != desk.state.settings.gms:
        act(desk, receipt, acts.GmNamedGms(settings.gms, by=by))


def require_unread(desk: Desk, receipt: Receipt) -> None:
    if receipt.learned:
        letters = "; ".join(f'"{each.subject}" ({each.read_by or desk.address(each.to)})' for each in receipt.learned)
        raise AlreadyLearned(f"This takes back what players may have read: {letters}. To go ahead, add --yes.")


def require_same_chapter(desk: Desk, receipt: Receipt, was: o.ChapterOpened | None) -> None:
    """Once a chapter's secret is out, no more dice may come from it."""
    if was and desk.state.chapter and was.number > desk.state.chapter.number and receipt.learned:
        raise RefereeError("That would go back to a chapter whose secret is out, so its dice could be foreseen.")


def _by(desk: Desk, by: str) -> str:
    return by or next(iter(desk.state.settings.gms), "GM")


def _require_accepted(desk: Desk, position: int) -> None:
    step = desk.history.step_of(position)
    ahead = [] if step else [change.event for change in changes_ahead(desk.history) if change.input == position]
    if not (step or ahead):
        raise RefereeError("That time falls outside the open phase.")
    for event in [record.event for record in desk.history.outcomes_of(step)] if step else ahead:
        if isinstance(event, o.ActLapsed):
            raise RefereeError(event.reason)
        if isinstance(event, o.MessageRefused):
            raise RefereeError(desk.page(desk.view(GM), "plain").line("gm.would-be-refused", event=event))
        if isinstance(event, o.CommandRefused):
            raise RefereeError(desk.page(desk.view(GM), "plain").line("gm.refused", event=event))


def _require_input(desk: Desk, entry: int) -> None:
    if entry not in desk.history.places:
        raise RefereeError(f"Entry {entry} is not a post, a PM or a GM's act. `referee log` lists them.")


def _require_after_deal(desk: Desk, entry: int) -> None:
    """The sign-ups are part of every draw, so to go back among them would deal the roles again."""
    openers = desk.history.openers
    if openers and desk.history.places[entry] <= openers[0].reach:
        raise RefereeError(f"Entry {entry} is from before the start, and an undo never deals again or changes a draw.")
