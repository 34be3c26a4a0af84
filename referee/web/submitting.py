"""Hands in a player's form, and gives them the answer that a PM would have got."""

from referee.app import RefereeError, published
from referee.game.outcomes import MessageRefused
from referee.web import forms
from referee.web.console import Notice
from referee.web.forms import Done
from referee.web.looks import looks
from referee.web.visit import visit
from referee.web.words import said


def submit(text: str) -> Done:
    game, seat, limit = visit.game, visit.grant.seat, visit.console.forms
    if limit.is_reached(key := f"{game.name}/{seat}", game.now()):
        raise RefereeError(said("too-many"))
    limit.count(key, game.now())
    receipt = game.submit(seat, text, phase=forms.number("phase"))
    refused = any(
        isinstance(each.event, MessageRefused) and each.event.seat == seat
        for step in receipt.steps[-1:]
        for each in step
    )
    notice = forms.failure(RefereeError()) if refused else Notice(said("sent"))
    readable = {letter.reference for letter in published.letters_for(game.desk(), seat)}
    markup = game.desk().state.settings.markup
    notice.letters = [looks(letter.body, markup) for letter in receipt.queued if letter.reference in readable]
    return Done(notice)
