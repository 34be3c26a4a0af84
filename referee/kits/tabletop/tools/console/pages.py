"""How campaigns make the shared pages their own. A rule system's parts of them are templates, under its name."""

from functools import cache, partial
from itertools import islice
from typing import Any

from flask import request

from referee.app import new_game
from referee.app.read_model import ReadModel
from referee.game.ruleset import Ruleset
from referee.game.settings import Settings
from referee.kits.tabletop.tools import campaign, spotlight
from referee.kits.tabletop.tools.console import character_form, commands, records
from referee.kits.tabletop.tools.console.parts import offered, own_forms
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.tables import Table
from referee.web import forms
from referee.web.kit_pages import KitPages
from referee.web.words import said

_LATEST = 5  # rolls or results, on a page that is about something else
_POSTS = 20


class TabletopPages(KitPages):
    routes = (*commands.ROUTES, *character_form.ROUTES, *records.ROUTES)
    takes_free_text = False  # its own box also shows what was refused

    def for_new_game(self, rules: Ruleset[Any], settings: Settings | None) -> dict[str, Any]:
        chosen = settings.setup if settings else new_game.usual_values(rules.name)
        house = {key: chosen["house_rules"].get(key, usual) for key, usual in _usual_house_rules(rules.name).items()}
        examples = new_game.example_systems(rules.name)
        system = examples.get(request.args.get("system", ""), "") if examples else None
        return {"chosen": chosen, "house": house, "own": own_forms(rules.name), "system_file": system}

    def read_new_game(self, rules: Ruleset[Any]) -> dict[str, Any]:
        house = {key: _house_rule(f"house-{key}", usual) for key, usual in _usual_house_rules(rules.name).items()}
        file = Table.parse(forms.text("more_rules"), said("more-house-rules"))
        more = file.table("house_rules") if list(file.values) == ["house_rules"] else file  # as a game file has them
        if twice := [key for key in more.values if key in house]:
            raise more.mistake(twice[0], said("set-twice"))
        system = new_game.system_values(forms.text("system_file"), said("the-system-file"))
        at_the_table = {"sheets": forms.needed("sheets"), "absent": forms.text("absent")}
        return at_the_table | {"house_rules": house | more.values} | system

    def for_overview(self, model: ReadModel) -> dict[str, Any]:
        return {**offered(model), "rolls": _latest_rolls(model, GM)}

    def for_player(self, model: ReadModel, seat: int, *, is_open: bool) -> dict[str, Any]:
        results = list(islice(campaign.results(model, seat), _LATEST))
        chosen = request.args.get("as", "")
        latest = {"results": results, "rolls": _latest_rolls(model, seat), "spotlight": spotlight.posts(model)}
        return {
            **offered(model),
            **latest,
            "chosen": chosen,
            "form_for": partial(character_form.CharacterForm, model, seat),
        }

    def for_public(self, model: ReadModel) -> dict[str, Any]:
        return {"rolls": _latest_rolls(model, EVERYONE), "posts": campaign.reports(model, latest=_POSTS)}


def _latest_rolls(model: ReadModel, viewer: Viewer) -> list[campaign.HistoryLine]:
    return campaign.rolls(model, viewer, told=viewer != GM)[::-1][:_LATEST]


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
