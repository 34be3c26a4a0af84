"""The kit for games of secret roles, day votes and night orders."""

from referee import lazy

# These read words or decide things. Showing a game as it stands needs few of them.
lazy.modules(
    __name__,
    "catalogue",
    "chains",
    "day_orders",
    "deal",
    "definitions",
    "phases",
    "prods",
    "reader",
    "recall",
    "setup_file",
    "succession",
    "unclear",
    "vote_lock",
)
