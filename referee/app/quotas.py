"""Players who post too little or too much. That changes nothing in the game, so the rules never see it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from referee.app.kit import Quota
from referee.app.read_model import ReadModel
from referee.reading.names import account


class Standing(NamedTuple):
    """How one seat stands to one quota, where that is worth a word."""

    how: Literal["too-few-posts", "last-post", "too-many-posts"]
    seat: int
    quota: Quota
    posts: int
    entry: int  # the post that reached or passed the cap, or the outcome that ended the day


def standings(model: ReadModel) -> Iterator[Standing]:
    for quota in () if model.state.ending else model.kit.quotas(model):
        for seat in quota.seats:
            posts = _posts(model, seat, quota)
            if quota.closing and len(posts) < quota.least:
                yield Standing("too-few-posts", seat, quota, len(posts), quota.closing)
            elif 0 < quota.most < len(posts):
                yield Standing("too-many-posts", seat, quota, len(posts), posts[quota.most])
            elif 0 < quota.most == len(posts) and not quota.closing:
                yield Standing("last-post", seat, quota, len(posts), posts[-1])


def _posts(model: ReadModel, seat: int, quota: Quota) -> list[int]:
    """By those who hold the seat now. A replacement does not answer for what the leaver wrote."""
    history, accounts = model.history, {account(name) for name in model.state.seats[seat].accounts}
    posts = (each for name in accounts for each in model.post_times.between(name, quota.since, quota.until))
    return sorted((each for each in posts if each not in history.voided), key=history.places.__getitem__)
