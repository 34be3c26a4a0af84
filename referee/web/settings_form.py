"""The fields that the form for a new game shares with a game's settings: what they show, and what they say."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from referee.app import RefereeError, log_text
from referee.app.kit import kit_of
from referee.app.read_model import ReadModel
from referee.game.ruleset import Ruleset
from referee.game.schedule import Length
from referee.game.settings import Settings
from referee.web import forms
from referee.web.kit_pages import pages_of
from referee.web.words import said


def shown(rules: Ruleset[Any], settings: Settings | None = None) -> dict[str, Any]:
    """Values for the form's templates: a game's own settings, or else the usual ones."""
    phases = dict(rules.phases)
    if settings:
        phases |= {kind: "; ".join(each.written for each in lengths) for kind, lengths in settings.phases.items()}
    kits_own = pages_of(kit_of(rules)).for_new_game(rules, settings)
    return {"settings": settings, "phases": phases, "zones": _zones(), **kits_own}


def read(rules: Ruleset[Any], players: Sequence[str]) -> dict[str, Any]:
    """What the form says, as a game file would say it."""
    return {
        "ruleset": rules.name,
        "title": forms.needed("title"),
        "players": list(players),
        "phases": _phases(rules),
        "post_link": forms.text("post_link"),
        **{key: forms.number(key) if forms.text(key) else 0 for key in ("max_players", "confirmations")},
        **{key: forms.text(key) for key in ("time_zone", "markup") if forms.text(key)},
        **pages_of(kit_of(rules)).read_new_game(rules),
    }


def understood(model: ReadModel) -> str:
    """How the lengths were read, since a bare 48 could have meant minutes."""
    return log_text.gm_page(model).line("settings.understood")


def _phases(rules: Ruleset[Any]) -> dict[str, list[str]]:
    """Every length that cannot be read is named at once, by its field's label."""
    phases = {kind: _lengths(forms.text(f"phase-{kind}") or usual) for kind, usual in rules.phases.items()}
    faults = []
    for kind, lengths in phases.items():
        try:
            for length in lengths:
                Length.parse(length)
        except RefereeError as error:
            faults.append(said("bad-length", field=kind.capitalize(), why=error))
    if faults:
        raise RefereeError("\n".join(faults))
    return phases


def _lengths(text: str) -> list[str]:
    return [part.strip(" ,") for part in re.split(r";|\bthen\b", text) if part.strip(" ,")]


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
