"""The console's fields for a cast and its house rules."""

import re
from collections import Counter
from typing import Any

import msgspec
from flask import request

from referee.app import new_game
from referee.errors import RefereeError
from referee.game.schedule import with_unit
from referee.game.settings import Settings
from referee.kits.hidden_role import composing
from referee.kits.hidden_role.roles import Own, Place, Setup
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.reports.jinja import fill
from referee.reports.markup import finish
from referee.reports.template_loader import TemplateLoader
from referee.web import forms

_MOST_OF_A_ROLE = 100


def shown(rules: HiddenRoleRuleset, settings: Settings | None) -> dict[str, Any]:
    """`usual` has each choice that the form offers, with the game's own value if there is a game."""
    loader, boxes = TemplateLoader(rules.templates), _boxes(rules.setup)

    def say(key: str, **values: Any) -> str:
        return finish(fill(loader.variants(key)[0], key, "plain", values), "plain")

    usual, chosen = new_game.usual_values(rules.name), rules.setup
    if settings:
        chosen = msgspec.convert(settings.setup, Setup)
        house = msgspec.structs.asdict(chosen.house) | chosen.options
        usual |= {key: getattr(chosen, key) for key in ("first_phase", "open_cast", "suggested_lineup") if key in usual}
        usual["house_rules"] = {key: house.get(key, value) for key, value in usual["house_rules"].items()}
    roles = [place.role for place in chosen.cast]
    return {
        "setup": rules.setup,
        "usual": usual,
        "say": say,
        "boxes": boxes,
        "briefs": {role: say(f"briefs.{role}") for role in boxes if f"briefs.{role}" in loader.words},
        "counts": Counter(roles),
        "modified": [role.replace("-", " ") for role in roles if role not in boxes and role != chosen.filler],
        "is_from_a_file": not _fits_the_form(chosen),
    }


def read(rules: HiddenRoleRuleset) -> dict[str, Any]:
    usual = new_game.usual_values(rules.name)
    return {
        **({} if forms.ticked("keep_cast") else _cast(rules.setup, usual)),
        "house_rules": {key: _house_rule(key, value) for key, value in usual["house_rules"].items()},
        **({"open_cast": forms.ticked("open_cast")} if "open_cast" in usual else {}),
        **({"first_phase": forms.text("first_phase")} if forms.text("first_phase") else {}),
        **({"second_accounts": _second_accounts()} if "second_accounts" in request.form else {}),
    }


def _boxes(setup: Setup) -> list[str]:
    """Every role but that of those left over, and those that are only come by in play."""
    later = {role.appeased for role in setup.roles.values()}
    return [role for role in setup.roles if role != setup.filler and role not in later and not setup.roles[role].extra]


def _fits_the_form(chosen: Setup) -> bool:
    """A game file can also define roles, give one to a player, set rival teams, or deal none but the line-up."""
    roles, boxes = composing.in_play(chosen).roles, _boxes(chosen)
    return (
        chosen.own == Own()
        and bool(chosen.cast or chosen.usual_cast)
        and all(place == Place(place.role, roles[place.role].team) for place in chosen.cast)
        and not chosen.casts
        and all(x.role in boxes or x.role not in chosen.roles or chosen.roles[x.role].extra for x in chosen.cast)
    )


def _cast(setup: Setup, usual: dict[str, Any]) -> dict[str, Any]:
    counts = {role: forms.number(f"role-{role}") for role in setup.roles if forms.text(f"role-{role}")}
    cast = [role for role, count in counts.items() for _ in range(min(count, _MOST_OF_A_ROLE))]
    cast += filter(None, map(str.strip, re.split(r"[,\n]", forms.text("more_roles"))))
    lineup = {"suggested_lineup": forms.ticked("suggested_lineup")} if "suggested_lineup" in usual else {}
    return {"roles": cast or usual["roles"], **lineup}


def _second_accounts() -> dict[str, str]:
    """A name may have a plus in it, so the one between two names has a space on each side."""
    pairs: dict[str, str] = {}
    for line in filter(None, map(str.strip, forms.text("second_accounts").splitlines())):
        names = [name.strip() for name in line.split(" + " if " + " in line else "+")]
        if len(names) != 2 or not all(names):
            raise RefereeError(f'"{line}" is not two accounts. Write the player and the second account as Ann + Bea.')
        if pairs.setdefault(*names) != names[1]:
            raise RefereeError(f"{names[0]}'s seat can have only one second account.")
    return pairs


def _house_rule(key: str, usual: object) -> object:
    if isinstance(usual, bool):
        return forms.ticked(key)
    if not (text := forms.text(key)):
        return usual
    return forms.number(key) if isinstance(usual, int) else with_unit(text.lower())
