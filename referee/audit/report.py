"""The audit: every check on an exported game, and the verdict that they add up to."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec.structs import replace

from referee.app.read_model import ReadModel
from referee.app.rulesets import ruleset
from referee.audit import integrity, notes
from referee.audit.anchors import Anchors, anchor
from referee.audit.fault import Fault
from referee.audit.files import Log, editions, model_of
from referee.audit.notes import Note
from referee.audit.rerun import Rerun
from referee.audit.thread import differences
from referee.audit.wording import page_for, render
from referee.errors import RefereeError
from referee.game import outcomes as o
from referee.game.edition import EDITION
from referee.game.inputs import GameCreated, MessageReceived
from referee.game.ruleset import version_for
from referee.log.record import GM
from referee.reading.message import Message


class Verdict(StrEnum):
    VERIFIED = "verified"
    PARTLY_ANCHORED = "consistent, partly anchored"
    NOT_ANCHORED = "consistent, not anchored"
    NOT_VERIFIED = "not verified"
    TAMPERED = "tampered"


class Report(msgspec.Struct, kw_only=True):
    verdict: Verdict = Verdict.NOT_ANCHORED
    fault: Fault | None = None
    title: str = ""
    ruleset: str = ""
    played_under: int = 0  # the version of the rules
    checked_with: int = 0
    editions: list[int] = []  # of referee, that have written to the log
    edition: int = 0  # that checked it
    events: int = 0
    head: str = ""  # the hash of the last event, by which two people can tell that they hold the same log
    finished: bool = False
    messages: int = 0
    undated: int = 0  # messages whose place in the order is the GM's word
    draws: int = 0
    draws_on_gms_word: int = 0
    thread_posts: int = 0
    fingerprints: int = 0
    anchored_through: int = 0
    commitment_posted: bool = False
    interventions: list[Note] = []
    changed_posts: list[Note] = []
    doubts: list[Note] = []
    earlier_editions: list[Note] = []  # what one of those read or worded otherwise than this one would

    def text(self) -> str:
        return render("audit", report=self)


def audit(log: Log, thread: Sequence[Message] = (), templates: Path | None = None) -> Report:
    """`thread` is the game's saved thread. `templates` is the GM's own wording, if the game had any."""
    entries = log.entries
    report = Report(events=len(entries), head=entries[-1].hash if entries else "", thread_posts=len(thread))
    faults = [log.broken, integrity.first_fault([entry.record for entry in entries])]
    sound = min((fault.event - 1 for fault in faults if fault), default=len(entries))
    if entries:
        _name(report, entries[0].record.event)
        report.editions, report.edition = editions(entries), EDITION
    if sound < len(integrity.OPENERS):
        return _failed(report, faults)
    rerun = Rerun(entries[:sound], templates)
    is_newer = report.played_under > report.checked_with or max(report.editions) > EDITION
    same_rules = report.played_under == report.checked_with and not is_newer
    if rerun.fault and (rerun.fault.event <= sound or not any(faults)):
        faults.append(replace(rerun.fault, proven=same_rules))
    if report.played_under > report.checked_with:
        faults.append(Fault(1, "it was played under a newer version of the rules than is installed", proven=False))
    elif is_newer:
        first = next(each.record.position for each in entries if max(editions([each]), default=0) > EDITION)
        faults.append(Fault(first, f"from here on, edition {max(report.editions)} of referee ran it", proven=False))
    if log.broken or any(fault and fault.proven for fault in faults):
        return _failed(report, faults)
    try:
        model = rerun.model() if sound == len(entries) and not rerun.fault else model_of(entries)
        faults.append(_describe(report, model, rerun, thread).fault)
    except RefereeError:
        if not any(faults):
            raise
    return _failed(report, faults) if any(faults) else _passed(report, model)


def _name(report: Report, created: GameCreated) -> None:
    report.title, report.ruleset = created.settings.title, created.settings.ruleset
    report.played_under = created.rules_version
    report.checked_with = version_for(ruleset(report.ruleset), created.rules_version)


def _describe(report: Report, model: ReadModel, rerun: Rerun, thread: Sequence[Message]) -> Anchors:
    history, page = model.history, page_for(model, model.view(GM))
    messages = [record.event.message for record in history.records if isinstance(record.event, MessageReceived)]
    lots = [record.event for record in history.every(o.Draw)]
    report.title = model.state.settings.title
    report.finished = model.state.ending is not None
    report.messages, report.undated = len(messages), sum(message.time is None for message in messages)
    report.draws, report.draws_on_gms_word = len(lots), sum(lot.on_gms_word for lot in lots)
    report.interventions = list(notes.interventions(model, page))
    report.changed_posts = list(notes.changed_posts(model, page))
    report.doubts = list(notes.uncounted(model, page))
    anchors = anchor(model, thread)
    if thread:
        report.doubts += differences(model, page, thread, anchors.reports)
    report.earlier_editions = notes.readings(model, page, rerun.readings.values())
    for letter in rerun.letters:
        is_earlier = history.edition_at(letter.event) < EDITION
        (report.earlier_editions if is_earlier else report.doubts).append(notes.misworded(model, page, letter))
    report.fingerprints, report.anchored_through = anchors.matched, anchors.through
    report.commitment_posted = anchors.committed
    return anchors


def _failed(report: Report, faults: Sequence[Fault | None]) -> Report:
    """Proof of tampering comes before anything that another version could account for."""
    report.fault = min(filter(None, faults), key=lambda fault: (not fault.proven, fault.event))
    report.verdict = Verdict.TAMPERED if report.fault.proven else Verdict.NOT_VERIFIED
    return report


def _passed(report: Report, model: ReadModel) -> Report:
    ended = next((r.position for r in reversed(model.history.standing) if isinstance(r.event, o.GameEnded)), None)
    if ended and ended <= report.anchored_through:
        report.verdict = Verdict.VERIFIED
    elif report.fingerprints:
        report.verdict = Verdict.PARTLY_ANCHORED
    return report
