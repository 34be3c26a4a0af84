"""Moves a game as one file, checks that file with no database, and shows what happened in it and why."""
