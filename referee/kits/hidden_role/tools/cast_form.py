"""The console's fields for a cast and its house rules."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import msgspec
from flask import request

from referee.app import new_game
from referee.errors import RefereeError
from referee.game.schedule import with_unit
from referee.game.settings import Settings
from referee.kits.hidden_role import composing
from referee.kits.hidden_role.roles import Own, Place, Setup
from referee.kits.hidden_role.ruleset import HiddenRoleRuleset
from referee.kits.hidden_role.tools import pasted_cast, ready_setups
from referee.kits.hidden_role.tools.cast_words import CastWords
from referee.web import forms
from referee.web.words import said

_MOST_OF_A_ROLE = 100


class Deal(NamedTuple):
    cast: Counter[str]
    casts: list[Counter[str]]
    least: int  # players
    for_players: int
    lineup: bool
    is_usual: bool


def to_be_dealt(setup: Setup, players: int) -> Deal:
    cast, *casts = (Counter(place.role for place in each) for each in (setup.cast_for(players), *setup.casts))
    least = cast.total() + max(map(len, setup.casts), default=0)
    return Deal(cast, casts, least, setup.for_players, setup.suggested_lineup, bool(setup.usual_cast))


def shown(rules: HiddenRoleRuleset, settings: Settings | None) -> dict[str, Any]:
    """`usual` has each choice that the form offers, with the game's own value if there is a game."""
    words, boxes = CastWords(rules), _boxes(rules.setup)
    usual, chosen = new_game.usual_values(rules.name), rules.setup
    if settings:
        chosen = msgspec.convert(settings.setup, Setup)
        house = msgspec.structs.asdict(chosen.house) | chosen.options
        usual |= {key: getattr(chosen, key) for key in ("first_phase", "open_cast", "suggested_lineup") if key in usual}
        usual["house_rules"] = {key: house.get(key, value) for key, value in usual["house_rules"].items()}
    is_kept = settings is not None and not _fits_the_form(chosen)
    roles = [] if is_kept else [place.role for place in chosen.cast]
    return {
        "setup": rules.setup,
        "usual": usual,
        "say": words.say,
        "boxes": boxes,
        "briefs": {role: words.say(f"briefs.{role}") for role in boxes if words.can_say(f"briefs.{role}")},
        "counts": Counter(roles),
        "pasted": words.as_pasted(role for role in roles if role not in boxes),
        "read_pasted": partial(pasted_cast.read, rules.setup),
        "summary": words.summary,
        "ready_setups": ready_setups.offered(rules),
        "kept": to_be_dealt(chosen, 0) if is_kept else None,
        "is_from_a_file": is_kept and not (_is_plain(chosen) and (chosen.casts or chosen.for_players)),
    }


def read(rules: HiddenRoleRuleset) -> dict[str, Any]:
    usual, roles = new_game.usual_values(rules.name), _roles(rules.setup)
    values = {
        **({} if forms.ticked("keep_cast") and not roles else _cast(rules.setup, roles, usual)),
        "house_rules": {key: _house_rule(key, value) for key, value in usual["house_rules"].items()},
        **({"open_cast": forms.ticked("open_cast")} if "open_cast" in usual else {}),
        **({"first_phase": forms.text("first_phase")} if forms.text("first_phase") else {}),
        **({"second_accounts": _second_accounts()} if "second_accounts" in request.form else {}),
    }
    if not (name := forms.text("ready_setup")):
        return values
    if roles:
        raise RefereeError(said("ready-and-roles"))
    return ready_setups.named(rules, name).laid_over(values)


def _boxes(setup: Setup) -> list[str]:
    """Every role but that of those left over, and those that are only come by in play."""
    later = {role.appeased for role in setup.roles.values()}
    return [role for role in setup.roles if role != setup.filler and role not in later and not setup.roles[role].extra]


def _is_plain(chosen: Setup) -> bool:
    """A game file can also define roles, give one to a player, or name teams."""
    roles = composing.in_play(chosen).roles
    places = (place for cast in (chosen.cast, *chosen.casts) for place in cast)
    return chosen.own == Own() and all(place == Place(place.role, roles[place.role].team) for place in places)


def _fits_the_form(chosen: Setup) -> bool:
    """Whether the boxes and a pasted list can say all of it."""
    roles, boxes = [place.role for place in chosen.cast], _boxes(chosen)
    return (
        _is_plain(chosen)
        and bool(chosen.cast or chosen.usual_cast)
        and not chosen.casts
        and chosen.for_players == _for_players(chosen, roles)
        and (bool(chosen.modifiers) or all(role in boxes for role in roles))
    )


def _for_players(setup: Setup, roles: list[str]) -> int:
    """A cast that counts its townies is a whole one."""
    return len(roles) if setup.filler in roles else 0


def _roles(setup: Setup) -> list[str]:
    counts = {role: forms.number(f"role-{role}") for role in setup.roles if forms.text(f"role-{role}")}
    boxed = [role for role, count in counts.items() for _ in range(min(count, _MOST_OF_A_ROLE))]
    return boxed + pasted_cast.roles(pasted_cast.read(setup, forms.text("more_roles")))


def _cast(setup: Setup, roles: list[str], usual: dict[str, Any]) -> dict[str, Any]:
    lineup = {"suggested_lineup": forms.ticked("suggested_lineup")} if "suggested_lineup" in usual else {}
    return {"roles": roles or usual["roles"], "for_players": _for_players(setup, roles), **lineup}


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
