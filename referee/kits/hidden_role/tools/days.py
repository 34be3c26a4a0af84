"""The days of a game so far, and the posts that began and ended each."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from referee.app.read_model import ReadModel
from referee.game.outbox import LetterLocated
from referee.game.outcomes import PhaseOpened
from referee.kits.hidden_role.events import DayDecided
from referee.log.record import Record


class Day(NamedTuple):
    number: int
    opened: Record[Any]
    decided: Record[Any] | None


class DayPosts(NamedTuple):
    number: int
    start: LetterLocated | None
    report: LetterLocated | None


def days(model: ReadModel) -> Iterator[Day]:
    """A day takes in its nominations."""
    endings, morning = model.history.every_standing(DayDecided), model.state.board.setup.morning
    for opened in (each for each in model.history.every_standing(PhaseOpened) if each.event.kind == morning):
        yield Day(opened.event.count, opened, next((each for each in endings if each.position > opened.position), None))


def index(model: ReadModel, posts: Mapping[int, LetterLocated]) -> list[DayPosts]:
    def post_of(outcome: Record[Any] | None) -> LetterLocated | None:
        return posts.get(model.history.step_at(outcome.position).position) if outcome else None

    found = (DayPosts(day.number, post_of(day.opened), post_of(day.decided)) for day in days(model))
    return [each for each in found if each.start or each.report]
