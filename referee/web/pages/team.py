"""A game's GMs."""

from referee.app import gms
from referee.app.access import gm_name
from referee.web import forms
from referee.web.console import Notice
from referee.web.doors import Door
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

door = Door("team", "gm")


@door.get("/gms")
def page() -> str:
    desk = visit.game.desk()
    return show_gm("gm/team", me=gm_name(desk, visit.grant), is_first=gms.is_first(desk, visit.grant))


@door.post("/gms/invite")
@acts
def invite() -> Done:
    name = forms.needed("name")
    return Done(Notice(said("gm-link", name=name), link=gms.invite(visit.game, visit.grant, name)))


@door.post("/gms/revoke")
@acts
def revoke() -> Done:
    gms.revoke(visit.game, visit.grant, forms.needed("name"))
    return Done(Notice(said("revoked", name=forms.text("name"))))
