"""Handing in posts and PMs, pasted or uploaded."""

import dataclasses
from collections.abc import Collection, Iterator

import msgspec
from flask import request, url_for

from referee.app import Message, Receipt, RefereeError
from referee.app.intake import pastes
from referee.app.receipt import Repeat
from referee.log.tokens import spelt_out
from referee.reading.files import Defaults, clipboard, read_messages
from referee.reading.files.columns import read_chosen
from referee.reading.markup import read_spans
from referee.reading.message import INBOX, THREAD, Channel
from referee.reading.text import Decoded, decoded, tidied
from referee.reading.times import read_time, read_zone
from referee.web import forms
from referee.web.auth import GuardedRoutes
from referee.web.console import Notice
from referee.web.forms import Done, acts
from referee.web.showing import show_gm
from referee.web.visit import visit
from referee.web.words import said

routes = GuardedRoutes("paste", "gm")
_CHANNELS: dict[str, Channel] = {"thread": THREAD, "inbox": INBOX}
_COLUMNS = ("author", "text", "vote", "time")
_MOST_LISTED = 200  # of the skipped messages: those in doubt, and then the latest


@dataclasses.dataclass
class SkippedNotice(Notice):
    """It has no `text`, so the paste page shows it in place of the usual green notice."""

    skipped: list[Repeat] = dataclasses.field(default_factory=list)
    total: int = 0

    @property
    def packed(self) -> str:
        return msgspec.json.encode(self.skipped).decode()


@routes.get("/paste")
def page() -> str:
    return show_gm("gm/paste")


@routes.post("/paste")
@acts
def read() -> Done | str:
    try:
        files = list(_uploaded())
        uploads = [_some(read_messages(file.text, source, _defaults()), source) for source, file in files]
        found = [pastes.in_thread(messages, forms.text("thread")) for messages in (*_pasted(), *uploads)]
        if not found:
            raise RefereeError(said("nothing-pasted"))
        lacks = {lack for messages in found for lack in pastes.lacks(messages)}
        guesses = [(source, file.guess) for source, file in files if file.guess]
        if lacks <= {"zone"} and not guesses and not forms.text("html"):  # a selection can stop mid-post
            return _feed(found)
        tried = pastes.rehearse(visit.game, found, again=forms.ticked("again"))
    except RefereeError as error:
        notice = forms.failure(error)
        notice.typed = request.form.copy()  # however long it is
        return show_gm("gm/paste", notice=notice)
    packed = msgspec.json.encode(found).decode()
    return show_gm(
        "gm/paste_preview",
        lacks=lacks,
        guesses=guesses,
        tried=tried,
        is_ahead=_is_ahead(tried),
        packed=packed,
        again=forms.ticked("again"),
        typed=forms.typed(),
        uploaded=bool(files),
    )


@routes.post("/paste/cancel")
def cancel() -> str:
    """Back from the preview to the form, as it was filled in. No page can choose a file for its visitor."""
    text = said("choose-files-again" if forms.ticked("uploaded") else "paste-cancelled")
    return show_gm("gm/paste", notice=Notice(text, action=url_for(".read"), typed=request.form.copy()))


@routes.post("/paste/confirm")
@acts
def confirm() -> Done:
    """A paste that has been previewed, or one message that was skipped. `new` is the one that the GM says is new."""
    new = request.form.getlist("new", type=int)
    try:
        if not forms.text("skipped"):
            return _feed(msgspec.json.decode(forms.text("packed"), type=list[list[Message]]), new)
        skipped = msgspec.json.decode(forms.text("skipped"), type=list[Repeat])
    except msgspec.DecodeError:
        raise RefereeError(said("nothing-pasted")) from None
    chosen = [each.message for each in skipped if each.number in new][:1]
    return _told(visit.game.feed(chosen, new=[1]), [each for each in skipped if each.number not in new])


def _is_ahead(tried: list[pastes.Tried]) -> bool:
    """A time in the future is the usual sign of a wrong zone."""
    now = visit.game.now()
    return any(each.entry and (time := each.fed.message.time) and time > now for each in tried)


def _feed(found: list[list[Message]], new: Collection[int] = ()) -> Done:
    receipt = visit.game.feed(*found, again=forms.ticked("again"), new=new)
    return _told(receipt, receipt.skipped)


def _told(receipt: Receipt, skipped: list[Repeat]) -> Done:
    """Back to the overview, unless something was skipped: then to a list, where each can be called new."""
    done = forms.told(dataclasses.replace(receipt, skipped=[]), "fed", to=url_for("overview.page"))
    if not skipped:
        return done
    shown = sorted(skipped, key=lambda each: (each.kind == "seen", -each.number))[:_MOST_LISTED]
    notice = SkippedNotice(lines=done.notice.lines, remarks=done.notice.remarks, skipped=shown, total=len(skipped))
    return Done(notice, url_for("paste.page"))


def _defaults() -> Defaults:
    usual = pastes.defaults(visit.game.read(), _CHANNELS.get(forms.text("channel")))
    zone = read_zone(forms.text("zone")) if forms.text("zone") else usual.zone
    dates, hour = forms.text("dates"), forms.text("repeated_hour")
    return usual._replace(
        tell_markup=True,
        columns=read_chosen(
            f"{each}={forms.text(f'{each}_column')}" for each in _COLUMNS if forms.text(f"{each}_column")
        ),
        zone=zone,
        zone_given=bool(forms.text("zone")),
        dates="dmy" if dates == "dmy" else "mdy" if dates == "mdy" else None,
        repeated_hour="first" if hour == "first" else "second" if hour == "second" else None,
        saved=read_time(forms.text("saved"), zone) if forms.text("saved") else None,
    )


def _pasted() -> Iterator[list[Message]]:
    source, defaults, html = said("the-paste"), _defaults(), spelt_out(forms.text("html"))
    text = tidied(request.form.get("text", ""), source)
    if not text.strip():
        return
    if author := forms.text("author"):
        spans = read_spans(html, "html")
        body = clipboard.as_html(spans) if any(span.style for span in spans) else ""
        yield [Message(defaults.channel or THREAD, author, body or text.strip(), "html" if body else defaults.markup)]
        return
    defaults = defaults._replace(saved=defaults.saved or visit.game.now())  # "Yesterday" was copied just now
    yield _some((html and clipboard.read_rich(html, source, defaults)) or read_messages(text, source, defaults), source)


def _uploaded() -> Iterator[tuple[str, Decoded]]:
    for file in request.files.getlist("files"):
        if source := (file.filename or "")[:100]:
            yield source, decoded(file.read(), source, forms.text("encoding"))


def _some(messages: list[Message], source: str) -> list[Message]:
    if not messages:
        raise RefereeError(said("no-messages", source=source))
    return messages
