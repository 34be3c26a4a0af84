"""What everyone may see of a game."""

from flask import Response, abort

from referee.app import published
from referee.app.read_model import ReadModel
from referee.log.record import EVERYONE
from referee.web.auth import GuardedRoutes
from referee.web.kit_pages import pages_of
from referee.web.showing import show_public
from referee.web.visit import visit

routes = GuardedRoutes("public", "onlooker")

# The replay is one file that can be saved and shared, so its style is inside it.
_REPLAY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@routes.get("")
def page() -> str:
    model = visit.game.read()
    roles = {role for role in ("gm", "player") if visit.grant_in(model, role)}
    values = {"posts": published.posts(model)} | pages_of(model.kit).for_public(model)
    return show_public("public", roles=roles, **values)


@routes.get("/replay")
def replay() -> Response:
    model, replays = visit.game.read(), visit.console.replays
    if published.view(model, EVERYONE).ending is None:
        abort(404, "replay")
    if model.kit.pages() is None:
        abort(404)
    html = replays.get(model.head) or _audited_page(model)
    replays.put(model.head, html)
    return Response(html, headers={"Content-Security-Policy": _REPLAY_POLICY})


def _audited_page(model: ReadModel) -> str:
    from referee.audit.files import Log  # slow to import, and only a finished game needs it
    from referee.audit.report import audit

    own = visit.console.referee.templates
    report = audit(Log(list(visit.game.entries())), templates=own if own and own.is_dir() else None)
    return model.kit.finished_page(model, report)
