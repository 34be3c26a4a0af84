"""A campaign's sheets and rolls. Each page is there three times: for the GM, for a player and for everyone."""

from collections.abc import Callable, Iterator
from typing import Any

from flask import abort, request

from referee.app import RefereeError, published
from referee.app.console_words import without_commands
from referee.game.view import View
from referee.kits.tabletop.tools import campaign
from referee.kits.tabletop.tools.console.parts import offered
from referee.log.record import EVERYONE, GM, Viewer
from referee.reading.tables import Table
from referee.reading.text import decode, tidied
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.showing import show_gm, show_player, show_public
from referee.web.visit import visit
from referee.web.words import Words, said

gm = GuardedRoutes("gm_records", "gm", "tabletop")
player = GuardedRoutes("player_records", "player", "tabletop")
public = GuardedRoutes("public_records", "onlooker", "tabletop")
ROUTES = (gm, player, public)
_PAGE = 50  # lines of a history


@gm.get("/sheets")
def sheets() -> str:
    return show_gm("tabletop/sheets", **offered(visit.game.read()))


@gm.post("/sheets")
@acts
def enter() -> Done:
    if not (files := list(_sheet_files())):
        raise RefereeError(said("no-sheet"))
    kind = forms.text("kind")
    holder = visit.game.read().address(forms.seat("kind")) if kind not in ("", "npc", "unseen") else ""
    npc, unseen = kind == "npc", kind == "unseen"
    return forms.told(
        campaign.enter_sheets(visit.game, *files, player=holder, npc=npc, unseen=unseen, **forms.signed())
    )


@gm.get("/sheets/<name>")
@player.get("/sheets/<name>")
@public.get("/sheets/<name>")
def sheet(name: str) -> str:
    """One that the visitor may not read is answered as one that does not exist."""
    model, (viewer, seen, show) = visit.game.read(), _visitor()
    if not _may_read(seen, name):
        abort(404)
    post, entry, problem = request.args.get("post", "").strip().lstrip("#")[:100], None, ""
    try:
        entry, seen = _after(post, viewer, name) if post else (None, seen)
    except RefereeError as error:
        post, problem = "", without_commands(str(error))
    return show(
        "tabletop/sheet",
        character=seen.board.characters[name],
        then=Words(model, seen),
        post=post,
        problem=problem,
        **_paged(campaign.history(model, name, viewer, entry, told=viewer != GM)),
        **offered(model),
    )


@gm.get("/rolls")
@player.get("/rolls")
@public.get("/rolls")
def rolls() -> str:
    model, (viewer, seen, show) = visit.game.read(), _visitor()
    lines = campaign.rolls(model, viewer, told=viewer != GM)
    return show("tabletop/rolls", chapters=campaign.chapters(model, seen), **_paged(lines))


def _visitor() -> tuple[Viewer, View, Callable[..., str]]:
    """By the route that they came by, whatever else their browser may open."""
    model = visit.game.read()
    if request.blueprint == gm.name:
        return GM, model.view(GM), show_gm
    if request.blueprint == player.name:
        return visit.grant.seat, published.view(model, visit.grant.seat), show_player
    return EVERYONE, published.view(model, EVERYONE), show_public


def _may_read(seen: View, name: str) -> bool:
    return name in seen.board.characters and seen.board.characters[name].sheet is not None


def _after(post: str, viewer: Viewer, name: str) -> tuple[int, View]:
    entry, then = campaign.after_post(visit.game, post, viewer, told=viewer != GM)
    if not _may_read(then, name):
        raise RefereeError(said("no-sheet-then", name=name, post=post))
    return entry, then


def _paged(lines: list[campaign.HistoryLine]) -> dict[str, Any]:
    """Latest first. A place counts only the lines that this visitor may see."""
    end = min(max(request.args.get("before", len(lines), type=int), 0), len(lines))
    start = max(end - _PAGE, 0)
    return {"lines": lines[start:end][::-1], "earlier": start}


def _sheet_files() -> Iterator[Table]:
    if text := forms.text("text"):
        yield Table.parse(tidied(text, said("the-sheet")), said("the-sheet"))
    for file in request.files.getlist("files"):
        if source := (file.filename or "")[:100]:
            yield Table.parse(decode(file.read(), source, forms.text("encoding")), source)
