"""Measures referee against its speed targets. See docs/speed.md."""
