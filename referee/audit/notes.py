"""What an audit lists for people to judge: the GM's hand in the game, and posts that changed."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from referee.app import log_text
from referee.app.outbox.stale import is_only_of_its_phase
from referee.app.read_model import ReadModel
from referee.audit.earlier_edition import ReadDifferently
from referee.audit.rerun import Misworded
from referee.audit.wording import change, one_line, unmarked
from referee.game import inputs, likeness
from referee.game import outbox as box
from referee.game.acts import Amendment, GmAct
from referee.game.settle import held
from referee.log.record import Event, Record
from referee.reports.page import Page


class Note(msgspec.Struct, frozen=True):
    event: int | None  # None for a post that is not in the log
    text: str


def noted(page: Page, position: int | None, key: str, /, **values: Any) -> Note:
    return Note(position, one_line(page.line(f"audit.{key}", **values)))


def interventions(model: ReadModel, page: Page) -> Iterator[Note]:
    history = model.history
    for choice in ("picked", "defined", "reordered"):
        if page.can_say(f"audit.{choice}") and (note := noted(page, 1, choice, setup=model.state.settings.setup)).text:
            yield note
    positions = [record.position for record in history.records if isinstance(record.event, GmAct | Amendment)]
    acts = {entry.entry: entry for entry in log_text.entries(model, positions)}
    standing = {step.position for step in history.steps}
    for record in history.records:
        if entry := acts.get(record.position):
            yield noted(page, record.position, "act", entry=entry, about=_about(model, page, record))
        elif isinstance(record.event, box.LetterQueued | box.LetterEdited | box.LetterWithdrawn):
            yield from _on_letter(model, page, record, standing)


def changed_posts(model: ReadModel, page: Page) -> Iterator[Note]:
    for record in model.history.records:
        if isinstance(record.event, inputs.MessageEdited | inputs.MessageDeleted):
            first = model.history[record.event.input].event.message
            if isinstance(record.event, inputs.MessageEdited):
                words = change(first.text.split(), record.event.message.text.split())
                yield noted(page, record.position, "edited", message=first, **words)
            else:
                yield noted(page, record.position, "deleted", message=first)


def uncounted(model: ReadModel, page: Page) -> Iterator[Note]:
    """To hand in an order after its phase has closed, and leave it there, is to drop it."""
    for entry in log_text.entries(model, held(model.history)):
        yield noted(page, entry.entry, "held", entry=entry)
    # So is to call it a copy of another. Whether it was in doubt is only the log's word, so the texts are compared.
    admitted = {cause for record in model.history.every(inputs.MessageReceived) for cause in record.causes}
    for record in model.history.every(inputs.CopyNoticed):
        first, copy = model.history[record.event.input].event.message, record.event.message
        if record.position not in admitted and (record.event.doubt or likeness.ink(first) != likeness.ink(copy)):
            yield noted(page, record.position, "copy", message=first, copy=copy)


def misworded(model: ReadModel, page: Page, letter: Misworded) -> Note:
    if letter.logged is None:
        return noted(page, letter.event, "letter-missing", to=letter.to)
    words = change(unmarked(model, letter.due or "").split(), unmarked(model, letter.logged).split())
    return noted(
        page, letter.event, "letter-uncalled" if letter.due is None else "letter-differs", to=letter.to, **words
    )


def readings(model: ReadModel, page: Page, found: Iterable[ReadDifferently]) -> list[Note]:
    def is_alike(each: ReadDifferently) -> bool:
        then, today = (log_text.outcome_texts(page, events) for events in (each.then, each.today))
        return then == today and len(each.then) == len(each.today) and all(map(_only_adds, each.then, each.today))

    return [reading(model, page, each) for each in found if not is_alike(each)]


def _only_adds(then: Event, today: Event) -> bool:
    """Events grow by addition, so today's may fill in a field that the earlier edition did not have."""
    given = (each.name for each in msgspec.structs.fields(then) if getattr(then, each.name) != each.default)
    return then.topic == today.topic and all(getattr(then, name) == getattr(today, name) for name in given)


def reading(model: ReadModel, page: Page, found: ReadDifferently) -> Note:
    [entry] = log_text.entries(model, [found.input])
    then, today = (" ".join(log_text.outcome_texts(page, events)) for events in (found.then, found.today))
    return noted(page, found.input, "read-differently", entry=entry, edition=found.edition, then=then, today=today)


def _about(model: ReadModel, page: Page, record: Record[Any]) -> str:
    """The message that an amendment is about, with its words."""
    position = getattr(record.event, "input", None)
    given = model.history[position].event if position else None
    written = isinstance(given, inputs.MessageReceived | inputs.FormSubmitted)
    return page.line(f"log.{given.topic}", event=given) if given and written else ""


def _on_letter(model: ReadModel, page: Page, record: Record[Any], standing: set[int]) -> Iterator[Note]:
    letter = model.outbox.letters[record.event.reference]
    match record.event:
        case box.LetterQueued(step=None, occasion="") if letter.to != box.OPENING:
            yield noted(
                page, record.position, "wrote", letter=letter, **change([], unmarked(model, letter.body).split())
            )
        case box.LetterEdited(body=body):
            words = change(unmarked(model, letter.queued.body).split(), unmarked(model, body).split())
            yield noted(page, record.position, "reworded", letter=letter, by=record.event.by, **words)
        case box.LetterWithdrawn(stale=True) if is_only_of_its_phase(model, letter):
            return
        case box.LetterWithdrawn() if not letter.queued.occasion and (letter.step is None or letter.step in standing):
            yield noted(page, record.position, "dropped", letter=letter)
