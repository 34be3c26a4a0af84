"""The wider catalogue of abilities and modifiers, which any hidden-role ruleset can draw on."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.kits.hidden_role.roles import Ability, Setup
from referee.reading.tables import Table

# In a ruleset with other steps, an ability acts where the first of its own with one of these effects does.
# Any other kind acts first, if it comes before a block, and otherwise last.
_LIKE = {"block": ("block",), "redirect": ("swap",), "protect": ("protect",), "kill": ("attack",), "other": ("attack",)}
_EARLY = ("hide", "block", "redirect", "protect")


@cache
def _entries() -> dict[str, Any]:
    return Table.read(Path(__file__).with_suffix(".toml")).values


def with_catalogue(definitions: dict[str, Any]) -> dict[str, Any]:
    """A ruleset's definitions, as plain data, with all of the catalogue after its own."""
    abilities = {name: each | {"extra": True} for name, each in _entries()["abilities"].items()}
    return definitions | {
        "abilities": definitions["abilities"] | abilities,
        "modifiers": definitions.get("modifiers", {}) | _entries()["modifiers"],
        "roles": definitions["roles"] | {name: x | {"extra": True} for name, x in definitions["extra_roles"].items()},
    }


def modifiers() -> dict[str, dict[str, Any]]:
    return dict(_entries()["modifiers"])


def abilities_for(setup: Setup) -> dict[str, Ability]:
    """Those that a ruleset lacks, fitted to its night, for a GM's own roles."""
    entries = msgspec.convert(_entries()["abilities"], dict[str, Ability])
    return {
        name: replace(
            each,
            step=each.step and _step_for(setup, each.step),
            cause=each.cause and (setup.night_cause if each.step else each.cause),
            extra=True,
        )
        for name, each in entries.items()
        if name not in setup.abilities and not each.counts_as and each.window in ("", *setup.windows)
    }


def without_names(setup: Setup, roles: Collection[str], abilities: Collection[str]) -> Setup:
    """A GM's own role or ability takes the name of the catalogue's, so that a growing catalogue changes no file."""
    kept = {name: each for name, each in setup.abilities.items() if not (each.extra and name in abilities)}
    return replace(
        setup,
        abilities=kept,
        roles={n: x for n, x in setup.roles.items() if not (x.extra and n in roles) and kept.keys() >= {*x.abilities}},
    )


def _step_for(setup: Setup, step: str) -> str:
    if step in setup.night:
        return step
    steps = (each.step for each in setup.abilities.values() if each.effect in _LIKE.get(step, ()) and not each.window)
    return next(steps, setup.night[0 if step in _EARLY else -1])
