"""A finished game's page: for everyone, and for the GM to preview, withhold or add to."""

from flask import Response, abort, request

from referee.app import published
from referee.game.replay_choice import EXTRAS, Extra, ReplayChosen
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("replay", "gm")

# The replay is one file that can be saved and shared, so its style is inside it.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@routes.get("/replay")
def page() -> str:
    model = visit.game.read()
    is_out = model.state.ending is not None and published.untold(model) is None
    return show_gm("gm/replay", choice=model.replay_choice, is_out=is_out, has_extras=model.kit.has_private_replay)


@routes.get("/replay/preview")
def preview() -> Response:
    """As it would be with the boxes that are ticked, which need not have been saved."""
    if visit.game.read().state.ending is None:
        abort(404, "replay")
    return finished(_ticked(request.args.getlist("extra")))


@routes.post("/replay")
@acts
def choose() -> Done:
    choice = ReplayChosen(forms.ticked("withheld"), _ticked(request.form.getlist("extra")), forms.signed()["by"])
    visit.game.choose_replay(choice)
    return Done(Notice(said("replay-withheld" if choice.withheld else "replay-saved")))


def finished(extras: tuple[Extra, ...]) -> Response:
    model, replays = visit.game.read(), visit.console.replays
    if model.kit.pages() is None:
        abort(404)
    key = " ".join((model.head, *extras))
    html = replays.get(key) or _audited_page(extras)
    replays.put(key, html)
    return Response(html, headers={"Content-Security-Policy": _POLICY})


def _ticked(names: list[str]) -> tuple[Extra, ...]:
    return tuple(extra for extra in EXTRAS if extra in names)


def _audited_page(extras: tuple[Extra, ...]) -> str:
    from referee.audit.files import Log  # slow to import, and only a finished game needs it
    from referee.audit.finished_page import finished_page
    from referee.audit.report import audit

    own, entries = visit.console.referee.templates, list(visit.game.entries())
    own = own if own and own.is_dir() else None
    return finished_page(entries, audit(Log(entries), templates=own), extras, own)
