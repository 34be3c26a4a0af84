"""Tells the readers of letters that were taken back what was wrong with them."""

from collections.abc import Sequence

from referee.app import published
from referee.app.outbox.drafts import reader
from referee.app.outbox.queueing import queue
from referee.app.read_model import ReadModel
from referee.app.unit_of_work import UnitOfWork
from referee.game.outbox import Address, Letter, LetterRevised
from referee.log.record import EVERYONE
from referee.reading.markup import read_spans
from referee.reading.message import THREAD
from referee.reading.spans import text_of
from referee.reports.page import Page

_LONGEST_QUOTE = 400


def write(uow: UnitOfWork, to: Address, thread: str, wrong: Sequence[Letter], instead: Sequence[str]) -> Letter:
    """`instead` are the texts of the new letters that the same reader is about to get."""
    seen = uow.view(reader(to))
    page = uow.page(seen)
    listed = [
        {"subject": each.subject, "reference": each.reference, "wrong": _what_was_wrong(uow, page, each, instead)}
        for each in wrong
    ]
    subject = uow.page(seen, "plain").line("subjects.correction")
    body, standing = page.render("correction", letters=listed), _standing(uow, to)
    return queue(uow, to, subject, f"{body}\n\n{standing}".strip(), thread=thread, correction=body)


def keep_current(uow: UnitOfWork, waiting: Sequence[Letter], *, overtaken: bool) -> None:
    """A correction ends with how things stand. Once a later report has `overtaken` it, that is the report's to say."""
    for letter in (uow.outbox.letters[each.reference] for each in waiting):
        lasting = letter.queued.correction
        if lasting and letter.body != lasting and not (letter.edited or letter.may_be_read or letter.withdrawn):
            body = lasting if overtaken else f"{lasting}\n\n{_standing(uow, letter.to)}".strip()
            if body != letter.body:
                uow.write(LetterRevised(letter.reference, body))


def _standing(model: ReadModel, to: Address) -> str:
    return (
        model.page(model.view(reader(to))).render("after_correction")
        if "after_correction" in model.templates.files
        else ""
    )


def _what_was_wrong(model: ReadModel, page: Page, letter: Letter, instead: Sequence[str]) -> list[str]:
    """It tells the reader nothing about the cause, which may be someone else's private message."""
    events = model.history.logged_step(letter.step) if letter.step and letter.to == THREAD else []
    keyed = ((f"wrong.{each.topic}", each.event) for each in events if each.audience == EVERYONE)
    if facts := [fact for key, event in keyed if page.can_say(key) and (fact := page.say(key, event=event))]:
        return list(facts)
    kept = {line for text in instead for line in _lines(model, text)}
    words = " ".join(line for line in _lines(model, published.for_everyone(letter).body) if line not in kept)
    words = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE].rpartition(' ')[0]} …"
    return [page.say("wrong.words", words=words)] if words else []


def _lines(model: ReadModel, body: str) -> list[str]:
    lines = text_of(read_spans(body, model.state.settings.markup)).splitlines()
    return [line.strip() for line in lines if line.strip()]
