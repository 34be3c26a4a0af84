"""What an audit lists for people to judge: the GM's hand in the game, and posts that changed."""

from collections.abc import Iterator
from typing import Any

import msgspec

from referee.app import telling
from referee.app.desk import Desk
from referee.audit.earlier_edition import ReadDifferently
from referee.audit.rerun import Misworded
from referee.audit.wording import change, one_line, unmarked
from referee.game import inputs
from referee.game import outbox as box
from referee.game.acts import Amendment, GmAct
from referee.game.settle import held
from referee.log.record import Record
from referee.reports.page import Page


class Note(msgspec.Struct, frozen=True):
    event: int | None  # None for a post that is not in the log
    text: str


def noted(page: Page, position: int | None, key: str, /, **values: Any) -> Note:
    return Note(position, one_line(page.line(f"audit.{key}", **values)))


def interventions(desk: Desk, page: Page) -> Iterator[Note]:
    history = desk.history
    for choice in ("picked", "defined", "reordered"):
        if page.can_say(f"audit.{choice}") and (note := noted(page, 1, choice, setup=desk.state.settings.setup)).text:
            yield note
    positions = [record.position for record in history.records if isinstance(record.event, GmAct | Amendment)]
    acts = {entry.entry: entry for entry in telling.entries(desk, positions)}
    standing = {step.position for step in history.steps}
    for record in history.records:
        if entry := acts.get(record.position):
            yield noted(page, record.position, "act", entry=entry, about=_about(desk, page, record))
        elif isinstance(record.event, box.LetterQueued | box.LetterEdited | box.LetterWithdrawn):
            yield from _on_letter(desk, page, record, standing)


def changed_posts(desk: Desk, page: Page) -> Iterator[Note]:
    for record in desk.history.records:
        if isinstance(record.event, inputs.MessageEdited | inputs.MessageDeleted):
            first = desk.history[record.event.input].event.message
            if isinstance(record.event, inputs.MessageEdited):
                words = change(first.text.split(), record.event.message.text.split())
                yield noted(page, record.position, "edited", message=first, **words)
            else:
                yield noted(page, record.position, "deleted", message=first)


def uncounted(desk: Desk, page: Page) -> Iterator[Note]:
    """To hand in an order after its phase has closed, and leave it there, is to drop it."""
    for entry in telling.entries(desk, held(desk.history)):
        yield noted(page, entry.entry, "held", entry=entry)


def misworded(desk: Desk, page: Page, letter: Misworded) -> Note:
    if letter.logged is None:
        return noted(page, letter.event, "letter-missing", to=letter.to)
    words = change(unmarked(desk, letter.due or "").split(), unmarked(desk, letter.logged).split())
    return noted(
        page, letter.event, "letter-uncalled" if letter.due is None else "letter-differs", to=letter.to, **words
    )


def reading(desk: Desk, page: Page, found: ReadDifferently) -> Note:
    [entry] = telling.entries(desk, [found.input])
    then, today = (" ".join(telling.outcome_texts(page, events)) for events in (found.then, found.today))
    return noted(page, found.input, "read-differently", entry=entry, edition=found.edition, then=then, today=today)


def _about(desk: Desk, page: Page, record: Record[Any]) -> str:
    """The message that an amendment is about, since its number alone tells a reader nothing."""
    position = getattr(record.event, "input", None)
    given = desk.history[position].event if position else None
    written = isinstance(given, inputs.MessageReceived | inputs.FormSubmitted)
    return page.line(f"log.{given.topic}", event=given) if given and written else ""


def _on_letter(desk: Desk, page: Page, record: Record[Any], standing: set[int]) -> Iterator[Note]:
    letter = desk.outbox.letters[record.event.reference]
    match record.event:
        case box.LetterQueued(step=None, occasion="") if letter.to != box.OPENING:
            yield noted(
                page, record.position, "wrote", letter=letter, **change([], unmarked(desk, letter.body).split())
            )
        case box.LetterEdited(body=body):
            words = change(unmarked(desk, letter.queued.body).split(), unmarked(desk, body).split())
            yield noted(page, record.position, "reworded", letter=letter, by=record.event.by, **words)
        case box.LetterWithdrawn() if not letter.queued.occasion and (letter.step is None or letter.step in standing):
            yield noted(page, record.position, "dropped", letter=letter)
