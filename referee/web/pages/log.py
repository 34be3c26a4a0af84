"""The log, and putting mistakes right."""

from flask import request

from referee.app import browsing, gms
from referee.web import forms
from referee.web.doors import Door
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit

door = Door("log", "gm")


@door.get("/log")
def page() -> str:
    desk, asked = visit.game.desk(), request.args
    seat = asked.get("seat", -1, type=int)
    wanted = browsing.Filter(
        kind=asked.get("kind", ""),
        seat=seat if 0 <= seat < len(desk.state.seats) else None,
        words=asked.get("words", "")[:200],
        only=asked.get("only", ""),
        before=asked.get("before", type=int),
    )
    found, has_more = browsing.find(desk, wanted)
    return show_gm("gm/log", found=found, has_more=has_more, wanted=wanted)


@door.post("/log/<int:entry>/void")
@acts
def void(entry: int) -> Done:
    gms.require_may_undo(visit.game, visit.grant, entry)
    return forms.told(visit.game.void(entry, anyway=forms.ticked("anyway"), **forms.signed()), "voided")


@door.post("/log/<int:entry>/admit")
@acts
def admit(entry: int) -> Done:
    gms.require_may_undo(visit.game, visit.grant, entry)
    return forms.told(visit.game.admit(entry, anyway=forms.ticked("anyway"), **forms.signed()))


@door.post("/log/<int:entry>/rule")
@acts
def rule(entry: int) -> Done:
    return forms.told(visit.game.rule(entry, forms.needed("text"), anyway=forms.ticked("anyway"), **forms.signed()))
