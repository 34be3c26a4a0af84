"""Every route is behind one of these doors, which settles who may come in before the route sees the request."""

import hmac
from collections.abc import Callable
from typing import Any, Literal

from flask import Blueprint, abort, g, request

from referee.app.access import ORGANISER
from referee.game.ruleset import Ruleset
from referee.web.visit import visit

Who = Literal["anyone", "organiser", "onlooker", "player", "gm"]
_PREFIXES = {"onlooker": "/games/<game>", "player": "/games/<game>/me", "gm": "/games/<game>/gm"}


class Door(Blueprint):
    """`fits` keeps a kit's own routes to that kit's games."""

    def __init__(self, name: str, who: Who, fits: Callable[[Ruleset[Any]], bool] = lambda _: True) -> None:
        super().__init__(name, __name__, url_prefix=_PREFIXES.get(who))
        self.who = who
        self._fits = fits
        self.before_request(self._let_in)
        if who in _PREFIXES:
            self.url_value_preprocessor(_take_name)
            self.url_defaults(_give_name)

    def _let_in(self) -> None:
        if self.who == "organiser":
            if ORGANISER not in visit.grants:
                abort(403, self.who)
            visit.held.enter_context(visit.console.creating)
        if self.who in _PREFIXES:
            self._open_game()
        if request.method not in ("GET", "HEAD"):
            _require_own_form()
        if self.who in _PREFIXES and not self._fits(visit.game.desk().history.rules):
            abort(404)

    def _open_game(self) -> None:
        visit.game = visit.held.enter_context(visit.console.holding(g.name))
        desk = visit.game.desk()
        if self.who != "onlooker":
            visit.grant = visit.grant_in(desk, self.who) or abort(403, self.who)


def _take_name(_: str | None, values: dict[str, Any] | None) -> None:
    g.name = (values or {}).pop("game")


def _give_name(_: str, values: dict[str, Any]) -> None:
    values.setdefault("game", g.get("name"))


def _require_own_form() -> None:
    """The seal is enough. The browser's own word is a second lock, against a neighbour that can set our cookies."""
    sealed = visit.cookie and hmac.compare_digest(request.form.get("seal", "").encode(), visit.seal().encode())
    if not sealed or request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        abort(403, "form")
