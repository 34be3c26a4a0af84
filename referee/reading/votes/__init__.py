"""Finds the vote in a post (V4, V5)."""

from typing import TYPE_CHECKING

from referee import lazy
from referee.reading.votes.ballot import NO_LYNCH, UNVOTE, Ballot, Doubt, Guess, Target

if TYPE_CHECKING:
    from referee.reading.votes.posts import read_ballot

__all__ = ["NO_LYNCH", "UNVOTE", "Ballot", "Doubt", "Guess", "Target", "read_ballot"]

lazy.names(__name__, read_ballot="posts")  # the rest is plain data, which events hold
