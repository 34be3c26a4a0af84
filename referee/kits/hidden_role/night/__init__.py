"""The one night resolver, and the effects that roles are built from."""

from referee.kits.hidden_role.night.resolver import EFFECTS, resolve_night, show_victims

__all__ = ["EFFECTS", "resolve_night", "show_victims"]
