"""The players: who holds each seat, and each one's private link."""

from flask import abort

from referee.app.access.grants import as_player
from referee.game import acts as gm
from referee.reading.names import without_marker
from referee.web import asking, forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.kit_pages import pages_of
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("seats", "gm")


@routes.get("/players")
def page() -> str:
    return show_gm("gm/players")


@routes.get("/players/<int:seat>")
def one(seat: int) -> str:
    model = visit.game.read()
    if seat >= len(model.state.seats):
        abort(404)
    return show_gm("gm/seat", seat=seat, **pages_of(model.kit).for_seat(model, seat))


@routes.post("/players/<int:seat>/link")
@acts
def link(seat: int) -> Done:
    model = visit.game.read()
    grant = as_player(model, forms.real_seat(seat))
    if forms.ticked("revoke"):
        visit.access.revoke(grant)
    key = "player-link" if visit.access.reaches_players else "local-link"
    return Done(Notice(said(key, name=model.address(seat)), link=visit.access.link(grant)))


@routes.post("/players/<int:seat>/enter")
@acts
def enter(seat: int) -> Done:
    return forms.do(gm.GmEnteredMessage(seat, forms.needed("text"), **forms.signed()))


@routes.post("/players/<int:seat>/replace")
@acts
def replace(seat: int) -> Done:
    return asking.do(gm.GmReplacedPlayer(seat, without_marker(forms.needed("name")), **forms.signed()))


@routes.post("/players/<int:seat>/seek")
@acts
def seek(seat: int) -> Done:
    return asking.do(gm.GmSoughtReplacement(seat, not forms.ticked("found"), **forms.signed()))


@routes.post("/players/<int:seat>/rename")
@acts
def rename(seat: int) -> Done:
    return asking.do(gm.GmRenamedPlayer(forms.real_seat(seat), forms.account_name("name"), **forms.signed()))


@routes.post("/players/<int:seat>/alias")
@acts
def alias(seat: int) -> Done:
    return forms.do(gm.GmSetAlias(seat, forms.account_name("name"), **forms.signed()))


@routes.post("/players/<int:seat>/away")
@acts
def away(seat: int) -> Done:
    return asking.do(
        gm.GmNotedAbsence(seat, None if forms.ticked("back_now") else forms.moment("until"), **forms.signed())
    )
