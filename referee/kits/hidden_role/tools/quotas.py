"""Whom each day's minimum and cap of posts bind."""

from collections.abc import Iterator
from typing import Any

from referee.app.kit import Quota
from referee.app.read_model import ReadModel
from referee.game import outcomes as o
from referee.kits.hidden_role.events import RemovalAnnounced
from referee.kits.hidden_role.tools.days import days
from referee.log.record import Record


def quotas(model: ReadModel) -> Iterator[Quota]:
    setup = model.state.board.setup
    if not (setup.house.min_posts or setup.house.max_posts):
        return
    for number, opened, closed in days(model):
        day = Quota(number, (), 0, 0, opened.at)
        if closed:
            day = day._replace(until=closed.at, closing=closed.position)
        if setup.house.max_posts:
            yield day._replace(seats=_alive_after(model, opened), most=setup.house.max_posts)
        if setup.house.min_posts and closed and not _was_cut_short(model, opened, closed):
            seats = set(_alive_after(model, closed)) - _excused(model, opened, closed)
            yield day._replace(seats=tuple(sorted(seats)), least=setup.house.min_posts)


def _alive_after(model: ReadModel, outcome: Record[Any]) -> tuple[int, ...]:
    """Once the whole of its step was over."""
    step_at = model.history.step_at
    removals = model.history.every_standing(RemovalAnnounced)
    out = {each.event.seat for each in removals if step_at(each.position).position <= outcome.position}
    return tuple(seat for seat in range(len(model.state.seats)) if seat not in out)


def _was_cut_short(model: ReadModel, opened: Record[Any], closed: Record[Any]) -> bool:
    """A day that a majority or the GM ended early gave no one the time that they had been promised."""
    cuts = model.history.every_standing(o.PhaseCutShort)
    return any(opened.position < each.position < closed.position for each in cuts)


def _excused(model: ReadModel, opened: Record[Any], closed: Record[Any]) -> set[int]:
    """Those who were away for any of the day, and those who took their seat after it began."""
    history = model.history
    absences = (each for each in history.every_standing(o.AbsenceNoted) if each.position < closed.position)
    away = {each.event.seat: each.event.until for each in absences}
    newcomers = {each.event.seat for each in history.every_standing(o.SeatHandedOver) if each.at > opened.at}
    return newcomers | {seat for seat, until in away.items() if until and until > opened.at}
