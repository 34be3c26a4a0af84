"""The GM's first page of a game: where it stands, what to do next, and the start."""

from flask import url_for

from referee.app import inbox
from referee.game.acts import GmSignedUp
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, Doubt, acts
from referee.web.kit_pages import pages_of
from referee.web.showing import show_gm
from referee.web.visit import visit

routes = GuardedRoutes("overview", "gm")


@routes.get("")
def page() -> str:
    model = visit.game.read()
    return show_gm(
        "gm/overview",
        matters=inbox.items(model),
        address=visit.console.address,
        **pages_of(model.kit).for_overview(model),
    )


@routes.post("/sign-up")
@acts
def sign_up() -> Done:
    names = (name.strip() for name in forms.needed("names").split("\n"))
    return forms.do(*(GmSignedUp(name, not forms.ticked("out"), **forms.signed()) for name in names if name))


@routes.post("/start")
@acts
def start() -> Done:
    if not forms.ticked("anyway") and (found := visit.game.warnings()):
        raise Doubt(" ".join(found))
    return forms.told(visit.game.start(by=forms.signed()["by"]), "started", to=url_for("outbox.page"), brief=True)
