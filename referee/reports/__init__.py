"""Turns views into words, through the templates."""

from referee import lazy

# Jinja is slow to import, and JSON output needs no template.
lazy.modules(__name__, "jinja")
