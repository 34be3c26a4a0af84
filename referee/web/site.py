"""The console as a WSGI application: its routes, and the guards that every request and answer passes."""

import logging
import traceback
from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import iter_modules
from urllib.parse import urlsplit

import jinja2
from flask import Flask, Response, abort, g, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from referee.app import Referee, RefereeError
from referee.app.access.grants import SESSION_LIFE, is_loopback
from referee.app.connecting.forum_list import ForumConfig
from referee.app.console_words import without_commands
from referee.app.kit import kits
from referee.web import pages
from referee.web.console import MAX_FORM, MAX_UPLOAD, Console, ReadAt
from referee.web.kit_pages import pages_of
from referee.web.pages import paste
from referee.web.paging import paged
from referee.web.post_html import post_html
from referee.web.showing import show
from referee.web.visit import Visit, visit
from referee.web.words import FOLDER

logger = logging.getLogger("referee.web")

_PAGES = [import_module(f"{pages.__name__}.{file.name}") for file in iter_modules(pages.__path__)]
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def create_app(
    referee: Referee,
    address: str,
    forums: Mapping[str, ForumConfig] | None = None,
    nudge: Callable[[str], None] | None = None,
    read_at: ReadAt | None = None,
) -> Flask:
    """`address` is where visitors reach it. `forums` are the file's. `nudge` is told of each game that a GM changes."""
    referee.access.serve_at(address)
    console, public_address = Console(referee, address, referee.forums(forums), read_at), urlsplit(address)
    secure = public_address.scheme == "https"
    cookie = "__Host-referee" if secure else "referee"  # the prefix keeps other hosts of the domain from setting it

    app = Flask(__name__, static_folder=None, template_folder=FOLDER)
    app.jinja_options = {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(looks=post_html, without_commands=without_commands)
    app.jinja_env.globals.update(zip=zip, paged=paged)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    for routes in (*(page.routes for page in _PAGES), *(each for kit in kits() for each in pages_of(kit).routes)):
        app.register_blueprint(routes)
    app.register_error_handler(Exception, _explain)

    @app.before_request
    def arrive() -> None:
        g.visit = Visit(console, request.cookies.get(cookie, ""))
        # A page of another site can reach loopback under a name of its own, by pointing that name here.
        host = urlsplit(f"//{request.host}").hostname or ""
        if host != public_address.hostname and not is_loopback(host):
            abort(421)
        limit = MAX_UPLOAD if request.blueprint == paste.routes.name else MAX_FORM
        request.max_content_length = request.max_form_memory_size = limit

    @app.after_request
    def depart(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if visit.next_cookie != visit.cookie or (visit.session and request.method == "POST"):
            life = SESSION_LIFE * 4 if visit.session else 0  # the database says when it ends
            response.set_cookie(cookie, visit.next_cookie, life, secure=secure, httponly=True, samesite="Lax")
        return response

    @app.teardown_request
    def let_go(_: BaseException | None) -> None:
        if "visit" in g:
            visit.held.close()
            if nudge and request.method == "POST" and hasattr(visit, "grant") and visit.grant.role == "gm":
                nudge(visit.game.name)

    return app


def _explain(error: Exception) -> ResponseReturnValue:
    """The log names the route and not the address, which may hold a token."""
    if isinstance(error, HTTPException):
        return show("error", code=error.code, about=error.description), error.code or 500
    known = isinstance(error, RefereeError)
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s failed: %s", request.endpoint, error if known else f"{type(error).__name__}\n{where}")
    # What is wrong with a game can tell of its log, so only its GM is told.
    is_gm = hasattr(visit, "grant") and visit.grant.role == "gm"
    return show("error", code=500, about=str(error) if known and is_gm else ""), 500
