"""The list of games, signing in and out, and the files that pages load."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from flask import Response, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from referee.app import RefereeError, published
from referee.app.access.grants import ORGANISER, gm_name, holds
from referee.app.status import Status, status
from referee.game.view import View
from referee.log.record import EVERYONE, GM
from referee.log.tokens import Grant
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice, SignIn
from referee.web.forms import Done, acts
from referee.web.showing import show
from referee.web.visit import visit
from referee.web.words import FOLDER, Words, said

routes = GuardedRoutes("entrance", "anyone")
log = logging.getLogger("referee.web")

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


class Listed(NamedTuple):
    name: str
    view: View
    words: Words
    status: Status | None  # for its GM alone
    plays: bool
    is_put_away: bool


class Opening(NamedTuple):
    grant: Grant
    title: str = ""
    name: str = ""


@routes.get("/")
def games() -> str:
    listed = sorted(_listed(), key=lambda each: each.view.ending is not None)
    return show(
        "games",
        games=[each for each in listed if not each.is_put_away],
        put_away=[each for each in listed if each.is_put_away and each.status],
        shows_put_away="put-away" in request.args,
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


def _listed() -> Iterator[Listed]:
    for name in reversed(visit.console.referee.games()):
        with visit.console.holding(name) as game:
            try:
                model = game.read()
                runs, plays = visit.grant_in(model, "gm"), visit.grant_in(model, "player")
                view = model.view(GM) if runs else published.view(model, EVERYONE)
                yield Listed(
                    name, view, Words(model, view), status(model) if runs else None, bool(plays), model.is_put_away
                )
            except RefereeError as error:
                log.error("%s: %s", name, error)  # one broken game hides no other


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
