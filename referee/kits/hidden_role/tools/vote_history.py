"""Every vote and unvote of a day, as far as players have been told of the game."""

from datetime import datetime
from typing import NamedTuple

from referee.app.published_posts import horizon
from referee.app.read_model import ReadModel
from referee.game.inputs import message_of
from referee.kits.hidden_role.events import VoteCast, VoteWithdrawn
from referee.kits.hidden_role.tools.days import Day, days
from referee.log.record import EVERYONE
from referee.reading.message import THREAD
from referee.reading.votes import UNVOTE, Guess


class Vote(NamedTuple):
    seat: int
    target: Guess
    at: datetime
    post: str | None
    url: str | None
    thread: str


def published_days(model: ReadModel) -> list[Day]:
    end = horizon(model)
    begun = (day for day in days(model) if day.opened.position < end)
    return [day if day.decided and day.decided.position < end else day._replace(decided=None) for day in begun]


def votes_of(model: ReadModel, day: Day) -> list[Vote]:
    history, found = model.history, []
    end = day.decided.position if day.decided else horizon(model)
    for each in history.every_standing(VoteCast, VoteWithdrawn):
        if day.opened.position < each.position < end and each.audience == EVERYONE:
            entry = history.step_at(each.position).input
            message = message_of(history[entry].event) if entry else None
            post = message if message and message.channel == THREAD else None  # an answer by PM has an id too
            seat, thread = each.event.seat, post.thread if post else ""
            if isinstance(each.event, VoteCast):
                found.append(Vote(seat, each.event.target, each.at, each.event.post, each.event.url, thread))
            elif post:
                found.append(Vote(seat, UNVOTE, each.at, post.id, post.url, thread))
            else:
                found.append(Vote(seat, UNVOTE, each.at, None, None, thread))
    return found
