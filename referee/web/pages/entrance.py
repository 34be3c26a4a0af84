"""The list of games, signing in and out, and the files that pages load."""

from typing import NamedTuple

from flask import Response, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from referee.app.access.grants import ORGANISER, gm_name, holds
from referee.log.tokens import Grant
from referee.web import forms, front_page
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice, SignIn
from referee.web.forms import Done, acts
from referee.web.paging import paged
from referee.web.showing import show
from referee.web.visit import visit
from referee.web.words import FOLDER, said

routes = GuardedRoutes("entrance", "anyone")

# Named here, as Windows takes a file's type from a registry that other programs get wrong.
_FILES = {
    "base.css": ("base.css", "text/css"),
    "console.css": ("console/console.css", "text/css"),
    "console.js": ("console/console.js", "text/javascript"),
    "live.js": ("console/live.js", "text/javascript"),
    "outbox.js": ("console/outbox.js", "text/javascript"),
    "character.js": ("console/character.js", "text/javascript"),
    "drafts.js": ("console/drafts.js", "text/javascript"),
    "icon.svg": ("console/icon.svg", "image/svg+xml"),
}


class Opening(NamedTuple):
    grant: Grant
    title: str = ""
    name: str = ""


@routes.get("/")
def games() -> str:
    shown, put_away = front_page.in_order()
    shows_put_away = bool(put_away) and "put-away" in request.args
    page = paged(put_away if shows_put_away else shown, front_page.GAMES_A_PAGE)
    return show(
        "games",
        page=page,
        games=list(front_page.cards(page.items, put_away=shows_put_away)),
        put_away=len(put_away),
        shows_put_away=shows_put_away,
        organises=ORGANISER in visit.grants,
        signed_in=bool(visit.grants),
        has_more=any(grant.role != "player" for grant in visit.grants),
    )


@routes.get("/link/<token>")
def link(token: str) -> str:
    """Opening a link only shows a button, as forums and chat apps open links by themselves to preview them."""
    return show("link", openings=_opened_by(token))


@routes.post("/link/<token>")
def sign_in(token: str) -> ResponseReturnValue:
    """A browser drops the answer to the first of two taps, and by the second a GM's link is spent."""
    key = forms.sending()
    with visit.console.signing_in:
        answer = visit.console.entered.get(key) or _sign_in(token)
        visit.session, visit.earlier_csrf_token, to = answer
        if "once" in request.form:
            visit.console.entered.put(key, answer)
    return redirect(to, 303)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    visit.access.sign_out(visit.session)
    visit.session = ""
    return redirect(url_for(".games"), 303)


@routes.post("/other-device")
@acts
def other_device() -> Done:
    if not (grants := [grant for grant in visit.grants if grant.role != "player"]):
        abort(403, "gm")
    return Done(Notice(said("other-device"), link=visit.access.link(*grants)))


@routes.get("/static/<name>")
def static(name: str) -> Response:
    file, kind = _FILES.get(name) or abort(404)
    return send_file(FOLDER / file, kind)


def _sign_in(token: str) -> SignIn:
    first, *others = (opening.grant for opening in _opened_by(token))
    if not visit.console.sign_ins.count(request.remote_addr or ""):
        abort(429)
    if not visit.sign_in(token):
        abort(404, "link")
    own_page = "overview.page" if first.role == "gm" else "player.page"
    to = url_for(".games") if others or first == ORGANISER else url_for(own_page, game=first.game)
    return SignIn(visit.session, visit.earlier_csrf_token, to)


def _opened_by(token: str) -> list[Opening]:
    client = request.remote_addr or ""
    if visit.console.bad_links.is_reached(client):
        abort(429)
    if not (openings := [opening for grant in visit.access.opened_by(token) if (opening := _opening(grant))]):
        visit.console.bad_links.count(client)
        abort(404, "link")
    return openings


def _opening(grant: Grant) -> Opening | None:
    if grant == ORGANISER:
        return Opening(grant)
    with visit.console.holding(grant.game) as game:
        model = game.read()
        if not holds(model, grant):
            return None
        name = gm_name(model, grant) if grant.role == "gm" else model.address(grant.seat)
        return Opening(grant, model.state.settings.title, name)
