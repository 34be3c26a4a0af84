"""A game's GMs."""

from referee.app.access import co_gms, player_links
from referee.app.access.grants import gm_name
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("team", "gm")


@routes.get("/gms")
def page() -> str:
    model = visit.game.read()
    return show_gm("gm/team", me=gm_name(model, visit.grant), is_first=co_gms.is_first(model, visit.grant))


@routes.post("/gms/invite")
@acts
def invite() -> Done:
    name = forms.account_name("name")
    return Done(Notice(said("gm-link", name=name), link=co_gms.invite(visit.game, visit.grant, name)))


@routes.post("/gms/revoke")
@acts
def revoke() -> Done:
    co_gms.revoke(visit.game, visit.grant, forms.needed("name"))
    if not forms.ticked("player_links"):
        return Done(Notice(said("revoked", name=forms.text("name"))))
    return Done(
        Notice(said("revoked-with-links", name=forms.text("name"), number=len(player_links.renew_all(visit.game))))
    )


@routes.post("/gms/player-links")
@acts
def renew_links() -> Done:
    return Done(Notice(said("links-renewed", number=len(player_links.renew_all(visit.game)))))
