"""Writes a first game file for a GM to fill in, and reads one as a new game or as a change to a game."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from typing import Any

from jinja2 import TemplateNotFound
from msgspec.structs import asdict, replace

from referee.app.kit import kit_of
from referee.app.rulesets import installed, ruleset, settings_from
from referee.errors import RefereeError
from referee.game.settings import Settings
from referee.reading.tables import Table
from referee.reports.jinja import from_files


def game_file(
    rules: str, title: str, gm: str, players: Sequence[str], zone: str, markup: str, ready: str = "", system: str = ""
) -> str:
    """The file's text, which is known to read back without a mistake.

    `ready` names a ready set-up, and `system` is the text of a system file.
    """
    chosen = ruleset(rules)
    values = {
        "ruleset": rules,
        "title": title,
        "gm": gm or [],
        "players": list(players),
        "zone": zone,
        "markup": markup,
    }
    environment = from_files(chosen.templates, lstrip_blocks=False)
    try:
        template = environment.select_template(["game.toml", "game_base.toml"])
    except TemplateNotFound:
        raise RefereeError(f'The ruleset "{rules}" has no game file to start from. Write one yourself.') from None
    # JSON's strings and lists are also TOML's.
    text = template.render(
        {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()},
        size=len(players),
        system=system.strip(),
        setup=getattr(chosen, "setup", None),
        ready=kit_of(chosen).ready_setup(chosen, ready) if ready else None,
    )
    settings_from(Table.parse(text, "the new game file"), "game")
    return f"{text}\n"


def example_systems(rules: str) -> dict[str, str]:
    """The text of each system file that comes with a ruleset, by name."""
    paths = (path for folder in ruleset(rules).templates for path in sorted(folder.glob("systems/*.toml")))
    return {path.stem: path.read_text("utf-8") for path in paths}


def system_values(text: str, source: str) -> dict[str, Any]:
    """A system file is the part of a game file that holds the rules, and can set nothing else."""
    file = Table.parse(text, source)
    file.allow(("system", "tables", "decks"))
    return file.values


def usual_values(rules: str) -> dict[str, Any]:
    """What a first game file would say."""
    return Table.parse(game_file(rules, "", "", (), "UTC", "bbcode"), "the new game file").values


def from_form(file: Table, taken: Collection[str]) -> Settings:
    """The settings of a game that is made in the console, under a name that no other game has."""
    words = re.findall(r"[^\W_]+", file.get("title", str, "").casefold())
    stem = "-".join(words)[:50].strip("-") or "game"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    settings = settings_from(file, next(name for name in names if name not in taken))
    if settings.service.forum:  # or any organiser could point the referee's forum account at any thread
        raise file.mistake("service", "only whoever runs the server can set this. Paste the thread's link under Forum.")
    if not settings.gms:
        raise file.mistake("gm", "give your name on the forum.")
    return settings


def revised(old: Settings, file: Table) -> Settings:
    """A game's settings as a file would change them. What it leaves out stays as it is, except for the service."""
    file.values |= left_out({"ruleset": old.ruleset, "gm": list(old.gms)}, file)
    if file.choice("ruleset", installed()) != old.ruleset:
        raise file.mistake("ruleset", f'a game keeps its ruleset, "{old.ruleset}". For another, make a new game.')
    new = kit_of(ruleset(old.ruleset)).revised(old, file, lambda table: settings_from(table, old.name))
    kept = left_out({key: value for key, value in asdict(old).items() if key not in ("gms", "service", "setup")}, file)
    phases = new.phases | left_out(old.phases, file.table("phases"))
    return replace(new, **kept | {"name": old.name, "phases": phases})


def left_out(values: Mapping[str, Any], table: Table) -> dict[str, Any]:
    return {key: value for key, value in values.items() if not table.has(key)}
