"""The referee for play-by-post forum games. Programs start at `referee.app`."""
