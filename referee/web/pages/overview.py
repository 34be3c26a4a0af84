"""The GM's first page of a game: where it stands, what to do next, and the start."""

from flask import url_for

from referee.app import RefereeError, inbox, thread_news
from referee.game.acts import GmSignedUp
from referee.reading.names import read_names
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, Doubt, acts
from referee.web.kit_pages import pages_of
from referee.web.pages.connecting import doubts_about_players
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("overview", "gm")
_STARTED = {"gm": "started", "pages": "started-followed", "account": "started-served"}


@routes.get("")
def page() -> str:
    model = visit.game.read()
    return show_gm(
        "gm/overview",
        matters=inbox.items(model),
        is_put_away=model.is_put_away,
        thread_link=thread_news.given_link(model),
        address=visit.console.address,
        **pages_of(model.kit).for_overview(model),
    )


@routes.post("/sign-up")
@acts
def sign_up() -> Done:
    typed, out = forms.needed("names"), forms.ticked("out")
    # One who is taken off is named exactly as on the list.
    names = typed.split("\n") if out else read_names(typed)
    if not names:
        raise RefereeError(said("no-names"))
    return forms.do(*(GmSignedUp(name.strip(), not out, **forms.signed()) for name in names if name.strip()))


@routes.post("/thread-link")
@acts
def link_thread() -> Done:
    visit.game.link_thread(forms.text("url"), by=forms.signed()["by"])
    return Done(Notice(said("saved")))


@routes.post("/start")
@acts
def start() -> Done:
    if not forms.ticked("anyway") and (found := [*visit.game.warnings(), *doubts_about_players(visit.game)]):
        raise Doubt(" ".join(found))
    receipt, sender = visit.game.start(by=forms.signed()["by"]), visit.game.read().mailboxes[-1].kind
    to = url_for("overview.page" if sender == "account" else "outbox.page")
    return forms.told(receipt, _STARTED[sender], to=to, brief=True)
