"""The hash-chained record of a game, and where it is stored."""
