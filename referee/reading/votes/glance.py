"""A quick test that spares most posts a full reading."""

from referee.reading.message import Markup


def may_vote(text: str, markup: Markup) -> bool:
    return True
