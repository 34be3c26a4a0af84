"""Counts the votes in any thread, with no game set up. See docs/reference/counting.md."""

from referee.kits.hidden_role.tools.tally.counting import Tally, tally
from referee.kits.hidden_role.tools.tally.lineup import Brief

__all__ = ["Brief", "Tally", "tally"]
