"""Whatever needs the GM's eye."""

from flask import request

from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.paging import paged
from referee.web.showing import show_gm
from referee.web.visit import visit

routes = GuardedRoutes("inbox", "gm")
_PAGE = 50


@routes.get("/inbox")
def page() -> str:
    return show_gm("gm/inbox", matters=paged(visit.game.inbox(), _PAGE))


@routes.post("/inbox/clear")
@acts
def clear() -> Done:
    """Only what the page showed, and nothing that has come in since."""
    return forms.told(visit.game.clear_inbox(forms.number("entry"), *request.form.getlist("entry", type=int)))
