"""Deadlines, closing and reopening a phase, and ending the game."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from referee.app import RefereeError, previews
from referee.game import acts as gm
from referee.game.state import CONFIRMATION
from referee.reading.times import read_length
from referee.web import forms
from referee.web.doors import Door
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

door = Door("clock", "gm")


@door.get("/clock")
def page() -> str:
    return show_gm("gm/clock")


@door.get("/close")
def preview() -> ResponseReturnValue:
    desk = visit.game.desk()
    if desk.state.phase.kind not in (*desk.state.settings.phases, CONFIRMATION):
        return redirect(url_for("overview.page"), 303)
    return show_gm(
        "gm/close",
        due=desk.state.phase.is_due(desk.now),
        served=bool(desk.dealings.service.forum),
        seen=previews.last_change(desk),
        preview=previews.of_closing(visit.game),
    )


@door.post("/close")
@acts
def close() -> Done:
    forms.same_phase()
    forms.require(lambda desk: previews.last_change(desk) == forms.number("seen"))
    receipt = visit.game.close(early=forms.ticked("early"), all_in=forms.ticked("all_in"), **forms.signed())
    closed = visit.game.desk().state.phase.number != forms.number("phase")
    return forms.told(receipt, "closed" if closed else "closing", to=url_for("outbox.page"), brief=True)


@door.post("/clock/extend")
@acts
def extend() -> Done:
    phase, deadline = forms.same_phase(), visit.game.desk().state.phase.deadline
    if deadline is None:
        raise RefereeError(said("no-deadline"))
    return forms.do(gm.GmMovedDeadline(phase, deadline + read_length(forms.needed("length")), **forms.signed()))


@door.post("/clock/set")
@acts
def set_deadline() -> Done:
    return forms.do(gm.GmMovedDeadline(forms.same_phase(), forms.moment("until"), **forms.signed()))


@door.post("/clock/pause")
@acts
def pause() -> Done:
    return forms.do(gm.GmPausedClock(**forms.signed()))


@door.post("/clock/resume")
@acts
def resume() -> Done:
    return forms.do(gm.GmResumedClock(**forms.signed()))


@door.post("/prod")
@acts
def prod() -> Done:
    receipt = visit.game.prod()
    return forms.told(receipt, "done" if receipt.steps else "no-one-silent")


@door.post("/reopen")
@acts
def reopen() -> Done:
    forms.same_phase()
    until = forms.moment("until") if forms.text("until") else None
    return forms.told(visit.game.reopen(until=until, anyway=forms.ticked("anyway"), **forms.signed()), "reopened")


@door.post("/end")
@acts
def end() -> Done:
    receipt = visit.game.act(gm.GmDeclaredEnding(tuple(forms.seats("winner")), **forms.signed()))
    return forms.told(receipt, to=url_for("outbox.page"))
