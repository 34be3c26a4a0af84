"""Changing a game's settings: any of them before the start, and its GMs and its service at any time."""

from collections.abc import Sequence

from referee.app.connecting.readdressing import follow_mailbox
from referee.app.gm_acts import act
from referee.app.receipt import Receipt
from referee.app.unit_of_work import UnitOfWork
from referee.errors import RefereeError
from referee.game import acts
from referee.game.outbox import OPENING, LetterWithdrawn
from referee.game.service import Service
from referee.game.service_events import MatterRaised, ServiceSet
from referee.game.settings import Settings
from referee.game.state import SIGNUPS
from referee.reading.names import account


def configure(uow: UnitOfWork, receipt: Receipt, settings: Settings, by: str) -> None:
    _set_service(uow, settings.service)
    if uow.state.phase.kind != SIGNUPS:
        _name_gms(uow, receipt, settings.gms, by)
        return
    old = uow.state.settings
    if settings.ruleset != old.ruleset:
        raise RefereeError(f'A game keeps its ruleset, "{old.ruleset}". For "{settings.ruleset}", make a new game.')
    # Only a change to the list moves anyone, so those who joined or left in another way stay as they are.
    # An empty list opens the sign-ups, and takes no one off.
    dropped = _without(old.players, settings.players) if settings.players else []
    for name in _without(uow.state.players, _without(uow.state.players, dropped)):
        act(uow, receipt, acts.GmSignedUp(name, joins=False, by=by))
    _name_gms(uow, receipt, settings.gms, by)
    _change_settings(uow, receipt, settings, by)
    for name in _without(settings.players, [*old.players, *uow.state.players]):
        act(uow, receipt, acts.GmSignedUp(name, by=by))


def _set_service(uow: UnitOfWork, service: Service) -> None:
    locked = set(uow.forum_state.locked)
    if service != uow.service:
        moved = uow.write(ServiceSet(service))
        follow_mailbox(uow)
        for thread in sorted(locked - uow.forum_state.locked):
            uow.write(MatterRaised(f"left-locked/{moved}/{thread}", "left-locked", thread, lasting=False))


def _name_gms(uow: UnitOfWork, receipt: Receipt, gms: tuple[str, ...], by: str) -> None:
    if gms != uow.state.settings.gms:
        act(uow, receipt, acts.GmNamedGms(gms, by=by))


def _change_settings(uow: UnitOfWork, receipt: Receipt, settings: Settings, by: str) -> None:
    old = uow.state.settings
    new = old.changed_to(settings)
    if new == old:
        return
    if (new.title, new.markup) != (old.title, old.markup):
        _withdraw_opening_post(uow, receipt)
    act(uow, receipt, acts.GmChangedSettings(new, by=by))


def _withdraw_opening_post(uow: UnitOfWork, receipt: Receipt) -> None:
    """A waiting one is revised in place, which would leave its subject and its footer as they were."""
    for letter in uow.outbox.unsent():
        if letter.to == OPENING and not (letter.may_be_read or letter.edited):
            uow.write(LetterWithdrawn(letter.reference))
            receipt.queued[:] = [each for each in receipt.queued if each.reference != letter.reference]


def _without(names: Sequence[str], others: Sequence[str]) -> list[str]:
    accounts = set(map(account, others))
    return [name for name in names if account(name) not in accounts]
