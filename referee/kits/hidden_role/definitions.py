"""Lines a game's stored definitions up with its ruleset's, for the audit. The ruleset may have grown since."""

from typing import Any

import msgspec
from msgspec.structs import replace

from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.roles import Setup
from referee.kits.hidden_role.setup_file import CHOSEN

# A game is no different for lacking an entry of these.
_CATALOGUES = ("roles", "abilities", "bonds", "modifiers", "spellings")


def compared(stored: Setup, ruleset: Setup, customs: Customs) -> tuple[dict[str, Any], dict[str, Any]]:
    """Both as plain data with their defaults filled in, and without what the ruleset has added since."""
    due = customs.adjust(replace(ruleset, options=dict.fromkeys(ruleset.options, False) | stored.options))
    for name in _CATALOGUES:
        entries = {key: value for key, value in getattr(due, name).items() if key in getattr(stored, name)}
        due = replace(due, **{name: entries})
    used = {step for each in stored.abilities.values() for step in (each.step, each.then)}
    due = replace(due, night=tuple(step for step in due.night if step in stored.night or step in used))
    return _defined(stored), _defined(due)


def _defined(setup: Setup) -> dict[str, Any]:
    return {key: value for key, value in msgspec.to_builtins(setup).items() if key not in CHOSEN}
