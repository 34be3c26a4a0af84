"""Writes a first game file for a GM to fill in."""

import json
from collections.abc import Sequence

from jinja2 import FileSystemLoader, StrictUndefined, TemplateNotFound
from jinja2.sandbox import SandboxedEnvironment

from referee.app.rulesets import ruleset, settings_from
from referee.errors import RefereeError
from referee.reading.tables import Table


def game_file(rules: str, title: str, gm: str, players: Sequence[str], zone: str, markup: str) -> str:
    """The file's text, which is known to read back without a mistake."""
    chosen = ruleset(rules)
    values = {
        "ruleset": rules,
        "title": title,
        "gm": gm or [],
        "players": list(players),
        "zone": zone,
        "markup": markup,
    }
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(chosen.templates), undefined=StrictUndefined, trim_blocks=True
    )
    try:
        template = environment.select_template(["game.toml", "game_base.toml"])
    except TemplateNotFound:
        raise RefereeError(f'The ruleset "{rules}" has no game file to start from. Write one yourself.') from None
    # JSON's strings and lists are also TOML's.
    text = template.render(
        {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()},
        size=len(players),
        setup=getattr(chosen, "setup", None),
    )
    settings_from(Table.parse(text, "the new game file"), "game")
    return f"{text}\n"
