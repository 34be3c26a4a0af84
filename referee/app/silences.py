"""Posts by those who should be keeping quiet. They change nothing in the game, so the rules never see them."""

from collections.abc import Iterator
from datetime import datetime

from referee.app.kit import Silence
from referee.app.read_model import ReadModel
from referee.game.edition import FIRST_EDITION
from referee.reading.message import THREAD
from referee.reading.names import account


def broken(model: ReadModel) -> dict[int, str]:
    """Each post that broke a silence, with the matter of the first that it broke.

    Those that version 1.0.0 took in are left out, or an upgrade would bring up every old post at once.
    """
    found: dict[int, str] = {}
    for silence in () if model.state.ending else model.kit.silences(model):
        for position in _posts_within(model, silence):
            if position not in model.history.voided and model.history.edition_at(position) > FIRST_EDITION:
                found.setdefault(position, silence.matter)
    return found


def _posts_within(model: ReadModel, silence: Silence) -> Iterator[int]:
    if since := _told_at(model, silence.news):
        for name in _bound_by(model, silence):
            yield from model.post_times.between(name, since, silence.until)


def _told_at(model: ReadModel, outcome: int) -> datetime | None:
    """When its post went out, or if the GM dropped that one, the next."""
    step = model.history.step_at(outcome).position
    posts = (each for each in model.outbox.letters.values() if each.to == THREAD and not each.withdrawn)
    return next((each.sent for each in posts if (each.step or 0) >= step), None)


def _bound_by(model: ReadModel, silence: Silence) -> list[str]:
    if silence.seat is not None:
        holder = model.state.seats[silence.seat]
        return [*holder.accounts, *holder.replaced]
    hosts = {account(name) for name in (*model.state.settings.gms, *(each.account or "" for each in model.mailboxes))}
    return [name for name in model.post_times.by_account if name not in hosts]
