"""Explains a death, a result, a refusal or any message, as a chain of causes."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec

from referee.app import telling
from referee.app.desk import Desk
from referee.audit.story import Scene, scenes
from referee.audit.wording import explained, one_line, page_for, phase_name, phase_number
from referee.errors import RefereeError
from referee.game import outcomes as o
from referee.game.acts import GmAdmittedInput, GmRuledOnMessage, GmVoidedInput
from referee.kits.hidden_role import events as e
from referee.log.record import GM, Record

Records = Iterable[Record[Any]]
# For these refusals, the earlier event that the rule went by.
_GROUNDS = {"day-is-over": e.MajorityReached, "you-are-out": e.PlayerFell, "no-use-left": e.UseSpent}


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
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._history = desk.history
        self.page = page_for(desk, desk.view(GM))
        self.story = list(scenes(desk.history))
        self._scenes = {record.position: scene for scene in self.story for record in scene.outcomes}
        self._steps = {scene.step.position: scene for scene in self.story}
        self._records = [record for scene in self.story for record in scene.outcomes]
        self._texts: dict[int, str] = {}
        self._amendments = [
            record
            for record in desk.history.records
            if isinstance(record.event, GmRuledOnMessage | GmAdmittedInput | GmVoidedInput)
        ]

    def death(self, seat: int) -> list[Chain]:
        return self._about(seat, e.PlayerFell, None)

    def results(self, seat: int, phase: str | None = None) -> list[Chain]:
        """Each notice that the player got, and each order of theirs that came to nothing."""
        return self._about(seat, e.Told | e.ActionLost, phase)

    def refusals(self, seat: int, phase: str | None = None) -> list[Chain]:
        return self._about(seat, o.MessageRefused | o.CommandRefused | e.OrderLapsed, phase)

    def event(self, position: int) -> Chain:
        """What led to an outcome, or what came of a post, a PM or a GM's act."""
        if position in self._history.places:
            return self._sequel(position)
        if position not in self._scenes:
            raise RefereeError(f"Event {position} is no message, act or outcome that stands.")
        links = self._links([self._history[position]])
        return Chain(self._phase(self._scenes[position]), self._text(self._history[position]), links)

    def _about(self, seat: int, kind: Any, phase: str | None) -> list[Chain]:
        number = phase_number(self.page, self.story, phase) if phase else None
        return [
            self.event(record.position)
            for record in self._records
            if isinstance(record.event, kind)
            and self._seat(record) == seat
            and record.event != e.Told(seat, "removed")
            and number in (None, self._scenes[record.position].before.phase.number)
        ]

    def _seat(self, record: Record[Any]) -> int | None:
        """Whom an outcome is about, or else who wrote what led to it."""
        decided = self._history[self._scenes[record.position].step.position].event
        return getattr(record.event, "seat", getattr(decided, "seat", None))

    def _sequel(self, position: int) -> Chain:
        entry = next(iter(telling.entries(self._desk, [position])), None)
        if entry is None:
            raise RefereeError(f"Event {position} is the referee's own bookkeeping.")
        step = self._history.step_of(position)
        scene = self._steps[step.position] if step else None
        ends = [self._history[position], *(scene.outcomes if scene else ())]
        if scene:
            ends += self._effects(scene)
        standing = self.page.line(f"why.{entry.standing}" if scene is None or not scene.outcomes else "why.counted")
        return Chain(self._phase(scene) if scene else "", standing, self._links(ends))

    def _effects(self, scene: Scene) -> Iterator[Record[Any]]:
        """What an order did at night, or the later order that took its place."""
        reached = {scene.step.position}
        for record in self._records:
            if record.position > scene.step.position and reached.intersection(record.causes):
                reached.add(record.position)
                yield record
        for order in _of(scene.outcomes, e.OrderGiven):
            yield from _of(self._in_phase(scene, after=order.position), e.OrderGiven | e.OrderLapsed, order.event.seat)

    def _links(self, ends: Records) -> list[Link]:
        causes: dict[int, list[int]] = {}
        waiting = [record.position for record in ends]
        while waiting:
            if (position := waiting.pop()) not in causes:
                causes[position] = [record.position for record in self._causes(self._history[position])]
                waiting += causes[position]
        written = {entry.entry: entry.what for entry in telling.entries(self._desk, set(causes) - set(self._steps))}
        texts = {position: written.get(position) or self._text(self._history[position]) for position in causes}

        def link(position: int) -> Link:
            record, despite = self._history[position], self._despite(position)
            led = sorted(set(_worded(causes[position], causes, texts)) - set(despite), key=self._order)
            text = one_line(texts[position])
            return Link(position, record.at, record.rule, text, position in written, tuple(led), despite)

        return [link(position) for position in sorted(causes, key=self._order) if texts[position]]

    def _despite(self, position: int) -> tuple[int, ...]:
        fall = self._history[position].event
        if not isinstance(fall, e.PlayerFell) or fall.by is None:
            return ()
        defences = _of(self._scenes[position].outcomes, e.PatientGuarded | e.DoorLocked, fall.seat)
        return tuple(each.position for each in defences if each.position < position)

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
        scene = self._scenes.get(record.position)
        for cause in record.causes:
            # The night cites the step in which an order was given, which stands for the order.
            given = self._steps.get(cause)
            orders = list(_of(given.outcomes, e.OrderGiven)) if given and given is not scene else []
            yield from orders or [self._history[cause]]
        if scene:
            yield from self._grounds(record, scene)

    def _grounds(self, record: Record[Any], scene: Scene) -> Records:
        """What the rules read from the state, and so do not cite: votes, lots, roles and the GM's word."""
        match event := record.event:
            case e.DayDecided(target, _, count):
                leading = [vote for wagon in count.wagons if target in (None, wagon.target) for vote in wagon.votes]
                today = self._in_phase(scene, before=record.position)
                cast = {each.event: each for each in _of(today, e.VoteCast) if each.event in leading}
                weights = [each for vote in leading for each in self._latest(record, e.VoteWeighted, vote.seat)]
                return [*cast.values(), *weights, *_of(today, e.MajorityReached), *self._lot(record)]
            case e.PlayerFell() | e.AttackStopped():
                return self._circumstances(record, scene)
            case e.RoleTaken() | e.BondTied() | e.FuelChosen():
                return self._lot(record)
            case e.Told(seat, "became") if scene.before.seats:
                return self._change(seat, scene)
            case o.MessageRefused(seat, reason) if reason in _GROUNDS:
                return self._latest(record, _GROUNDS[reason], None if reason == "day-is-over" else seat)
            case e.Told(seat, "alignment" | "role" | "no-result", about=about) if about is not None:
                moved = any(about in swap.event.seats for swap in _of(scene.outcomes, e.BedsSwapped))
                found = e.PlayerFell if event.kind == "no-result" else e.RoleTaken
                return [] if moved else self._latest(record, found, about)
        return []

    def _circumstances(self, record: Record[Any], scene: Scene) -> Iterator[Record[Any]]:
        seat, tonight = record.event.seat, [each for each in scene.outcomes if each.position < record.position]
        yield from _of(self._in_phase(scene, before=record.position), e.NightOverruled, seat)
        if not isinstance(record.event, e.PlayerFell) or record.event.by is None:
            return
        # A defence that did not hold, or never came, is part of the answer.
        yield from map(self._history.__getitem__, self._despite(record.position))
        for lost in _of(tonight, e.ActionLost):
            order = scene.before.board.order_of(lost.event.seat)
            effect = order and scene.before.board.setup.abilities[order.ability].effect
            if (effect == "protect" and seat in order.targets) or (effect == "lock" and order.seat == seat):
                yield lost
        yield from (each for each in _of(self._records, e.PlayerDoused) if each.event.step in record.causes)

    def _change(self, seat: int, scene: Scene) -> Records:
        """A role changes by its holder's own order, or because the team has lost someone."""
        board = scene.before.board
        order, team = board.order_of(seat), board.team(board.players[seat].team)
        ability = order and board.setup.abilities.get(order.ability)
        if scene.step.input is None and ability and ability.effect in ("remember", "lodge"):
            return _of(self._steps[order.step].outcomes, e.OrderGiven)
        return (fall for fall in _of(scene.outcomes, e.PlayerFell) if fall.event.seat in team)

    def _lot(self, record: Record[Any]) -> list[Record[Any]]:
        """A lot is drawn just before what it settles, except at the deal, where they all come first."""
        dealt = isinstance(record.event, e.RoleTaken) and not self._latest(record, e.RoleTaken, record.event.seat)
        lots = _of(self._scenes[record.position].outcomes, o.LotDrawn)
        if dealt:
            return [lot for lot in lots if lot.event.cause == f"deal/{record.event.seat}"]
        return [lot for lot in lots if lot.position == record.position - 1]

    def _latest(self, record: Record[Any], kind: Any, seat: int | None) -> list[Record[Any]]:
        return [each for each in _of(self._records, kind, seat) if each.position < record.position][-1:]

    def _in_phase(self, scene: Scene, *, after: int = 0, before: float = float("inf")) -> list[Record[Any]]:
        number = scene.before.phase.number
        return [
            record
            for record in self._records
            if after < record.position < before and self._scenes[record.position].before.phase.number == number
        ]

    def _text(self, record: Record[Any]) -> str:
        """Worded once, since a wording may have variants."""
        if record.position not in self._texts:
            self._texts[record.position] = "".join(line.text for line in explained(self.page, [record]))
        return self._texts[record.position]

    def _phase(self, scene: Scene) -> str:
        return phase_name(self.page, scene.before.phase)


def _of(records: Records, kind: Any, seat: int | None = None) -> Iterator[Record[Any]]:
    return (each for each in records if isinstance(each.event, kind) and (seat is None or each.event.seat == seat))


def _worded(positions: Iterable[int], causes: dict[int, list[int]], texts: dict[int, str]) -> Iterator[int]:
    """Bookkeeping has no wording, so a link reaches through it."""
    for position in positions:
        yield from [position] if texts[position] else _worded(causes[position], causes, texts)
