"""A player's own page."""

from flask import abort, request

from referee.app import published, submitting
from referee.game.outbox import Standing
from referee.web import forms
from referee.web.doors import Door
from referee.web.forms import Done, acts
from referee.web.kits import kit_of
from referee.web.showing import show_player
from referee.web.submitting import submit
from referee.web.visit import visit

door = Door("player", "player")


@door.get("")
def page() -> str:
    desk, seat = visit.game.desk(), visit.grant.seat
    letters, closed = published.letters_for(desk, seat), submitting.why_closed(desk)
    values = kit_of(desk.history.rules).for_player(desk, seat, is_open=not closed)
    news = [each for each in reversed(letters) if each.standing(desk.now) == Standing.WAITING]
    html = show_player(
        "player", seat=seat, holder=desk.address(seat), letters=letters, news=news, closed=closed, **values
    )
    # What a player has read here needs no PM, and an undo must know that it was read.
    if news and request.method == "GET" and not visit.grant_in(desk, "gm"):
        visit.game.mark_sent(*(letter.reference for letter in news))
    return html


@door.post("/say")
@acts
def say() -> Done:
    if not kit_of(visit.game.desk().history.rules).takes_free_text:
        abort(404)
    return submit(forms.needed("text"))
