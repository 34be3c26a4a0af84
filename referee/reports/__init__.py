"""Turns views into words, through the templates."""
