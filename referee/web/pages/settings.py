"""Changing a game's settings before the start, and putting a game away."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from referee.app import log_text, new_game, settings_text
from referee.game.state import SIGNUPS
from referee.reading.tables import Table
from referee.web import forms, settings_form
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, Doubt, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("settings", "gm")


@routes.get("/settings")
def page() -> ResponseReturnValue:
    model = visit.game.read()
    if model.state.phase.kind != SIGNUPS:
        return redirect(url_for("overview.page"), 303)
    return show_gm("gm/settings", **settings_form.shown(model.rules, model.state.settings))


@routes.post("/settings")
@acts
def from_form() -> Done:
    model = visit.game.read()
    if forms.ticked("open_signups"):
        return _change(Table(settings_form.read(model.rules, []), said("the-form")))
    forms.require(lambda now: bool(now.state.players), "no-one-to-close-on")
    return _change(Table(settings_form.read(model.rules, model.state.players), said("the-form")))


@routes.post("/settings/file")
@acts
def from_file() -> Done:
    return _change(Table.parse(request.form.get("file", "").replace("\r\n", "\n"), said("the-file")))


@routes.post("/put-away")
@acts
def put_away() -> Done:
    state = visit.game.read().state
    if state.seats and not (state.ending or forms.ticked("anyway")):
        raise Doubt(said("put-away-in-play"))
    visit.game.put_away(by=forms.signed()["by"])
    return Done(Notice(said("put-away")), url_for("entrance.games"))


@routes.post("/bring-back")
@acts
def bring_back() -> Done:
    visit.game.put_away(False, by=forms.signed()["by"])
    return Done(Notice(said("brought-back")), url_for("overview.page"))


def _change(file: Table) -> Done:
    """The GMs and the forum have pages of their own, which say who may change them."""
    model = visit.game.read()
    old, service = model.state.settings, model.service
    if model.state.phase.kind != SIGNUPS:
        return Done(Notice(said("settings-too-late"), failed=True), url_for("overview.page"))
    forms.require(lambda now: (now.state.phase.kind, now.state.settings, now.service) == (SIGNUPS, old, service))
    new = new_game.revised(old, file)
    if new.gms != old.gms:
        raise file.mistake("gm", said("gms-elsewhere"))
    if file.has("service") and new.service != service:
        raise file.mistake("service", said("service-elsewhere"))
    changes = settings_text.changes(model, log_text.gm_page(model), old, new)
    if not changes:
        return Done(Notice(said("settings-same")), url_for("overview.page"))
    visit.game.configure(replace(new, service=service), by=forms.signed()["by"])
    model = visit.game.read()
    remarks = [log_text.gm_page(model).line("settings.changed", changes=changes), settings_form.understood(model)]
    return Done(Notice(said("saved"), remarks=remarks), url_for("overview.page"))
