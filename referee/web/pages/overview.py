"""The GM's first page of a game: where it stands, what to do next, and the start."""

from flask import url_for

from referee.app import inbox, simulation
from referee.game.acts import GmSignedUp
from referee.web import forms
from referee.web.doors import Door
from referee.web.forms import Done, Doubt, acts
from referee.web.kits import kit_of
from referee.web.showing import show_gm
from referee.web.visit import visit

door = Door("overview", "gm")


@door.get("")
def page() -> str:
    desk = visit.game.desk()
    return show_gm(
        "gm/overview",
        matters=inbox.matters(desk),
        address=visit.console.address,
        **kit_of(desk.history.rules).for_overview(desk),
    )


@door.post("/sign-up")
@acts
def sign_up() -> Done:
    names = (name.strip() for name in forms.needed("names").split("\n"))
    return forms.do(*(GmSignedUp(name, not forms.ticked("out"), **forms.signed()) for name in names if name))


@door.post("/start")
@acts
def start() -> Done:
    state = visit.game.desk().state
    if not (state.seats or forms.ticked("anyway")) and (
        found := simulation.warnings(state.settings, len(state.signups))
    ):
        raise Doubt(" ".join(found))
    return forms.told(visit.game.start(by=forms.signed()["by"]), "started", to=url_for("outbox.page"), brief=True)
