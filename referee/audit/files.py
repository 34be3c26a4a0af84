"""Reads an exported game back along its chain."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from referee.app.projections import Projections
from referee.app.read_model import ReadModel
from referee.app.rulesets import load, ruleset
from referee.audit.fault import Fault
from referee.errors import RefereeError
from referee.game.edition import EDITION, Upgraded, edition_named_in
from referee.game.history import NO_GAME, History
from referee.game.inputs import GameCreated
from referee.game.ruleset import version_for
from referee.log.record import FORMAT, GENESIS, DamagedLog, StoredRecord, UnknownEvent, from_stored

MAX_BYTES = 500_000_000


class Log(NamedTuple):
    entries: list[StoredRecord]  # those before the break
    broken: Fault | None = None

    def whole(self) -> list[StoredRecord]:
        if self.broken and self.broken.proven:
            raise DamagedLog(self.broken.event, self.broken.what)
        if self.broken:
            raise RefereeError(f"Event {self.broken.event} cannot be read: {self.broken.what}.")
        return self.entries


class _Envelope(msgspec.Struct):
    topic: str = ""
    format: int = FORMAT
    position: int | None = None
    previous: str = ""


_ENVELOPE = msgspec.json.Decoder(_Envelope)


def read_log(path: Path) -> Log:
    """As much of a full export as hangs together, and what is wrong with the line after that."""
    lines = _lines(path)
    first = next(lines, b"")
    _require_full_export(path, first)
    return log_of(chain([first], lines))


def log_of(lines: Iterable[bytes]) -> Log:
    entries: list[StoredRecord] = []
    for line, following in pairwise(chain(lines, [b""])):
        if fault := _take(entries, line, following):
            return Log(entries[: fault.event - 1], fault)
    return Log(entries)


def editions(entries: Iterable[StoredRecord]) -> list[int]:
    """Each edition of referee that has written to the log, in turn."""
    events = (entry.record.event for entry in entries)
    return [event.edition for event in events if isinstance(event, GameCreated | Upgraded)]


def model_of(entries: Iterable[StoredRecord], templates: Path | None = None) -> ReadModel:
    """A log laid out to read from, with no database. Whatever it holds, it is known to fold."""
    entries = list(entries)
    with _as_a_game():
        return folded(load(entries), entries[0], templates)


def folded(history: History, first: StoredRecord, templates: Path | None = None) -> ReadModel:
    with _as_a_game():
        model = lay_out(history, first, templates)
        _ = model.state, model.outbox, model.keys
    return model


@contextmanager
def _as_a_game() -> Iterator[None]:
    try:
        yield
    except NO_GAME as error:
        raise RefereeError("The events of this log do not add up to a game. `referee audit` says where.") from error


def lay_out(history: History, first: StoredRecord, templates: Path | None) -> ReadModel:
    if templates and not templates.is_dir():
        raise RefereeError(f"There is no folder of templates at {templates}.")
    folders = [templates / first.record.event.settings.name, templates] if templates else []
    return ReadModel(Projections(history), folders, first.record.recorded, None)


def _lines(path: Path) -> Iterator[bytes]:
    """Mail and editors change line endings, marks and encodings. None of those is part of a record."""
    if path.stat().st_size > MAX_BYTES:
        raise RefereeError(f"{path} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    with path.open("rb") as raw:
        wide = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with path.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace") as file:
        yield from (line for text in file if (line := text.encode().strip()))


def _envelope(line: bytes) -> _Envelope | None:
    try:
        return _ENVELOPE.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None


def _require_full_export(path: Path, first: bytes) -> None:
    envelope = _envelope(first)
    if envelope and envelope.topic and envelope.position is None:
        raise RefereeError(
            f"{path} is a public export, which has no chain to check or restore. "
            "The full one comes from `referee export` once the game is over, or with --full."
        )
    if b'"topic"' not in first:
        raise RefereeError(f"{path} is not a game's log. Write one with `referee export`.")


def _take(entries: list[StoredRecord], line: bytes, following: bytes) -> Fault | None:
    position, envelope = len(entries) + 1, _envelope(line)
    if envelope is None:
        return Fault(position, "its line is not a whole record")
    if envelope.format > FORMAT:
        return Fault(position, f"it has format {envelope.format}, and this referee reads up to {FORMAT}", proven=False)
    try:
        entry = from_stored(line, envelope.topic, position)
    except UnknownEvent as damage:
        created = entries[0].record.event if entries else None
        other_rules = created and created.rules_version != version_for(
            ruleset(created.settings.ruleset), created.rules_version
        )
        edition = max(editions(entries)) if entries else edition_named_in(damage)
        return Fault(position, damage.fault, proven=not other_rules and edition <= EDITION)
    if fault := _bad_link(entries, entry, following):
        return fault
    if position == 1:
        if not isinstance(entry.record.event, GameCreated):
            return Fault(1, "it does not start a game")
        ruleset(entry.record.event.settings.ruleset)  # importing it declares its events
    entries.append(entry)
    return None


def _bad_link(entries: list[StoredRecord], entry: StoredRecord, following: bytes) -> Fault | None:
    position, found = len(entries) + 1, entry.record.position
    if found == position - 1 and entries and entry.line != entries[-1].line:
        return Fault(found, "two events have this number, so one was put in")
    if found != position:
        return Fault(position, f"event {found} stands in its place")
    if entry.record.previous == (entries[-1].hash if entries else GENESIS):
        return None
    # A broken link has two ends. If the next link is broken as well, the event between them is the one that changed.
    if not entries or (_envelope(following) or _Envelope()).previous not in ("", entry.hash):
        return Fault(position, "it is not chained to the events on either side")
    return Fault(position - 1, "it was changed after the next event was written")
