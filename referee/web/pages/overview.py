"""The GM's first page of a game: where it stands, what to do next, and the start."""

from collections.abc import Iterable, Iterator, Sequence

from flask import url_for

from referee.app import RefereeError, inbox, signup_questions, thread_news
from referee.game.acts import GmSignedUp
from referee.reading.names import account, read_names
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, Doubt, acts
from referee.web.kit_pages import pages_of
from referee.web.pages.connecting import doubts_about_players
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("overview", "gm")
_STARTED = {"gm": "started", "pages": "started-followed", "account": "started-served"}


@routes.get("")
def page() -> str:
    model = visit.game.read()
    return show_gm(
        "gm/overview",
        matters=inbox.items(model),
        questions=signup_questions.unanswered(model),
        is_put_away=model.is_put_away,
        thread_link=thread_news.given_link(model),
        address=visit.console.address,
        **pages_of(model.kit).for_overview(model),
    )


@routes.post("/sign-up")
@acts
def sign_up() -> Done:
    typed = forms.needed("names")
    if forms.ticked("out"):
        return _sign(_as_listed(typed), joins=False)
    if not (names := _as_listed(typed) if forms.ticked("as_listed") else read_names(typed)):
        raise RefereeError(said("no-names"))
    return _add(names)


def _as_listed(typed: str) -> list[str]:
    """A button names someone exactly, even if the name has a comma or starts with a number."""
    return [name.strip() for name in typed.split("\n") if name.strip()]


def _add(names: Sequence[str]) -> Done:
    """One who is in already does not keep the others out."""
    signed_up = {account(each.name) for each in visit.game.read().state.signups}
    known = [name for name in names if account(name) in signed_up]
    new = {account(name): name for name in names if name not in known}
    try:
        done = _sign(new.values() or known, joins=True)
    except RefereeError as error:
        raise RefereeError(said("none-added", why=error)) from None
    if known:
        done.notice.remarks.append(said("already-in", names=", ".join(known)))
    return done


def _sign(names: Iterable[str], *, joins: bool) -> Done:
    return forms.do(*(GmSignedUp(name, joins, **forms.signed()) for name in names))


@routes.post("/thread-link")
@acts
def link_thread() -> Done:
    visit.game.link_thread(forms.text("url"), by=forms.signed()["by"])
    return Done(Notice(said("saved")))


@routes.post("/start")
@acts
def start() -> Done:
    if not forms.ticked("anyway") and (found := _doubts_about_starting()):
        raise Doubt(" ".join(found))
    receipt, sender = visit.game.start(by=forms.signed()["by"]), visit.game.read().mailboxes[-1].kind
    to = url_for("overview.page" if sender == "account" else "outbox.page")
    return forms.told(receipt, _STARTED[sender], to=to, brief=True)


def _doubts_about_starting() -> list[str]:
    return [*visit.game.warnings(), *_open_questions(), *_joined_names(), *doubts_about_players(visit.game)]


def _joined_names() -> list[str]:
    """A forum name can hold a comma. One that signed itself up surely does, but a GM's may be two names."""
    typed = (each.name for each in visit.game.read().state.signups if not each.digest)
    return [said("may-be-several", name=name) for name in typed if "," in name]


def _open_questions() -> Iterator[str]:
    questions = signup_questions.unanswered(visit.game.read())
    for signup in ("in", "out"):
        if names := [each.name for each in questions if each.signup == signup]:
            yield said(f"may-mean-{signup}", names=", ".join(names))
