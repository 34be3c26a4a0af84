"""The GM's acts, and closing a phase."""

from datetime import datetime

from msgspec.structs import replace

from referee.app.intake import feeding
from referee.app.outbox.dispatch import dispatch
from referee.app.read_model import ReadModel
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import acts
from referee.game import outcomes as o
from referee.game.holders import changes_ahead
from referee.game.inputs import MessageReceived
from referee.game.service_events import TROUBLE, MatterSettled
from referee.game.settle import TICK, present
from referee.game.state import CONFIRMATION, OVER, SIGNUPS
from referee.log.record import GM
from referee.reading.message import CHANNELS
from referee.reading.names import account
from referee.reading.passages import has_hiding_tag


class CommandsRefused(RefereeError):
    """It gives the reason for each. `rest` is whatever else came of the same words."""

    def __init__(self, reasons: list[str], rest: list[o.Outcome]) -> None:
        super().__init__("\n".join(reasons))
        self.rest = rest


def act(uow: UnitOfWork, receipt: Receipt, given: acts.GmAct, at: datetime | None = None) -> None:
    """An act that the rules refuse is an error, and so never reaches the log."""
    at = at or uow.moment()
    if isinstance(given, acts.HOLDER_ACTS):  # it comes after any such change that waits for a reopened phase to close
        at = max([at, *(uow.history[change.input].at for change in changes_ahead(uow.history))])
    position = uow.write(replace(given, by=acting_gm(uow, given.by)), at)
    if isinstance(given, acts.GmSetNote) and has_hiding_tag(str(given.text)):
        raise RefereeError("Everyone can read the note, and a tag hides no part of it. Take the hidden part out.")
    dispatch(uow, receipt)
    require_accepted(uow, position)
    if isinstance(given, acts.GmRenamedPlayer | acts.GmReplacedPlayer):
        _settle_failure(uow, given.seat)


def _settle_failure(uow: UnitOfWork, seat: int) -> None:
    """It was about another name. A letter that may have gone out is still in doubt."""
    matter = uow.forum_state.matters.get(f"{TROUBLE}{seat}")
    if matter and matter.event.kind == "failure":
        uow.write(MatterSettled(matter.event.key))


def earliest_for(uow: UnitOfWork, renaming: acts.GmRenamedPlayer) -> datetime:
    """A new name holds from as early in the phase as it can, so that posts already made under it count.

    Free play can last for months, so there it holds from the first such post, and older letters stand.
    """
    seats, phase = renaming.seats, uow.state.phase
    if uow.kit.is_open_ended:
        received = uow.history.every(MessageReceived)
        theirs = (each.at for each in received if account(each.event.message.author) == account(renaming.name))
        return uow.within_phase(min((at - TICK for at in theirs if at > phase.opened), default=uow.moment()))
    changes = uow.history.every_standing(o.SeatHandedOver, o.PlayerRenamed)
    times = [each.at for each in changes if getattr(each.event, "seat", None) in seats]
    return uow.within_phase(max([uow.state.phase.opened, *times]))


def close(uow: UnitOfWork, receipt: Receipt, *, early: bool, all_in: bool = False, by: str = "", why: str = "") -> None:
    """The GM's word that everything up to the deadline is in (V3).

    A forum that the service reads may hold messages from the last moments, so there the service resolves the
    phase, unless the GM insists that it is `all_in`.
    """
    phase = uow.state.phase
    if phase.kind in (SIGNUPS, OVER):
        raise RefereeError("The game is over." if phase.kind == OVER else "To close sign-ups, use `referee start`.")
    due, served = phase.is_due(present(uow.history, uow.now)), bool(uow.service.forum)
    if due and served and not all_in:
        raise RefereeError("The service will close it once it has read the forum. If it cannot, add --all-in.")
    if not due and not early and phase.kind != CONFIRMATION:
        raise RefereeError(uow.page(uow.view(GM), "plain").line("gm.not-due"))
    if not due:
        act(uow, receipt, acts.GmClosedPhase(phase.number, by=by, why=why))
    if (all_in or not served) and uow.state.phase.number == phase.number and (deadline := uow.state.phase.deadline):
        feeding.mark_read(uow, dict.fromkeys(CHANNELS, deadline + TICK), polled=False)


def acting_gm(model: ReadModel, by: str) -> str:
    return by or next(iter(model.state.settings.gms), "GM")


def require_accepted(model: ReadModel, position: int) -> None:
    step = model.history.step_of(position)
    ahead = [] if step else [change.event for change in changes_ahead(model.history) if change.input == position]
    if not (step or ahead):
        raise RefereeError("That time falls outside the open phase.")
    events = [record.event for record in model.history.outcomes_of(step)] if step else ahead
    for event in events:
        if isinstance(event, o.ActLapsed):
            raise RefereeError(event.reason)
        if isinstance(event, o.MessageRefused):
            raise RefereeError(model.page(model.view(GM), "plain").line("gm.would-be-refused", event=event))
    # What a late joiner had sent is decided as they are let in, and a slip of theirs must not keep them out.
    joiners = [account(event.name) for event in events if isinstance(event, o.SeatAdded)]
    refusals = [each for each in events if isinstance(each, o.CommandRefused) and account(each.author) not in joiners]
    if refusals:
        page = model.page(model.view(GM), "plain")
        reasons = [page.line("gm.refused", event=event) for event in refusals]
        raise CommandsRefused(reasons, [event for event in events if event not in refusals])
