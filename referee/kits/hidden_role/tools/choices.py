"""What a GM has chosen for a hidden-role game, apart from the ruleset's own definitions."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.app.new_game import left_out
from referee.game.settings import Settings
from referee.kits.hidden_role import catalogue, own_file
from referee.kits.hidden_role.roles import Place, Setup
from referee.kits.hidden_role.setup_file import CAST_FIELDS, USUAL, check_nightless
from referee.reading.tables import Table

# The cast is changed or kept whole: these keys of a game file, and the `CAST_FIELDS` of a setup.
_CAST_KEYS = ("roles", "casts", "suggested_lineup", *own_file.KEYS)


def choices(settings: Settings) -> dict[str, Any]:
    setup = msgspec.convert(settings.setup, Setup)
    return {
        "roles": USUAL if setup.usual_cast else sorted(_described(setup, place) for place in setup.cast),
        "casts": "; or ".join(", ".join(_described(setup, x) for x in cast) or "no more" for cast in setup.casts),
        "for_players": setup.for_players or "",
        "suggested_lineup": setup.suggested_lineup,
        "open_cast": setup.open_cast,
        "first_phase": setup.first_phase,
        **msgspec.structs.asdict(setup.house),
        **setup.options,
        "own": msgspec.to_builtins(setup.own),
    }


def revised(old: Settings, file: Table, read: Callable[[Table], Settings]) -> Settings:
    kept = left_out({key: old.setup[key] for key in ("first_phase", "open_cast")}, file)
    if not (any(map(file.has, _CAST_KEYS)) or (file.has("players") and isinstance(file.values["players"], dict))):
        file.values["roles"] = [old.setup["filler"]]  # only so that the rest can be read
        stored = msgspec.to_builtins(msgspec.convert(old.setup, Setup))
        kept |= left_out({key: stored[key] for key in CAST_FIELDS}, file)
    new = read(file)
    for key in ("house", "options"):
        kept[key] = new.setup[key] | left_out(old.setup[key], file.table("house_rules"))
    setup = msgspec.convert(new.setup | kept, Setup)
    setup = catalogue.without_names(setup, setup.own.roles, setup.own.abilities)
    check_nightless(file, setup)
    return replace(new, setup=msgspec.json.decode(msgspec.json.encode(setup)))


def _described(setup: Setup, place: Place) -> str:
    is_usual_team = place.role not in setup.roles or place.team == setup.roles[place.role].team
    details = [place.player, "" if is_usual_team else place.team, *map(" ".join, place.bonds.items())]
    return f"{place.role} ({', '.join(filter(None, details))})" if any(details) else place.role
