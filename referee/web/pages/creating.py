"""Making a game, from a form or from a game file. Whoever makes one is its first GM."""

import re
from typing import Any
from zoneinfo import available_timezones

from flask import abort, request, url_for

from referee.app import RefereeError, new_game
from referee.app.access.grants import as_gm
from referee.app.connecting import linking
from referee.app.kit import kit_of
from referee.app.rulesets import installed, ruleset
from referee.reading.tables import Table
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.kit_pages import pages_of
from referee.web.pages import connecting
from referee.web.showing import show
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("creating", "organiser")


@routes.get("/new")
def choose() -> str:
    return show("new_ruleset", rulesets=list(installed()))


@routes.get("/new/<name>")
def page(name: str) -> str:
    rules = ruleset(name) if name in installed() else abort(404)
    kit, zones = kit_of(rules), sorted(zone for zone in available_timezones() if "/" in zone)
    return show(
        "new_game", name=name, kit=kit.name, phases=rules.phases, zones=zones, **pages_of(kit).for_new_game(rules)
    )


@routes.post("/new/<name>")
@acts
def from_form(name: str) -> Done:
    rules = ruleset(name) if name in installed() else abort(404)
    # A forum name can hold a comma, so commas part names only where all are on one line.
    listed = forms.text("players")
    players = [each.strip() for each in listed.split("\n" if "\n" in listed else ",") if each.strip()]
    values: dict[str, Any] = {
        "ruleset": name,
        "title": forms.needed("title"),
        "gm": forms.needed("gm"),
        "players": players,
        "phases": {
            kind: re.split(r"\s*;\s*", forms.text(f"phase-{kind}") or usual) for kind, usual in rules.phases.items()
        },
        **{key: forms.text(key) for key in ("time_zone", "markup", "post_link") if forms.text(key)},
        **({"confirmations": forms.number("confirmations")} if forms.text("confirmations") else {}),
    }
    return _create(Table(values | pages_of(kit_of(rules)).read_new_game(rules, players), said("the-form")))


@routes.post("/new")
@acts
def from_file() -> Done:
    return _create(Table.parse(request.form.get("file", "").replace("\r\n", "\n"), said("the-file")))


def _create(file: Table) -> Done:
    referee, limit = visit.console.referee, visit.console.new_games
    if limit.is_reached():
        raise RefereeError(said("too-many"))
    settings = new_game.from_form(file, referee.games())
    link = connecting.looked_at(forms.text("thread_link"), settings) if forms.text("thread_link") else None
    game = referee.open(link.fitted(settings, settings.service) if link else settings)
    limit.count()
    visit.access.add(visit.session, as_gm(game.read()))
    if link:
        linking.tie(game, link, settings.gms[0])
        return connecting.checked(game, "created-on-forum")
    return Done(Notice(said("created")), url_for("overview.page", game=game.name))
