"""A player's own page."""

from flask import abort, request

from referee.app import published
from referee.app.intake import submitting
from referee.game.outbox import Standing
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.kit_pages import pages_of
from referee.web.paging import paged
from referee.web.showing import is_a_look, show_player
from referee.web.submitting import submit
from referee.web.visit import visit

routes = GuardedRoutes("player", "player")
_REPORTS = 5
_LETTERS_A_PAGE = 20


@routes.get("")
def page() -> str:
    model, seat = visit.game.read(), visit.grant.seat
    letters, closed = published.letters_for(model, seat), submitting.why_closed(model)
    shown = paged(letters, _LETTERS_A_PAGE)
    values = pages_of(model.kit).for_player(model, seat, is_open=not closed)
    unread = [each for each in letters if each.standing(model.now) == Standing.WAITING]
    # Of very many, the rest are new at the next visit. Any that the list shows has been read too.
    news = [each for place, each in enumerate(unread) if place < _LETTERS_A_PAGE or each in shown.items][::-1]
    values |= {"letters": shown, "news": news, "posts": published.posts(model)[:_REPORTS]}
    html = show_player("player", seat=seat, holder=model.address(seat), closed=closed, **values)
    # What a player has read here needs no PM, and an undo must know that it was read.
    if news and request.method == "GET" and not is_a_look() and not visit.grant_in(model, "gm"):
        visit.game.mark_sent(*(letter.reference for letter in news))
    return html


@routes.post("/say")
@acts
def say() -> Done:
    if not pages_of(visit.game.read().kit).takes_free_text:
        abort(404)
    return submit(forms.needed("text"))
