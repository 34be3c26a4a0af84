"""A game's log in memory: which inputs count, which outcomes stand, and the state they fold to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, MutableMapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Any, Final

import msgspec

from referee.errors import RefereeError
from referee.game import acts, inputs
from referee.game import outcomes as o
from referee.game.edition import EDITION, FIRST_EDITION, NewerEdition, Upgraded
from referee.game.interpret import as_ruled
from referee.game.past import PastStates, step_in
from referee.game.ruleset import Ruleset, Turn, advance
from referee.game.state import State, first_state
from referee.log.packed import GrowingList, packed_dict, packed_list, packed_lists
from referee.log.packing import Packable
from referee.log.record import (
    FORMAT,
    GENESIS,
    GM,
    Audience,
    DamagedLog,
    Event,
    Record,
    StoredRecord,
    UnknownEvent,
    to_stored,
)
from referee.log.records import StoredRecords
from referee.reading.message import THREAD, Channel


class Place(msgspec.Struct, frozen=True, order=True, gc=False):
    """Where an input stands in the order of deciding: by forum time, then post number, then arrival."""

    at: datetime
    post: float
    position: int


DAWN_OF_TIME: Final = Place(datetime.min.replace(tzinfo=UTC), 0, 0)
NO_GAME: Final = (LookupError, AttributeError, StopIteration, TypeError, ValueError)  # from folding a damaged log
_POSITION = attrgetter("position")
_STRIDE = 256  # outcomes between the states that are kept to fold on from


class Step(msgspec.Struct, frozen=True, gc=False):
    """One decided input, or one deadline."""

    position: int  # of its first outcome
    input: int | None
    reach: Place  # the latest place decided so far


class History(Packable):
    def __init__(self, rules: Ruleset[Any], entries: Iterable[StoredRecord] = ()) -> None:
        self.rules = rules
        self.records: list[Record[Any]] | StoredRecords = []
        self.head = GENESIS
        self.unsaved: list[StoredRecord] = []
        self.secret = ""
        self.edition = FIRST_EDITION  # of the referee that wrote the latest record

        self.places: MutableMapping[int, Place] = {}  # of every input, by position
        self.pending: set[int] = set()
        self.voided: set[int] = set()
        self.admitted: set[int] = set()
        self.held: set[int] = set()
        self.holder_inputs: set[int] = set()  # those that change who holds a seat or runs the game
        self.rulings: dict[int, Record[acts.GmRuledOnMessage]] = {}
        self.undone: MutableMapping[int, list[int]] = {}  # by input: each step that decided it and was rewound
        self.read: dict[Channel, inputs.ChannelRead] = {}
        self.latest_post = 0
        self.first_draws: MutableMapping[str, o.Draw] = {}  # by cause

        self.rewound: list[Record[o.Outcome]] = []  # by the latest rewind
        self.steps: GrowingList[Step] = []
        self.openers: list[Step] = []  # the steps that started the game, opened a phase or ended the game
        self.disturbed: int | None = None  # the first step that an amendment has put in doubt
        self._standing: GrowingList[int] = []  # the positions of the outcomes that have not been rewound
        self._by_kind: dict[type[Event], GrowingList[int]] = {}
        self._by_input: MutableMapping[int, Step] = {}
        self._milestones: GrowingList[State[Any]] = []  # after no standing outcome, after one stride of them, and so on
        self._state: State[Any] | None = None
        self._folded = 0
        self.take(entries)

    def compact(self) -> None:
        _ = self.state
        self.places, self._by_input = packed_dict(self.places), packed_dict(self._by_input)
        self.undone, self.first_draws = packed_dict(self.undone), packed_dict(self.first_draws)
        self.steps, self._standing = packed_list(self.steps), packed_list(self._standing)
        self._by_kind, self._milestones = packed_lists(self._by_kind), packed_list(self._milestones)
        self.rewound = []
        vars(self).pop("_past", None)

    def __getitem__(self, position: int) -> Record[Any]:
        return self.records[position - 1]

    @property
    def state(self) -> State[Any]:
        if self._state is None or self._folded < len(self._standing):
            self._state, self._folded = self._state_at(len(self._standing)), len(self._standing)
        return self._state

    @property
    def standing(self) -> list[Record[o.Outcome]]:
        """Every outcome that has not been rewound. In a long game that is most of the log."""
        return self._at(self._standing)

    @property
    def phase_began(self) -> int:
        """The position at which the latest phase opened."""
        outcomes = (record for step in reversed(self.openers) for record in reversed(self.outcomes_of(step)))
        return next((record.position for record in outcomes if isinstance(record.event, o.PhaseOpened)), 0)

    @property
    def reach(self) -> Place:
        return self.steps[-1].reach if self.steps else DAWN_OF_TIME

    def late(self) -> list[int]:
        """Pending inputs whose phase has closed, unless the GM has admitted them."""
        closed = self.openers[-1].reach if self.openers else DAWN_OF_TIME
        return sorted(each for each in self.pending if self.places[each] < closed and each not in self.admitted)

    def as_ruled(self, position: int) -> inputs.Input:
        ruling = self.rulings.get(position)
        return as_ruled(self[position].event, ruling.event.text if ruling else None)

    def undone_since_ruling(self, position: int) -> list[int]:
        """The rewound steps that decided an input as it now reads."""
        ruling = self.rulings.get(position)
        return [step for step in self.undone.get(position, ()) if not ruling or step > ruling.position]

    def edition_at(self, position: int) -> int:
        upgrades = (self[each].event.edition for each in reversed(self._by_kind.get(Upgraded, ())) if each < position)
        return int(next(upgrades, self[1].event.edition))

    def logged_step(self, position: int) -> list[Record[Any]]:
        """The records of the step that starts here, whether or not it stands."""
        return step_in(self.records, position)

    def state_when(self, step: int) -> State[Any]:
        """The state in which the step at this position was decided, whether or not it stands."""
        return self._past.before(step)

    def turn(self, state: State[Any], at: datetime, position: int) -> Turn[Any]:
        return Turn(self.rules, state, at, position, self.secret, self.first_draws)

    def state_after(self, place: Place) -> State[Any]:
        """The state once everything up to this place had been decided."""
        later = self.first_step_after(place)
        return self.state_before(later) if later else self.state

    def state_before(self, step: Step) -> State[Any]:
        return self._state_at(self._index(step.position))

    def first_step_after(self, place: Place) -> Step | None:
        index = bisect_right(self.steps, place, key=lambda step: step.reach)
        return self.steps[index] if index < len(self.steps) else None

    def step_of(self, position: int) -> Step | None:
        """The standing step that decided this input."""
        return self._by_input.get(position)

    def step_at(self, position: int) -> Step:
        """The step that a standing outcome belongs to."""
        return self.steps[bisect_right(self.steps, position, key=_POSITION) - 1]

    def every(self, *kinds: type[Event], after: int = 0) -> list[Record[Any]]:
        """The records of these kinds, rewound or not, in order. It costs nothing for those of other kinds."""
        lists = (positions for kind, positions in self._by_kind.items() if issubclass(kind, kinds))
        return self._at(sorted(position for each in lists for position in each[bisect_right(each, after) :]))

    def every_standing(self, *kinds: type[o.Outcome]) -> list[Record[Any]]:
        return [record for record in self.every(*kinds) if self.stands(record.position)]

    def stands(self, position: int) -> bool:
        """Whether this is an outcome that has not been rewound."""
        index = self._index(position)
        return index < len(self._standing) and self._standing[index] == position

    def outcomes_of(self, step: Step) -> list[Record[o.Outcome]]:
        following = (self[self._standing[at]] for at in range(self._index(step.position) + 1, len(self._standing)))
        return list(takewhile(lambda record: not isinstance(record.event, o.STEP_STARTS), following))

    def take(self, entries: Iterable[StoredRecord]) -> None:
        """Catch up with stored entries, checking the chain."""
        try:
            for entry in entries:
                self._require_next(entry.record)
                self._note(entry)
        except UnknownEvent as error:
            if self.edition > EDITION:
                raise NewerEdition(self.edition, error.fault) from error
            raise

    def _require_next(self, record: Record[Any]) -> None:
        position = len(self.records) + 1
        if record.position != position:
            raise DamagedLog(position, f"event {record.position} stands in its place")
        if record.previous != self.head:
            raise DamagedLog(max(position - 1, 1), "it is not what the next event was written after")

    def write(
        self, event: Event, at: datetime, now: datetime, to: Audience = GM, causes: Sequence[int] = (), rule: str = ""
    ) -> Record[Any]:
        position = len(self.records) + 1
        return self.append(Record(position, FORMAT, event.topic, at, now, to, tuple(causes), rule, self.head, event))

    def append(self, record: Record[Any]) -> Record[Any]:
        entry = to_stored(record)
        self.unsaved.append(entry)
        self._note(entry)
        return entry.record

    def _note(self, entry: StoredRecord) -> None:
        record = entry.record
        self.records.append(record)
        self._by_kind.setdefault(type(record.event), []).append(record.position)
        self.head = entry.hash
        match record.event:
            case o.Outcome():
                self._note_outcome(record)
            case inputs.Input():
                self._note_input(record)
            case inputs.ChannelRead(channel):
                self.read[channel] = record.event
            case acts.Amendment():
                self._note_amendment(record)
            case inputs.InputHeld(position):
                self.held.add(position)
            case inputs.GameCreated(edition=edition) | Upgraded(edition):
                self.held.update(self.late() if self.edition == FIRST_EDITION else ())
                self.edition = edition
            case o.Rewound(to):
                self._rewind(to)
            case inputs.SecretDrawn(secret):
                self.secret = secret

    def _note_input(self, record: Record[Any]) -> None:
        # Whatever has no post number of its own follows the posts that were in when it came.
        post = self.latest_post
        if isinstance(record.event, inputs.MessageReceived) and record.event.message.channel == THREAD:
            post = record.event.message.number or post
            self.latest_post = max(self.latest_post, post)
        self.places[record.position] = Place(record.at, post, record.position)
        self.pending.add(record.position)
        if isinstance(record.event, acts.HOLDER_ACTS):
            self.holder_inputs.add(record.position)

    def _note_outcome(self, record: Record[Any]) -> None:
        self._standing.append(record.position)
        match record.event:
            case o.InputDecided(position):
                self.pending.discard(position)
                self.held.discard(position)
                if len(self.pending).bit_count() == 1:  # a set never shrinks, and a long paste leaves it slow to walk
                    self.pending = set(self.pending)
                self._by_input[position] = Step(record.position, position, max(self.reach, self.places[position]))
                self.steps.append(self._by_input[position])
            case o.DeadlinePassed():
                self.steps.append(Step(record.position, None, Place(record.at, float("inf"), 0)))
            case o.Draw():
                self.first_draws.setdefault(getattr(record.event, "cause", ""), record.event)
            case o.PhaseOpened() | o.GameEnded():
                self.openers.append(self.steps[-1])
            case o.SeatAdded() if self.steps[-1].input:
                self.holder_inputs.add(self.steps[-1].input)

    def _note_amendment(self, record: Record[Any]) -> None:
        match record.event:
            case acts.GmVoidedInput(position):
                self.voided.add(position)
                self.pending.discard(position)
                self._disturb(self.step_of(position))
            case acts.GmAdmittedInput(position):
                self.voided.discard(position)
                self.admitted.add(position)
                if self.step_of(position) is None:
                    self.pending.add(position)
            case acts.GmRuledOnMessage(position):
                self.rulings[position] = record
                self._disturb(self.step_of(position))
            case acts.GmReopenedPhase(position):
                self.read.clear()  # or the phase would close again at once
                self._disturb(next(step for step in reversed(self.steps) if step.position == position))

    def _disturb(self, step: Step | None) -> None:
        if step:
            self.disturbed = min(step.position, self.disturbed or step.position)

    def _rewind(self, to: int) -> None:
        self.rewound = self._at([self._standing.pop() for _ in range(self._index(to), len(self._standing))][::-1])
        while self.steps and self.steps[-1].position >= to:
            step = self.steps.pop()
            if (undone := step.input) is not None:
                self.undone.setdefault(undone, []).append(step.position)
                self._by_input.pop(undone, None)
                if undone not in self.voided:
                    self.pending.add(undone)
        self.openers = [step for step in self.openers if step.position < to]
        while len(self._milestones) > len(self._standing) // _STRIDE + 1:
            self._milestones.pop()
        self.disturbed, self._state, self._folded = None, None, 0

    def _index(self, position: int) -> int:
        return bisect_left(self._standing, position)

    def _at(self, positions: Iterable[int]) -> list[Record[Any]]:
        records = self.records
        return [records[position - 1] for position in positions]

    @cached_property
    def _past(self) -> PastStates:
        return PastStates(self.rules, self.records, self._first_state)

    def _first_state(self) -> State[Any]:
        created, _, committed = self.records[:3]
        settings = created.event.settings
        try:
            board = self.rules.first_board(settings)
        except msgspec.ValidationError as error:
            raise RefereeError(
                f"This game's rules have what this referee does not know: {error}. Upgrade it."
            ) from error
        return first_state(settings, committed.event.commitment, created.at, board)

    def _state_at(self, end: int) -> State[Any]:
        """After so many standing outcomes. It is folded on from the nearest state that is known."""
        self._milestones = self._milestones or [self._first_state()]
        nearest = min(end // _STRIDE, len(self._milestones) - 1)
        if self._state and nearest * _STRIDE <= self._folded <= end:
            state, start = self._state, self._folded
        else:
            state, start = self._milestones[nearest], nearest * _STRIDE
        for done, record in enumerate(self._at(self._standing[start:end]), start + 1):
            state = advance(self.rules, state, record.event, record.at)
            if done == len(self._milestones) * _STRIDE:
                self._milestones.append(state)
        return state
