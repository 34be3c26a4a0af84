"""The page of a finished game, with no private words but those that the GM has chosen to show."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from referee.audit import notes
from referee.audit.files import model_of
from referee.audit.redaction import Redaction
from referee.audit.report import Report
from referee.audit.wording import page_for
from referee.game.replay_choice import Extra
from referee.log.record import GM, StoredRecord
from referee.reports.markup import in_reading_order


def finished_page(
    entries: Sequence[StoredRecord], report: Report, extras: Collection[Extra], templates: Path | None = None
) -> str:
    """The audit's findings quote the whole log, so they are made again from what is shown, or else only counted."""
    model = model_of(map(Redaction(model_of(entries), extras).of, entries), templates)
    page = page_for(model, model.view(GM))
    shown = replace(
        report,
        fault=report.fault and replace(report.fault, what=page.line("audit.fault-left-out")),
        doubts=[notes.noted(page, each.event, "doubt-left-out") for each in report.doubts],
        earlier_editions=[replace(each, text="") for each in report.earlier_editions],
        interventions=list(notes.interventions(model, page)),
        changed_posts=list(notes.changed_posts(model, page)),
    )
    return in_reading_order(model.kit.finished_page(model, shown))
