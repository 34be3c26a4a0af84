"""Reads a game file into settings."""

import re
from collections.abc import Mapping
from typing import Any

from referee.game.ruleset import Ruleset
from referee.game.schedule import Length
from referee.game.service import Service
from referee.game.settings import Settings
from referee.reading.names import account, valid_name
from referee.reading.tables import Table
from referee.reading.vocabulary import read_words
from referee.reading.zones import read_zone

MAX_PLAYERS = 100
_KEYS = "name title ruleset gm time_zone markup post_link players max_players confirmations phases service words"


def read_settings(file: Table, rules: Ruleset[Any], default_name: str) -> Settings:
    file.allow((*_KEYS.split(), *rules.keys))
    name = file.get("name", str, default_name)
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise file.mistake("name", f'"{name}" must be 1 to 60 letters, digits, spaces or hyphens.')
    players = _players(file)
    confirmations = file.get("confirmations", int, 0)
    if players and confirmations > len(players):
        raise file.mistake("confirmations", f"there are only {len(players)} players to confirm.")
    return Settings(
        name=name,
        title=file.get("title", str, name),
        ruleset=rules.name,
        gms=_gms(file, players),
        time_zone=file.parsed("time_zone", file.get("time_zone", str, "UTC"), read_zone).key,
        markup="bbcode" if file.choice("markup", ("bbcode", "markdown"), "bbcode") == "bbcode" else "markdown",
        post_link=_post_link(file),
        players=players,
        max_players=_max_players(file, players),
        second_accounts=_second_accounts(file, players),
        confirmations=confirmations,
        phases=_phases(file.table("phases"), rules.phases),
        service=Service.read(file.table("service")),
        words=read_words(file.table("words")),
        setup=rules.read_setup(file, players),
    )


def _players(file: Table) -> tuple[str, ...]:
    """A list of names, or a table whose values are for the ruleset to read."""
    listed = file.values.get("players")
    written = list(listed) if isinstance(listed, dict) else file.texts("players", [])
    if len(written) > MAX_PLAYERS:
        raise file.mistake("players", f"a game has at most {MAX_PLAYERS} players.")
    names = [file.parsed("players", name, valid_name) for name in written]
    for index, name in enumerate(names):
        if account(name) in map(account, names[:index]):
            raise file.mistake("players", f'"{name}" is listed twice.')
    return tuple(names)


def _max_players(file: Table, players: tuple[str, ...]) -> int:
    most = file.get("max_players", int, 0)
    if not 0 <= most <= MAX_PLAYERS:
        raise file.mistake("max_players", f"expected a number up to {MAX_PLAYERS}, or 0 for no cap.")
    if 0 < most < len(players):
        raise file.mistake("max_players", f"{len(players)} players are listed already.")
    return most


def _second_accounts(file: Table, players: tuple[str, ...]) -> dict[str, str]:
    """With open sign-ups, whether each player is in the game is known only at the start.

    It is offered by the rulesets that list it among their keys.
    """
    table, pairs = file.table("second_accounts"), dict[str, str]()
    for key, value in table.values.items():
        player = table.chosen(key, key, players) if players else table.parsed(key, key, valid_name)
        second = table.parsed(key, table.checked(key, value, str), valid_name)
        if account(player) in map(account, pairs):
            raise table.mistake(key, "a seat can have only one second account.")
        if account(second) in map(account, (*players, *table.values, *pairs.values(), *_gms(file, players))):
            raise table.mistake(key, f'"{second}" is already in this game.')
        pairs[player] = second
    return pairs


def _gms(file: Table, players: tuple[str, ...]) -> tuple[str, ...]:
    gms = tuple(file.parsed("gm", name, valid_name) for name in file.texts("gm", []))
    for name in gms:
        if account(name) in map(account, players):
            raise file.mistake("gm", f'"{name}" cannot be both the GM and a player.')
    return gms


def _post_link(file: Table) -> str:
    link = file.get("post_link", str, "")
    if link and not (re.match(r"https?://\S+$", link) and "{id}" in link):
        raise file.mistake("post_link", 'expected an address with {id} in it, like "https://forum.example/p/{id}".')
    return link


def _phases(table: Table, defaults: Mapping[str, str]) -> dict[str, tuple[Length, ...]]:
    table.allow(defaults)
    phases = {}
    for kind, default in defaults.items():
        if isinstance(hours := table.values.get(kind), int):
            raise table.mistake(kind, f'{hours} needs a unit and quotes. Did you mean "{hours}h"?')
        texts = table.texts(kind, [default]) or [default]
        phases[kind] = tuple(table.parsed(kind, text, Length.parse) for text in texts)
    return phases
