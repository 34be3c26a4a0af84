"""Turns what people wrote into plain data. It knows no game."""

from referee import lazy

# Readers compile their patterns as they load, and many commands read no words.
lazy.modules(__name__, "calls", "signups", "times", "toml")
