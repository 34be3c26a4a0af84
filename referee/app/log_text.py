"""Puts the log into words for the GM: what came in, what came of it, and by which rule."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

import msgspec

from referee.app.past_holders import PastHolders
from referee.app.read_model import ReadModel
from referee.app.settings_text import changes_by
from referee.errors import RefereeError
from referee.game.acts import Amendment, GmAct, GmChangedSettings
from referee.game.inputs import FormSubmitted, MessageReceived, message_of
from referee.game.outcomes import DeadlinePassed
from referee.game.settle import held
from referee.log.record import GM, Event, Record
from referee.reading.markup import read_spans
from referee.reading.message import Message
from referee.reading.spans import QUOTED, text_of
from referee.reports.page import Page

Quoting = Callable[..., str]
"""How a line quotes a message, as `excerpt` does."""


class OutcomeText(msgspec.Struct, frozen=True):
    rule: str
    text: str


class LogEntry(msgspec.Struct, frozen=True):
    entry: int
    at: datetime
    what: str
    standing: str  # decided, waiting, held or void; empty for an amendment
    outcomes: list[OutcomeText]


def gm_page(model: ReadModel, quoting: Quoting | None = None) -> Page:
    return model.page(model.view(GM), "plain", excerpt=quoting or excerpts(model), runs=runs, called=entry_names(model))


def entry_names(model: ReadModel) -> Callable[[int], str]:
    """What a person would call the message or the act at a position in the log, such as "post #12 from Ann"."""

    def called(position: int) -> str:
        record, page = model.history[position], model.page(model.view(GM), "plain")
        message, by = message_of(record.event), getattr(record.event, "by", "")
        return page.say("log.called", message=message, by=by, at=record.at)

    return called


def excerpts(model: ReadModel) -> Quoting:
    """`excerpt`, but for the messages that are folded."""
    folded = model.folded.messages
    if not folded:
        return excerpt
    instead = model.page(model.view(GM), "plain").line("gm.folded")
    return lambda message, *length: instead if message in folded else excerpt(message, *length)


def of_steps(model: ReadModel, steps: Iterable[Sequence[Record[Any]]]) -> list[OutcomeText]:
    holders, folded = PastHolders(model.history, gm_page(model)), model.folded.positions
    shown = (step for step in steps if step[0].position not in folded)
    return [line for step in shown for line in explain_as_held(holders, step)]


def explain(page: Page, records: Iterable[Record[Any]]) -> list[OutcomeText]:
    """Bookkeeping has no wording, and is left out."""
    keyed = ((record, _wording(page, record.topic)) for record in records)
    return [OutcomeText(record.rule, page.line(key, event=record.event)) for record, key in keyed if key]


def explain_as_held(holders: PastHolders, records: Iterable[Record[Any]]) -> list[OutcomeText]:
    """The same, with each seat under the name of whoever held it at the time."""
    return [line for record in records for line in explain(holders.page_at(record.position), [record])]


def outcome_texts(page: Page, events: Iterable[Event]) -> list[str]:
    """For outcomes that may be in no log, and so may name what the game has never had."""
    return [text for event in events if (key := _wording(page, event.topic)) and (text := _line(page, key, event))]


def _line(page: Page, key: str, event: Event) -> str:
    try:
        return page.line(key, event=event)
    except RefereeError:
        return f"{event.topic.replace('_', ' ').capitalize()}."


def _wording(page: Page, topic: str) -> str | None:
    """A line that is good enough for the players serves for the GM too."""
    return next(filter(page.can_say, (f"explain.{topic}", f"events.{topic}")), None)


def entries(model: ReadModel, positions: Iterable[int] | None = None, quoting: Quoting | None = None) -> list[LogEntry]:
    """Posts, PMs, the GM's acts and the close of each phase, in the order they reached the log."""
    history, page = model.history, gm_page(model, quoting)
    closings = {each.position: history.step_at(each.position) for each in history.every_standing(DeadlinePassed)}
    waiting, folded = set(held(history)), model.folded.positions
    holders, found = PastHolders(history, page), []
    for record in history.records if positions is None else map(history.__getitem__, positions):
        position = record.position
        step = history.step_of(position) or closings.get(position)
        if isinstance(record.event, MessageReceived | FormSubmitted | GmAct | Amendment) or position in closings:
            standing = (
                "decided" if step else "held" if position in waiting else "waiting" * (position in history.pending)
            )
            outcomes = explain_as_held(holders, history.outcomes_of(step)) if step and position not in folded else []
            what = _what(model, _page_of_its_day(model, record) or page, record)
            found.append(
                LogEntry(position, record.at, what, "void" if position in history.voided else standing, outcomes)
            )
    return found


def excerpt(message: Message, length: int = 90) -> str:
    words = " ".join(text_of(read_spans(message.text, message.markup), QUOTED).split())
    return words if len(words) <= length else f"{words[: length - 1]}…"


def runs(messages: Iterable[Message]) -> str:
    """Their ids, with each unbroken run cut short: "#1 to #40, #43"."""
    found: list[list[Message]] = []
    for message in (each for each in messages if each.id):
        last = found[-1][-1].number if found else None
        if last is not None and message.number == last + 1:
            found[-1].append(message)
        else:
            found.append([message])
    return ", ".join(f"#{run[0].id} to #{run[-1].id}" if len(run) > 1 else f"#{run[0].id}" for run in found)


def _page_of_its_day(model: ReadModel, record: Record[Any]) -> Page | None:
    """An act names seats by the numbers that they had, which an undo may since have given to other late joiners."""
    steps = model.history.undone.get(record.position)
    if (
        steps
        and isinstance(record.event, GmAct)
        and any(seat >= len(model.state.signups) for seat in record.event.seats)
    ):
        return model.page(model.view(GM, model.history.state_when(steps[0])), "plain")
    return None


def _what(model: ReadModel, page: Page, record: Record[Any]) -> str:
    event = record.event
    if isinstance(event, GmChangedSettings):
        return page.line("log.gm_changed_settings", event=event, changes=changes_by(model, page, record.position))
    if not isinstance(event, GmAct | Amendment) or page.can_say(f"log.{record.topic}"):
        return page.line(f"log.{record.topic}", event=event)
    if page.can_say(f"did.{record.topic}"):
        return page.line("log.gm", event=event, did=page.say(f"did.{record.topic}", event=event), fields={})
    # An act of a ruleset's own, which it has not worded.
    fields = {name: value for name, value in msgspec.structs.asdict(event).items() if name not in ("by", "why")}
    return page.line("log.gm", event=event, did=record.topic.removeprefix("gm_").replace("_", " "), fields=fields)
