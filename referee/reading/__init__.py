"""Turns what people wrote into plain data. It knows no game."""
