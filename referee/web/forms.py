"""Reads a form's fields, acts on it once, and sends the visitor on to a page that says what came of it."""

import functools
import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple, TypedDict
from urllib.parse import quote

from flask import redirect, request
from flask.typing import ResponseReturnValue

from referee.app import Receipt, RefereeError, log_text
from referee.app.access.grants import gm_name
from referee.app.console_words import without_commands
from referee.app.read_model import ReadModel
from referee.app.undo import AlreadyLearned
from referee.game.acts import GmAct
from referee.reading.names import without_at_sign
from referee.reading.times import read_time
from referee.web.console import MAX_FORM, Notice
from referee.web.showing import is_left, leave, show_gm
from referee.web.visit import visit
from referee.web.words import said

_OWN_PAGE = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f]*")


class Done(NamedTuple):
    notice: Notice
    to: str = ""  # or else back to the form's page


class Signed(TypedDict):
    by: str
    why: str


class Doubt(RefereeError):
    """Something that the GM may do all the same, once they have been asked."""


def acts(route: Callable[..., Done | str]) -> Callable[..., ResponseReturnValue]:
    """A route that changes something. It may return a page instead, if it needs to ask first.

    A button named `only_look` changes nothing: the form comes back as typed, so that its page can say how it reads.
    """

    @functools.wraps(route)
    def once(**arguments: Any) -> ResponseReturnValue:
        if ticked("only_look"):
            return _go(Done(_keeping_typed(Notice(said("only-looked"))), f"{_back()}#looked"))
        key = sending()
        if "once" in request.form and (to := visit.console.done.get(key)):
            return _again(to)
        try:
            done = route(**arguments)
        except (AlreadyLearned, Doubt) as doubt:
            return show_gm("gm/confirm", doubt=without_commands(str(doubt)), fields=typed(), back=_back())
        except RefereeError as error:
            return _go(Done(failure(error)))
        if isinstance(done, str):
            return done
        if not done.notice.failed:
            visit.console.done.put(key, done.to or _back())
            done.notice.taken = quote(request.path)
        return _go(done)

    return once


def sending() -> str:
    """The same for a form that one browser sends again, and for no other."""
    sent = [visit.cookie, request.path, *request.form.lists(), *request.files.lists()]
    return sha256(repr(sent).encode()).hexdigest()


def failure(error: RefereeError) -> Notice:
    return _keeping_typed(Notice(without_commands(str(error)), failed=True))


def _keeping_typed(notice: Notice) -> Notice:
    notice.action = quote(request.path)
    if (request.content_length or 0) <= MAX_FORM:
        notice.typed = request.form.copy()
    return notice


def told(receipt: Receipt, key: str = "done", *, to: str = "", brief: bool = False) -> Done:
    """For the GM: what was decided, and whatever was skipped or taken back."""
    model = visit.game.read()
    page = log_text.gm_page(model)
    lines = [] if brief else log_text.of_steps(model, receipt.news)
    tally = Counter(fed.verdict.value for fed in receipt.fed)
    text = page.render(
        "receipt", receipt=receipt, tally=tally, address=model.address, now=model.now, clock=model.recorded
    )
    remarks = [without_commands(line) for line in text.splitlines() if line]
    undecided = [fed.entry for fed in receipt.fed if model.is_undecided(fed.entry)]
    standings = Counter(each.standing for each in log_text.entries(model, filter(None, undecided)))
    remarks += [said(standing, number=number) for standing, number in standings.items()]
    return Done(Notice(said(key), lines=lines, remarks=remarks), to)


def do(*given: GmAct) -> Done:
    return told(visit.game.at(moment("at") if text("at") else None).act(*given))


def typed() -> list[tuple[str, str]]:
    """The form's own fields, for a page that asks a question to send on."""
    return [each for each in request.form.items(multi=True) if each[0] not in ("seal", "once", "back")]


def text(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def needed(name: str) -> str:
    if not text(name):
        raise RefereeError(said("missing", name=name))
    return text(name)


def account_name(field: str) -> str:
    return without_at_sign(needed(field))


def ticked(name: str) -> bool:
    return bool(text(name))


def number(name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", needed(name)):
        raise RefereeError(said("not-a-number", text=text(name)[:20]))
    return int(text(name))


def seat(name: str) -> int:
    return real_seat(number(name))


def seats(name: str) -> list[int]:
    return [real_seat(each) for each in request.form.getlist(name, type=int)]


def real_seat(place: int) -> int:
    if not 0 <= place < len(visit.game.read().state.seats):
        raise RefereeError(said("no-such-seat"))
    return place


def moment(name: str) -> datetime:
    return read_time(needed(name), visit.game.settings.zone)


def signed() -> Signed:
    return Signed(by=gm_name(visit.game.read(), visit.grant), why=text("why"))


def same_phase() -> int:
    """A page that was left open must not act on a phase that it never showed."""
    require(lambda model: model.state.phase.number == number("phase"), "other-phase")
    return number("phase")


def require(is_met: Callable[[ReadModel], bool], otherwise: str = "changed") -> None:
    """Now, and again as the form's change is stored, since the service may write in between."""

    def check(model: ReadModel) -> None:
        if not is_met(model):
            raise RefereeError(said(otherwise))

    check(visit.game.read())
    visit.game = visit.game.provided(check)


def _back() -> str:
    return text("back") if _OWN_PAGE.fullmatch(text("back")) else "/"


def _again(to: str) -> ResponseReturnValue:
    """After a second tap, the first one's answer is still to be shown. After the Back button, it is not."""
    return (
        redirect(to, 303)
        if is_left(to)
        else _go(Done(Notice(said("twice"), failed=True, taken=quote(request.path)), to))
    )


def _go(done: Done) -> ResponseReturnValue:
    to = done.to or _back()
    leave(done.notice, to)
    return redirect(to, 303)
