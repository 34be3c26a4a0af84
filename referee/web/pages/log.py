"""The log, and putting mistakes right."""

from flask import request

from referee.app import log_search
from referee.app.access import co_gms
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit

routes = GuardedRoutes("log", "gm")


@routes.get("/log")
def page() -> str:
    model, asked = visit.game.read(), request.args
    seat = asked.get("seat", -1, type=int)
    wanted = log_search.Filter(
        kind=asked.get("kind", ""),
        seat=seat if 0 <= seat < len(model.state.seats) else None,
        words=asked.get("words", "")[:200],
        only=asked.get("only", ""),
        before=asked.get("before", type=int),
    )
    found, has_more = log_search.find(model, wanted)
    return show_gm("gm/log", found=found, has_more=has_more, wanted=wanted)


@routes.post("/log/<int:entry>/void")
@acts
def void(entry: int) -> Done:
    co_gms.require_may_undo(visit.game, visit.grant, entry)
    return forms.told(visit.game.void(entry, anyway=forms.ticked("anyway"), **forms.signed()), "voided")


@routes.post("/log/<int:entry>/admit")
@acts
def admit(entry: int) -> Done:
    co_gms.require_may_undo(visit.game, visit.grant, entry)
    return forms.told(visit.game.admit(entry, anyway=forms.ticked("anyway"), **forms.signed()))


@routes.post("/log/<int:entry>/rule")
@acts
def rule(entry: int) -> Done:
    return forms.told(visit.game.rule(entry, forms.needed("text"), anyway=forms.ticked("anyway"), **forms.signed()))
