"""Kills the service again and again through whole games, and looks for anything lost, doubled or leaked."""
