"""What everyone may see of a game."""

from flask import Response, abort

from referee.app import published
from referee.log.record import EVERYONE
from referee.web.doors import Door
from referee.web.kits import kit_of
from referee.web.showing import show_public
from referee.web.visit import visit

door = Door("public", "onlooker")

# The replay is one file that can be saved and shared, so its style is inside it.
_REPLAY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@door.get("")
def page() -> str:
    desk = visit.game.desk()
    roles = {role for role in ("gm", "player") if visit.grant_in(desk, role)}
    values = {"posts": published.posts(desk)} | kit_of(desk.history.rules).for_public(desk)
    return show_public("public", roles=roles, **values)


@door.get("/replay")
def replay() -> Response:
    desk, replays = visit.game.desk(), visit.console.replays
    if published.view(desk, EVERYONE).ending is None:
        abort(404, "replay")
    html = replays.get(desk.history.head) or kit_of(desk.history.rules).replay(visit.game) or abort(404)
    replays.put(desk.history.head, html)
    return Response(html, headers={"Content-Security-Policy": _REPLAY_POLICY})
