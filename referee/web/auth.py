"""Every route is in a blueprint of this kind, which checks the visitor and the CSRF token before the route runs."""

import hmac
from typing import Any, Literal

from flask import Blueprint, abort, g, request

from referee.app.access.grants import ORGANISER
from referee.web.visit import visit

Who = Literal["anyone", "organiser", "onlooker", "player", "gm"]
_PREFIXES = {"onlooker": "/games/<game>", "player": "/games/<game>/me", "gm": "/games/<game>/gm"}


class GuardedRoutes(Blueprint):
    """`kit` keeps a kit's own routes to that kit's games."""

    def __init__(self, name: str, who: Who, kit: str = "") -> None:
        super().__init__(name, __name__, url_prefix=_PREFIXES.get(who))
        self.who = who
        self._kit = kit
        self.before_request(self._check_visitor)
        if who in _PREFIXES:
            self.url_value_preprocessor(_take_name)
            self.url_defaults(_give_name)

    def _check_visitor(self) -> None:
        if self.who == "organiser":
            if ORGANISER not in visit.grants:
                abort(403, self.who)
            visit.held.enter_context(visit.console.creating)
        if self.who in _PREFIXES:
            self._open_game()
        if request.method not in ("GET", "HEAD"):
            _require_own_form()
        if self._kit and visit.game.read().kit.name != self._kit:
            abort(404)

    def _open_game(self) -> None:
        visit.game = visit.held.enter_context(visit.console.holding(g.name))
        model = visit.game.read()
        if self.who != "onlooker":
            visit.grant = visit.grant_in(model, self.who) or abort(403, self.who)


def _take_name(_: str | None, values: dict[str, Any] | None) -> None:
    g.name = (values or {}).pop("game")


def _give_name(_: str, values: dict[str, Any]) -> None:
    values.setdefault("game", g.get("name"))


def _require_own_form() -> None:
    """The token is enough. The browser's own word is a second lock, against a neighbour that can set our cookies."""
    has_token = visit.cookie and hmac.compare_digest(request.form.get("seal", "").encode(), visit.csrf_token().encode())
    if not has_token or request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        abort(403, "form")
