"""Making a game, from a form or from a game file. Whoever makes one is its first GM."""

from collections.abc import Iterator
from typing import Any

from flask import abort, request, url_for

from referee.app import RefereeError, new_game
from referee.app.access.grants import as_gm
from referee.app.connecting import linking
from referee.app.kit import kit_of
from referee.app.rulesets import installed, ruleset
from referee.reading.names import read_names
from referee.reading.tables import Table
from referee.web import forms, settings_form
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.pages import connecting
from referee.web.showing import show
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("creating", "organiser")


@routes.get("/new")
def choose() -> str:
    return show("new_ruleset", rulesets=list(installed()), systems=[*_systems()])


@routes.get("/new/<name>")
def page(name: str) -> str:
    rules = ruleset(name) if name in installed() else abort(404)
    return show("new_game", name=name, kit=kit_of(rules).name, **settings_form.shown(rules))


@routes.post("/new/<name>")
@acts
def from_form(name: str) -> Done:
    rules = ruleset(name) if name in installed() else abort(404)
    values = settings_form.read(rules, read_names(forms.text("players")))
    return _create(Table(values | {"gm": forms.account_name("gm")}, said("the-form")))


@routes.post("/new")
@acts
def from_file() -> Done:
    return _create(Table.parse(request.form.get("file", "").replace("\r\n", "\n"), said("the-file")))


def _systems() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each example's ruleset and name, and what it says of itself."""
    for rules in installed():
        for name, text in new_game.example_systems(rules).items():
            yield rules, name, new_game.system_values(text, name)["system"]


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
        done = connecting.checked(game, "created-on-forum")
    else:
        done = Done(Notice(said("created")), url_for("overview.page", game=game.name))
    done.notice.remarks.append(settings_form.understood(game.read()))
    return done
