"""What there is to post and send, and the GM's own words."""

from datetime import datetime
from typing import NamedTuple

from flask import request

from referee.app import Receipt, RefereeError, published
from referee.app.access import player_links
from referee.app.access.grants import as_player
from referee.app.outbox import chores, letters
from referee.game.acts import GmSetNote
from referee.game.outbox import Letter, Standing
from referee.reading.message import THREAD
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.forms import Done, acts
from referee.web.paging import Paged, paged
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("outbox", "gm")
_PAGE = 30  # of letters that are done with
_WAITING_A_PAGE = 20
_MOST_MARKED = 200  # as sent, by one button


class Shown(NamedTuple):
    letter: Letter
    standing: Standing
    outgoing: Letter  # with its link, if it has one
    is_first: bool  # to its address
    has_news: bool
    own_link: str = ""  # one that is not in the letter, as only this computer could open it


@routes.get("/outbox")
def page() -> str:
    if visit.game.read().is_posted_by_hand or letters.unapproved(visit.game.read()):
        visit.game.update_deadlines()
    model = visit.game.read()
    due = chores.chores(model)
    numbers = {letter.number for letter in due}
    later = paged(due[1:], _WAITING_A_PAGE)
    optional = [letter for letter in chores.in_sending_order(model) if letter.number not in numbers]
    return show_gm(
        "gm/outbox",
        first=_shown(due[0]) if due else None,
        later=_all_shown(later),
        optional=_all_shown(paged(optional, _WAITING_A_PAGE, "optional")),
        to_mark=[letter.reference for letter in due[:_MOST_MARKED]],
        unapproved=[letter.reference for letter in letters.unapproved(model)],
        dropped=published.dropped_news(model),
        served=not model.is_posted_by_hand,
        is_counting=model.rules.is_counting(model.state),
    )


@routes.get("/outbox/sent")
def archive() -> str:
    model = visit.game.read()
    before = request.args.get("before", len(model.outbox.letters) + 1, type=int)
    done = [each for each in model.outbox.letters.values() if (each.sent or each.withdrawn) and each.number < before]
    return show_gm("gm/sent", letters=done[::-1][:_PAGE], has_more=len(done) > _PAGE)


@routes.post("/outbox/sent")
@acts
def mark_sent() -> Done:
    """Only the letters that the page showed, and none that has been written since."""
    _save_edit(letters.find(visit.game.read(), forms.needed("letter")))
    return forms.told(visit.game.mark_sent(*request.form.getlist("letter"), named=_named()), "marked")


@routes.post("/outbox/<reference>/sent")
@acts
def mark_sent_earlier(reference: str) -> Done:
    letter, at = letters.find(visit.game.read(), reference), forms.moment("at")
    if not letter.written.replace(second=0, microsecond=0) <= at <= visit.game.now():
        raise RefereeError(said("sent-out-of-time"))
    _save_edit(letter)
    return forms.told(visit.game.at(at).mark_sent(reference, named=_named()), "marked")


@routes.post("/outbox/<reference>/edit")
@acts
def edit(reference: str) -> Done:
    return forms.told(_edit(reference), "saved")


@routes.post("/outbox/<reference>/drop")
@acts
def drop(reference: str) -> Done:
    receipt = visit.game.drop(reference, told=forms.text("told") == "yes")
    return forms.told(receipt, "dropped-untold" if reference in visit.game.read().outbox.untold else "done")


@routes.post("/outbox/<reference>/retry")
@acts
def retry(reference: str) -> Done:
    return forms.told(visit.game.release(reference))


@routes.post("/outbox/approve")
@acts
def approve() -> Done:
    forms.require(
        lambda model: [each.reference for each in letters.unapproved(model)] == request.form.getlist("letter")
    )
    return forms.told(visit.game.approve(by=forms.signed()["by"]), "approved")


@routes.post("/outbox/write")
@acts
def write() -> Done:
    to = THREAD if forms.text("to") == THREAD else forms.seat("to")
    return forms.told(visit.game.write(to, forms.text("text"), forms.text("thread") or None), "written")


@routes.post("/note")
@acts
def note() -> Done:
    return forms.do(GmSetNote(forms.text("text"), **forms.signed()))


def _edit(reference: str) -> Receipt:
    return visit.game.edit(reference, forms.text("text"), by=forms.signed()["by"], named=_named())


def _save_edit(letter: Letter) -> None:
    """One that was still in its box when the letter was marked as sent."""
    if forms.text("text") not in ("", letter.body) and not letter.sent:
        _edit(letter.reference)


def _named() -> datetime | None:
    """The deadline in the version of a report that the GM copied or edited."""
    return forms.moment("named") if forms.text("named") else None


def _all_shown(page: Paged) -> Paged:
    return page._replace(items=[_shown(letter) for letter in page.items])


def _shown(letter: Letter) -> Shown:
    game, model = visit.game, visit.game.read()
    is_first = chores.is_first_to_its_address(model, letter)
    outgoing = player_links.with_link(game, letter)
    shown = Shown(letter, letter.standing(model.now), outgoing, is_first, published.has_news(model, letter))
    if isinstance(letter.to, int) and shown.outgoing == letter and chores.welcomes(model, letter):
        return shown._replace(own_link=game.access.link(as_player(model, letter.to)))
    return shown
