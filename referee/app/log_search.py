"""Finds entries in the log for the GM. Only those on the page asked for are put into words."""

from typing import Any, NamedTuple

from referee.app import log_text
from referee.app.read_model import ReadModel
from referee.game.acts import Amendment, GmAct
from referee.game.inputs import FormSubmitted, MessageReceived, message_of
from referee.game.outcomes import DeadlinePassed
from referee.log.record import Record
from referee.reading.message import THREAD, Message
from referee.reading.names import account

KINDS = ("post", "pm", "form", "act", "close")
PAGE = 40


class Filter(NamedTuple):
    kind: str = ""
    seat: int | None = None
    words: str = ""
    only: str = ""  # "counted" leaves out mere talk, and "void" all that stands
    before: int | None = None


class Found(NamedTuple):
    entry: log_text.LogEntry
    kind: str
    message: Message | None
    is_input: bool  # and so can be voided


def find(model: ReadModel, wanted: Filter) -> tuple[list[Found], bool]:
    """A page of entries, latest first, and whether there are earlier ones."""
    history = model.history
    steps = {step.input or step.position: step for step in history.steps}
    found: list[Record[Any]] = []
    for record in reversed(history.records[: max(wanted.before - 1, 0) if wanted.before else None]):
        kind, step = _kind(record), steps.get(record.position)
        if not kind or wanted.kind not in ("", kind) or (kind == "close" and not step):
            continue
        is_talk = wanted.only == "counted" and not (step and history.outcomes_of(step))
        stands = wanted.only == "void" and record.position not in history.voided
        if not is_talk and not stands and _is_about(model, record, wanted):
            found.append(record)
        if len(found) > PAGE:
            break
    page = found[:PAGE]
    entries = log_text.entries(model, [record.position for record in page])
    return [
        Found(entry, _kind(record), message_of(record.event), record.position in history.places)
        for entry, record in zip(entries, page, strict=True)
    ], len(found) > PAGE


def _kind(record: Record[Any]) -> str:
    match record.event:
        case MessageReceived(message):
            return "post" if message.channel == THREAD else "pm"
        case FormSubmitted():
            return "form"
        case GmAct() | Amendment():
            return "act"
    return "close" if isinstance(record.event, DeadlinePassed) else ""


def _is_about(model: ReadModel, record: Record[Any], wanted: Filter) -> bool:
    message, event = message_of(record.event), record.event
    if wanted.seat is not None:
        holder = model.state.seats[wanted.seat]
        wrote = message and account(message.author) in map(account, (*holder.accounts, *holder.replaced))
        if not wrote and wanted.seat not in getattr(event, "seats", ()):
            return False
    fields = [record.topic.replace("_", " "), *(getattr(event, name, "") for name in ("by", "why", "text", "name"))]
    text = " ".join([message.author, f"#{message.id or ''}", message.text] if message else fields).casefold()
    return all(word in text for word in wanted.words.casefold().split())
