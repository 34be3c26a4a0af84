"""Explains a death, a result, a refusal or any message, as a chain of causes."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec

from referee.app import log_text
from referee.app.past_holders import PastHolders
from referee.app.read_model import ReadModel
from referee.audit.steps import PlayedStep, played_steps
from referee.audit.wording import explained, one_line, page_for, phase_name, phase_number
from referee.errors import RefereeError
from referee.game import outcomes as o
from referee.game.acts import GmAdmittedInput, GmRuledOnMessage, GmVoidedInput
from referee.log.record import GM, Record

Records = Iterable[Record[Any]]


class Link(msgspec.Struct, frozen=True):
    event: int
    at: datetime
    rule: str
    text: str
    written: bool  # a post, a PM or a GM's act, as opposed to what the rules made of one
    causes: tuple[int, ...]  # the earlier links that it follows from
    despite: tuple[int, ...]  # defences that did not stop it


class Chain(msgspec.Struct, frozen=True):
    phase: str
    what: str
    links: list[Link]  # causes first


class Why:
    """It follows the causes that the log records. A kit's own adds what its rules take for granted."""

    def __init__(self, model: ReadModel) -> None:
        self._model = model
        self._history = model.history
        self.page = page_for(model, model.view(GM))
        self.holders = PastHolders(model.history, self.page)
        self.story = list(played_steps(model.history))
        self._by_outcome = {record.position: played for played in self.story for record in played.outcomes}
        self._steps = {played.step.position: played for played in self.story}
        self._records = [record for played in self.story for record in played.outcomes]
        self._texts: dict[int, str] = {}
        self._amendments = [
            record
            for record in model.history.records
            if isinstance(record.event, GmRuledOnMessage | GmAdmittedInput | GmVoidedInput)
        ]

    def death(self, seat: int) -> list[Chain]:
        return []

    def results(self, seat: int, phase: str | None = None) -> list[Chain]:
        return []

    def refusals(self, seat: int, phase: str | None = None) -> list[Chain]:
        return self._about(seat, o.MessageRefused | o.CommandRefused, phase)

    def event(self, position: int) -> Chain:
        """What led to an outcome, or what came of a post, a PM or a GM's act."""
        if position in self._history.places:
            return self._sequel(position)
        if position not in self._by_outcome:
            raise RefereeError(f"Event {position} is no message, act or outcome that stands.")
        links = self._links([self._history[position]])
        return Chain(self._phase(self._by_outcome[position]), self._text(self._history[position]), links)

    def _about(self, seat: int, kind: Any, phase: str | None) -> list[Chain]:
        number = phase_number(self.page, self.story, phase) if phase else None
        return [
            self.event(record.position)
            for record in self._records
            if isinstance(record.event, kind)
            and self._seat(record) == seat
            and self._is_worth_explaining(record)
            and number in (None, self._by_outcome[record.position].before.phase.number)
        ]

    def _seat(self, record: Record[Any]) -> int | None:
        """Whom an outcome is about, or else who wrote what led to it."""
        decided = self._history[self._by_outcome[record.position].step.position].event
        return getattr(record.event, "seat", getattr(decided, "seat", None))

    def _sequel(self, position: int) -> Chain:
        entry = next(iter(log_text.entries(self._model, [position])), None)
        if entry is None:
            raise RefereeError(f"Event {position} is the referee's own bookkeeping.")
        step = self._history.step_of(position)
        played = self._steps[step.position] if step else None
        ends = [self._history[position], *(played.outcomes if played else ())]
        if played:
            ends += self._effects(played)
        standing = self.page.line(f"why.{entry.standing}" if played is None or not played.outcomes else "why.counted")
        return Chain(self._phase(played) if played else "", standing, self._links(ends))

    def _effects(self, played: PlayedStep) -> Iterator[Record[Any]]:
        """What later steps made of this one."""
        reached = {played.step.position}
        for record in self._records:
            if record.position > played.step.position and reached.intersection(record.causes):
                reached.add(record.position)
                yield record

    def _links(self, ends: Records) -> list[Link]:
        causes: dict[int, list[int]] = {}
        waiting = [record.position for record in ends]
        while waiting:
            if (position := waiting.pop()) not in causes:
                causes[position] = [record.position for record in self._causes(self._history[position])]
                waiting += causes[position]
        written = {entry.entry: entry.what for entry in log_text.entries(self._model, set(causes) - set(self._steps))}
        texts = {position: written.get(position) or self._text(self._history[position]) for position in causes}

        def link(position: int) -> Link:
            record, despite = self._history[position], self._despite(position)
            led = sorted(set(_worded(causes[position], causes, texts)) - set(despite), key=self._order)
            text = one_line(texts[position])
            return Link(position, record.at, record.rule, text, position in written, tuple(led), despite)

        return [link(position) for position in sorted(causes, key=self._order) if texts[position]]

    def _order(self, position: int) -> tuple[float, int]:
        """An input stands just before its step, and the GM's word on it just after the input."""
        record = self._history[position]
        if isinstance(record.event, o.Outcome):
            return position, 0
        step = self._history.step_of(getattr(record.event, "input", position))
        return step.position - 0.5 if step else 0, position

    def _causes(self, record: Record[Any]) -> Iterator[Record[Any]]:
        yield from (each for each in self._amendments if each.event.input == record.position)
        if not isinstance(record.event, o.Outcome):
            return
        played = self._by_outcome.get(record.position)
        yield from (each for cause in record.causes for each in self._cited(cause, played))
        if played:
            yield from self._grounds(record, played)

    # What a kit may know better

    def _is_worth_explaining(self, record: Record[Any]) -> bool:
        return True

    def _cited(self, cause: int, by: PlayedStep | None) -> Records:
        return [self._history[cause]]

    def _grounds(self, record: Record[Any], played: PlayedStep) -> Records:
        """What the rules read from the state, and so do not cite."""
        return []

    def _despite(self, position: int) -> tuple[int, ...]:
        return ()

    def _latest(self, record: Record[Any], kind: Any, seat: int | None) -> list[Record[Any]]:
        return [each for each in of_kind(self._records, kind, seat) if each.position < record.position][-1:]

    def _in_phase(self, played: PlayedStep, *, after: int = 0, before: float = float("inf")) -> list[Record[Any]]:
        number = played.before.phase.number
        return [
            record
            for record in self._records
            if after < record.position < before and self._by_outcome[record.position].before.phase.number == number
        ]

    def _text(self, record: Record[Any]) -> str:
        """Worded once, since a wording may have variants."""
        if record.position not in self._texts:
            self._texts[record.position] = "".join(line.text for line in explained(self.holders, [record]))
        return self._texts[record.position]

    def _phase(self, played: PlayedStep) -> str:
        return phase_name(self.page, played.before.phase)


def of_kind(records: Records, kind: Any, seat: int | None = None) -> Iterator[Record[Any]]:
    return (each for each in records if isinstance(each.event, kind) and (seat is None or each.event.seat == seat))


def _worded(positions: Iterable[int], causes: dict[int, list[int]], texts: dict[int, str]) -> Iterator[int]:
    """Bookkeeping has no wording, so a link reaches through it."""
    for position in positions:
        yield from [position] if texts[position] else _worded(causes[position], causes, texts)


def why_of(model: ReadModel) -> Why:
    return model.kit.why(model) or Why(model)
