"""Finds the vote in a post (V4, V5)."""

from referee.reading.votes.ballot import UNVOTE, Ballot, Guess
from referee.reading.votes.phrases import Doubt
from referee.reading.votes.posts import read_ballot
from referee.reading.votes.targets import NO_LYNCH, Target

__all__ = ["NO_LYNCH", "UNVOTE", "Ballot", "Doubt", "Guess", "Target", "read_ballot"]
