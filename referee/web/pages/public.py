"""What everyone may see of a game."""

from typing import Any

from flask import Response, abort

from referee.app import published
from referee.log.record import EVERYONE
from referee.web.auth import GuardedRoutes
from referee.web.kit_pages import pages_of
from referee.web.pages.replay import finished
from referee.web.paging import paged
from referee.web.showing import show_public
from referee.web.visit import visit

routes = GuardedRoutes("public", "onlooker")
_POSTS_A_PAGE = 30


@routes.get("")
def page() -> str:
    model = visit.game.read()
    roles = {role for role in ("gm", "player") if visit.grant_in(model, role)}
    values: dict[str, Any] = {"posts": published.posts(model)} | pages_of(model.kit).for_public(model)
    values["posts"] = paged(values["posts"], _POSTS_A_PAGE)
    return show_public("public", roles=roles, **values)


@routes.get("/rules")
def rules() -> str:
    return show_public("rules")


@routes.get("/replay")
def replay() -> Response:
    model = visit.game.read()
    if published.view(model, EVERYONE).ending is None:
        abort(404, "replay")
    if model.replay_choice.withheld:
        abort(404, "withheld")
    return finished(model.replay_choice.extras)
