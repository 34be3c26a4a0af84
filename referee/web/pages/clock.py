"""Deadlines, closing and reopening a phase, and ending the game."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from referee.app import RefereeError, inbox, previews, slips
from referee.game import acts as gm
from referee.game.schedule import Length
from referee.game.state import CONFIRMATION
from referee.web import asking, forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, Doubt, acts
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
        matters=inbox.items(model),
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
    phase, model = forms.same_phase(), visit.game.read()
    if (deadline := model.state.phase.deadline) is None:
        raise RefereeError(said("no-deadline"))
    later = Length.parse(forms.needed("length")).added_to(deadline, model.now, model.state.settings.zone)
    if later <= model.now:
        raise RefereeError(f"{slips.in_deadline(model, later)[0].text} {said('extend-from-now')}")
    return asking.do(gm.GmMovedDeadline(phase, later, **forms.signed()))


@routes.post("/clock/set")
@acts
def set_deadline() -> Done:
    return asking.do(gm.GmMovedDeadline(forms.same_phase(), forms.moment("until"), **forms.signed()))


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
    doubts = [slip.text for slip in slips.in_deadline(visit.game.read(), until)] if until else []
    if doubts and not forms.ticked("anyway"):
        raise Doubt(" ".join([*doubts, said("reopen-takes-back")]))  # going ahead answers that question too
    return forms.told(visit.game.reopen(until=until, anyway=forms.ticked("anyway"), **forms.signed()), "reopened")


@routes.post("/end")
@acts
def end() -> Done:
    model, winners = visit.game.read(), tuple(forms.seats("winner"))
    if model.state.seats and not (model.state.ending or forms.ticked("anyway")):
        key = "end-with-winners" if winners else "end-campaign" if model.kit.is_open_ended else "end-with-no-winner"
        raise Doubt(said(key, names=", ".join(map(model.address, winners))))
    return forms.told(visit.game.act(gm.GmDeclaredEnding(winners, **forms.signed())), to=url_for("outbox.page"))
