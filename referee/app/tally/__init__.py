"""Counts the votes in any thread, with no game set up. See docs/counting.md."""

from referee.app.tally.counting import Tally, tally
from referee.app.tally.lineup import Brief

__all__ = ["Brief", "Tally", "tally"]
