"""Finds the vote in a post (V4, V5)."""

from referee.reading.votes.ballot import NO_LYNCH, Ballot, Target, read_ballot

__all__ = ["NO_LYNCH", "Ballot", "Target", "read_ballot"]
