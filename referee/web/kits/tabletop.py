"""How campaigns make the shared pages their own. A rule system's parts of them are templates, under its name."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from flask import request

from referee.app import Game, campaign, new_game
from referee.app.desk import Desk
from referee.game.ruleset import Ruleset
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.tables import Table
from referee.web import forms
from referee.web.kits import tabletop_commands, tabletop_records
from referee.web.kits.kit import Kit, audited_page
from referee.web.kits.tabletop_parts import is_tabletop, offered, own_forms
from referee.web.words import said

_LATEST = 5  # rolls or results, on a page that is about something else
_POSTS = 20


class Tabletop(Kit):
    name = "tabletop"
    doors = (*tabletop_commands.DOORS, *tabletop_records.DOORS)
    takes_free_text = False  # its own box also shows what was refused

    def fits(self, rules: Ruleset[Any]) -> bool:
        return is_tabletop(rules)

    def for_new_game(self, rules: Ruleset[Any]) -> dict[str, Any]:
        return {"house": _usual_house_rules(rules.name), "own": own_forms(rules.name)}

    def read_new_game(self, rules: Ruleset[Any], players: Sequence[str]) -> dict[str, Any]:
        house = {key: _house_rule(f"house-{key}", usual) for key, usual in _usual_house_rules(rules.name).items()}
        file = Table.parse(forms.text("more_rules"), said("more-house-rules"))
        more = file.table("house_rules") if list(file.values) == ["house_rules"] else file  # as a game file has them
        if twice := [key for key in more.values if key in house]:
            raise more.mistake(twice[0], said("set-twice"))
        return {"sheets": forms.needed("sheets"), "absent": forms.text("absent"), "house_rules": house | more.values}

    def for_overview(self, desk: Desk) -> dict[str, Any]:
        return {**offered(desk), "rolls": _latest_rolls(desk, GM)}

    def for_player(self, desk: Desk, seat: int, *, is_open: bool) -> dict[str, Any]:
        results = list(islice(campaign.results(desk, seat), _LATEST))
        chosen = request.args.get("as", "")
        return {**offered(desk), "results": results, "rolls": _latest_rolls(desk, seat), "chosen": chosen}

    def for_public(self, desk: Desk) -> dict[str, Any]:
        return {"rolls": _latest_rolls(desk, EVERYONE), "posts": campaign.reports(desk, latest=_POSTS)}

    def replay(self, game: Game) -> str:
        return audited_page(game)


def _latest_rolls(desk: Desk, viewer: Viewer) -> list[campaign.Line]:
    return campaign.rolls(desk, viewer, told=viewer != GM)[::-1][:_LATEST]


@cache
def _usual_house_rules(ruleset: str) -> dict[str, Any]:
    """Those that fit in a field. Tables, such as a list of classes, are typed as a game file has them."""
    usual = new_game.usual_values(ruleset).get("house_rules", {})
    return {key: value for key, value in usual.items() if not isinstance(value, dict)}


def _house_rule(field: str, usual: object) -> object:
    if isinstance(usual, bool):
        return forms.ticked(field)
    if not (text := forms.text(field)):
        return usual
    if isinstance(usual, list):
        return [each.strip() for each in text.replace("\n", ",").split(",") if each.strip()]
    return forms.number(field) if isinstance(usual, int) else text
