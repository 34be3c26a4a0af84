"""Reads the cast and the house rules from a game file."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.game.game_file import MAX_PLAYERS
from referee.kits.hidden_role import composing, own_file
from referee.kits.hidden_role.roles import DAY, NIGHT, HouseRules, Place, Setup
from referee.reading.lengths import read_length
from referee.reading.names import account, valid_name
from referee.reading.tables import Table

KEYS = ("roles", "casts", "for_players", "first_phase", "open_cast", "house_rules", "suggested_lineup", *own_file.KEYS)
# The fields of a setup that those keys fill.
CAST_FIELDS = ("cast", "casts", "for_players", "usual_cast", "suggested_lineup", "own")
CHOSEN = (*CAST_FIELDS, "house", "options", "first_phase", "open_cast")
USUAL = "usual"  # in place of a list of roles
UNCLEAR_WAIT = "6h"
MAX_CASTS = 100
MAX_INFO = 2_000


def read_setup(file: Table, players: tuple[str, ...], definitions: Setup, effects: Collection[str]) -> Setup:
    definitions = own_file.with_own(file, definitions, effects)
    known = composing.in_play(definitions)
    usual = _usual_cast(file, definitions)
    cast = () if usual else (*_pinned(file, players, known), *_dealt(file, known))
    casts = _casts(file, known)
    suggested = file.get("suggested_lineup", bool, bool(definitions.lineup) and not (cast or casts))
    if suggested and not definitions.lineup:
        raise file.mistake("suggested_lineup", "this ruleset suggests none.")
    if not (cast or casts or usual or suggested):
        raise file.mistake("roles", f'list the roles to deal. Everyone left over is a "{definitions.filler}".')
    most = len(cast) + max(map(len, casts), default=0)
    if players and most > len(players):
        raise file.mistake("casts" if casts else "roles", f"there are {most} roles for {len(players)} players.")
    house = file.table("house_rules")
    house.allow([*(field.name for field in msgspec.structs.fields(HouseRules)), *definitions.options])
    house.values = msgspec.structs.asdict(definitions.house) | {"unclear_wait": UNCLEAR_WAIT} | house.values
    if isinstance(house.values["daytalk"], bool):
        house.values["daytalk"] = "always" if house.values["daytalk"] else "never"
    rules = house.fill(HouseRules)
    for key, length in (("prod_after", rules.prod_after), ("unclear_wait", rules.unclear_wait)):
        if length != "off":
            house.parsed(key, length, read_length)
    if rules.majority_from_day < 1:
        raise house.mistake(
            "majority_from_day", "expected 1 or more. For no majority on any day, set majority = false."
        )
    if 0 < rules.max_posts < rules.min_posts:
        raise house.mistake("max_posts", f"no one could then make the minimum of {rules.min_posts}.")
    setup = replace(
        definitions,
        cast=cast,
        casts=casts,
        for_players=_for_players(file, most),
        usual_cast=usual,
        house=rules,
        options={name: house.get(name, bool, default) for name, default in definitions.options.items()},
        first_phase=file.choice("first_phase", (DAY, NIGHT), definitions.first_phase),
        open_cast=file.get("open_cast", bool, False),
        suggested_lineup=suggested,
    )
    check_nightless(file, setup)
    return setup


def _for_players(file: Table, roles: int) -> int:
    players = file.get("for_players", int, 0)
    if players and not roles <= players <= MAX_PLAYERS:
        raise file.mistake("for_players", f"there are {roles} roles, so expected {roles} to {MAX_PLAYERS}.")
    return players


def _casts(file: Table, setup: Setup) -> tuple[tuple[Place, ...], ...]:
    listed = file.get("casts", list, [])
    if len(listed) > MAX_CASTS:
        raise file.mistake("casts", f"a game has at most {MAX_CASTS} of these.")
    if not all(isinstance(cast, list) for cast in listed):
        raise file.mistake("casts", 'write each in brackets of its own: [["goon", "cop"], ["goon", "doctor"]].')
    return tuple(tuple(_place(file, "casts", entry, setup, may_bond=False) for entry in cast) for cast in listed)


def check_nightless(file: Table, setup: Setup) -> None:
    """Nothing may be dealt, or come by later, that only works at night (N16)."""
    if not setup.house.nightless:
        return
    setup = composing.in_play(setup)
    if setup.first_phase != DAY or setup.house.night_zero != "off":
        raise file.mistake("first_phase", "a nightless game starts with a day.")
    dealt = [place.role for cast in (setup.cast_for(MAX_PLAYERS), *setup.casts) for place in cast]
    later = [role for name in dealt for role in setup.roles[name].backs_up.values()]
    setup = composing.with_roles(setup, later)
    for role in (*dealt, *later):
        if any(ability.step for ability in setup.abilities_of(role).values()):
            raise file.mistake("house_rules.nightless", f'"{role}" acts at night, so it cannot be in a nightless game.')


def _usual_cast(file: Table, definitions: Setup) -> tuple[tuple[int, str], ...]:
    """It is cut to size at the deal, when it is known how many play."""
    if str(file.values.get("roles")).lower() != USUAL:
        return ()
    if not definitions.usual_cast:
        raise file.mistake("roles", "this ruleset has no usual cast. List the roles to deal.")
    if isinstance(file.values.get("players"), dict):
        raise file.mistake("roles", "a table of players picks roles of its own, so list the others too.")
    return definitions.usual_cast


def _dealt(file: Table, setup: Setup) -> list[Place]:
    listed = file.get("roles", list, [])
    return [_place(file, "roles", entry, setup, may_bond=False) for entry in listed]


def _pinned(file: Table, players: tuple[str, ...], setup: Setup) -> list[Place]:
    """In a [players] table, each name has a role, or "random" to be dealt one."""
    if not isinstance(file.values.get("players"), dict):
        return []
    table = file.table("players")
    places = {
        name: replace(_place(table, key, entry, setup, may_bond=True), player=name)
        for name, (key, entry) in zip(players, table.values.items(), strict=True)
        if str(entry).lower() != "random"
    }
    return [_with_bonds(table, place, players, places, setup) for place in places.values()]


def _place(table: Table, key: str, entry: Any, setup: Setup, *, may_bond: bool) -> Place:
    if not isinstance(entry, dict):
        role, definition = table.parsed(key, table.checked(key, entry, str), partial(composing.find, setup))
        return Place(role, definition.team)
    fields = table.nested(key, entry)
    role, definition = fields.parsed("role", fields.get("role", str), partial(composing.find, setup))
    if picked := [bond for bond in definition.bonds if bond in entry and not may_bond]:
        raise fields.mistake(picked[0], "pick it under [players], or after the deal with `referee assign`.")
    optional = {setup.team_key: definition.team, "info": "informed" in definition.traits}
    fields.allow(["role", *definition.bonds, *(key for key, applies in optional.items() if applies)])
    if len(info := fields.get("info", str, "").strip()) > MAX_INFO:
        raise fields.mistake("info", f"it is at most {MAX_INFO:,} characters long.")
    team = definition.team and fields.parsed(
        setup.team_key, fields.get(setup.team_key, str, definition.team), valid_name
    )
    bonds = {bond: fields.get(bond, str) for bond in definition.bonds if bond in entry}
    return Place(role, account(team), bonds=bonds, info=info)


def _with_bonds(table: Table, place: Place, players: tuple[str, ...], places: dict[str, Place], setup: Setup) -> Place:
    bonds = {}
    for name, written in place.bonds.items():
        key, bond = f"{place.player}.{name}", setup.bonds[name]
        other = bonds[name] = table.chosen(key, written, [each for each in players if each != place.player])
        if not bond.any_side and (
            other not in places or composing.find(setup, places[other].role)[1].side != bond.side
        ):
            raise table.mistake(key, f'{other} must be given a role of the side "{bond.side}".')
    return replace(place, bonds=bonds)
