"""Deadlines, closing and reopening a phase, and ending the game."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from referee.app import RefereeError, previews
from referee.game import acts as gm
from referee.game.state import CONFIRMATION
from referee.reading.times import read_length
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("clock", "gm")


@routes.get("/clock")
def page() -> str:
    return show_gm("gm/clock")


@routes.get("/close")
def preview() -> ResponseReturnValue:
    model = visit.game.read()
    if model.state.phase.kind not in (*model.state.settings.phases, CONFIRMATION):
        return redirect(url_for("overview.page"), 303)
    return show_gm(
        "gm/close",
        due=model.state.phase.is_due(model.now),
        served=bool(model.service.forum),
        seen=previews.last_change(model),
        preview=previews.of_closing(visit.game),
    )


@routes.post("/close")
@acts
def close() -> Done:
    forms.same_phase()
    forms.require(lambda model: previews.last_change(model) == forms.number("seen"))
    receipt = visit.game.close(early=forms.ticked("early"), all_in=forms.ticked("all_in"), **forms.signed())
    closed = visit.game.read().state.phase.number != forms.number("phase")
    return forms.told(receipt, "closed" if closed else "closing", to=url_for("outbox.page"), brief=True)


@routes.post("/clock/extend")
@acts
def extend() -> Done:
    phase, deadline = forms.same_phase(), visit.game.read().state.phase.deadline
    if deadline is None:
        raise RefereeError(said("no-deadline"))
    return forms.do(gm.GmMovedDeadline(phase, deadline + read_length(forms.needed("length")), **forms.signed()))


@routes.post("/clock/set")
@acts
def set_deadline() -> Done:
    return forms.do(gm.GmMovedDeadline(forms.same_phase(), forms.moment("until"), **forms.signed()))


@routes.post("/clock/pause")
@acts
def pause() -> Done:
    return forms.do(gm.GmPausedClock(**forms.signed()))


@routes.post("/clock/resume")
@acts
def resume() -> Done:
    return forms.do(gm.GmResumedClock(**forms.signed()))


@routes.post("/prod")
@acts
def prod() -> Done:
    receipt = visit.game.prod()
    return forms.told(receipt, "done" if receipt.steps else "no-one-silent")


@routes.post("/reopen")
@acts
def reopen() -> Done:
    forms.same_phase()
    until = forms.moment("until") if forms.text("until") else None
    return forms.told(visit.game.reopen(until=until, anyway=forms.ticked("anyway"), **forms.signed()), "reopened")


@routes.post("/end")
@acts
def end() -> Done:
    receipt = visit.game.act(gm.GmDeclaredEnding(tuple(forms.seats("winner")), **forms.signed()))
    return forms.told(receipt, to=url_for("outbox.page"))
