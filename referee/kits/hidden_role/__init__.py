"""The kit for games of secret roles, day votes and night orders."""

from referee import lazy

# Showing a game as it stands needs none of these. They read a game file, read a message, and decide.
lazy.modules(__name__, "catalogue", "compounds", "definitions", "role_words", "setup_file")
lazy.modules(__name__, "reader", "recall", "unclear")
lazy.modules(__name__, "chains", "day_orders", "deal", "phases", "prods", "removal", "succession", "vote_lock")
