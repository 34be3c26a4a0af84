"""What a GM has chosen for a hidden-role game, apart from the ruleset's own definitions."""

from typing import Any

import msgspec

from referee.game.settings import Settings
from referee.kits.hidden_role.roles import Place, Setup


def choices(settings: Settings) -> dict[str, Any]:
    setup = msgspec.convert(settings.setup, Setup)
    return {
        "roles": sorted(_described(setup, place) for place in setup.cast),
        "suggested_lineup": setup.suggested_lineup,
        "open_cast": setup.open_cast,
        "first_phase": setup.first_phase,
        **msgspec.structs.asdict(setup.house),
        **setup.options,
        "own": msgspec.to_builtins(setup.own),
    }


def _described(setup: Setup, place: Place) -> str:
    is_usual_team = place.role not in setup.roles or place.team == setup.roles[place.role].team
    details = [place.player, "" if is_usual_team else place.team, *map(" ".join, place.bonds.items())]
    return f"{place.role} ({', '.join(filter(None, details))})" if any(details) else place.role
