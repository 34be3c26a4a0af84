"""Hands in a player's form, and gives them the answer that a PM would have got."""

from markupsafe import Markup

from referee.app import Receipt, RefereeError, published
from referee.game.outcomes import MessageRefused
from referee.web import forms
from referee.web.console import Notice
from referee.web.forms import Done
from referee.web.post_html import post_html
from referee.web.visit import visit
from referee.web.words import said


def submit(text: str) -> Done:
    receipt, seat = hand_in(text), visit.grant.seat
    refused = any(
        isinstance(each.event, MessageRefused) and each.event.seat == seat
        for step in receipt.steps[-1:]
        for each in step
    )
    notice = forms.failure(RefereeError()) if refused else Notice(said("sent"))
    notice.letters = answers(receipt)
    return Done(notice)


def hand_in(text: str) -> Receipt:
    game, seat = visit.game, visit.grant.seat
    if not visit.console.forms.count(f"{game.name}/{seat}"):
        raise RefereeError(said("too-many"))
    return game.submit(seat, text, phase=forms.number("phase"))


def answers(receipt: Receipt) -> list[Markup]:
    model = visit.game.read()
    readable = {letter.reference for letter in published.letters_for(model, visit.grant.seat)}
    return [
        post_html(letter.body, model.state.settings.markup) for letter in receipt.queued if letter.reference in readable
    ]
