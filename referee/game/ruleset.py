"""What the core asks of a ruleset, and the turn in which a ruleset answers."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from referee.dice.draws import draw
from referee.game import outcomes as o
from referee.game.acts import GmAct
from referee.game.meaning import Meaning
from referee.game.settings import Settings
from referee.game.state import State, evolve
from referee.log.record import EVERYONE, GM, Audience, Viewer
from referee.reading.message import Channel, Message
from referee.reading.tables import Table

B = TypeVar("B")
T = TypeVar("T")


class Ruleset(Protocol[B]):
    """The rules of one game. `B` is their own frozen state, the board. Every method is pure."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> int:
        """Goes up whenever a definition that games have stored is changed. To add one changes none."""

    @property
    def kit(self) -> str:
        """The module of its kit's tools, or nothing if it has no kit."""

    @property
    def keys(self) -> Collection[str]:
        """Its own keys in a game file."""

    @property
    def phases(self) -> Mapping[str, str]:
        """Its kinds of phase, each with its default length."""

    @property
    def citations(self) -> Mapping[str, str]:
        """The rule behind each outcome, by the outcome's `point`."""

    @property
    def templates(self) -> Sequence[Path]:
        """Its template folders, the most particular first."""

    @property
    def wording(self) -> Mapping[str, str]:
        """Lines that are kept beside their rules, by key. Its template folders override them."""

    @property
    def takes_gm_commands(self) -> bool:
        """Whether the GM gives it commands by private message."""

    def read_setup(self, file: Table, players: tuple[str, ...]) -> dict[str, Any]:
        """Its part of the settings, as plain data."""

    def definitions_of(self, settings: Settings, version: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """What no game file can choose: as a game has stored it, and as that version of these rules would have."""

    def chats(self, state: State[B]) -> Mapping[str, tuple[int, ...]]:
        """Each private chat that there should be, by name, with the seats that belong in it now."""

    def to_remind(self, state: State[B]) -> Sequence[int]:
        """The seats to remind in private as a deadline nears."""

    def is_counting(self, state: State[B]) -> bool:
        """Whether there is a count worth posting unasked."""

    def first_board(self, settings: Settings) -> B: ...

    def evolve(self, state: State[B], event: o.Outcome, at: datetime) -> B:
        """The board after an outcome, which may be the core's. It never runs a rule."""

    def labels(self, state: State[B]) -> Collection[str]:
        """Words that players put before a colon, so that "Heal: Gus" is not taken as written by Heal."""

    def channel_for(self, state: State[B], text: str) -> Channel:
        """Where a player would send this bare vote or order."""

    def deal(self, turn: "Turn[B]") -> None:
        """The seats are taken."""

    def begin(self, turn: "Turn[B]") -> None:
        """Open the first phase."""

    def read(self, state: State[B], seat: int | None, message: Message) -> msgspec.Struct | None:
        """Its part of what a post or PM means, or None for mere talk. `seat` is None if no player wrote it."""

    def recall(
        self, state: State[B], likeliest: dict[str, Any], outcomes: Sequence[o.Outcome]
    ) -> Iterable[msgspec.Struct]:
        """What an earlier edition may have read, if these outcomes came of it. The core tries each in turn."""

    def on_message(self, turn: "Turn[B]", seat: int | None, message: Message, play: dict[str, Any]) -> None:
        """Decide a post or PM from `play`, which is what `read` gave as plain data. Its text must not be read."""

    def on_gm_act(self, turn: "Turn[B]", act: GmAct, meaning: Meaning) -> None:
        """One of its own kinds of GM act. Raise `RefereeError` to refuse it."""

    def welcome(self, turn: "Turn[B]", seat: int) -> None:
        """A replacement has taken the seat."""

    def prod_inactive(self, turn: "Turn[B]") -> None:
        """Deal with those who have been silent."""

    def grace(self, state: State[B]) -> timedelta | None:
        """How long to put off closing the phase, if no GM is at hand and its result hangs on someone's answer."""

    def close(self, turn: "Turn[B]") -> None:
        """The deadline has passed. Resolve the phase, then open another or end the game."""

    def view(self, state: State[B], viewer: Viewer) -> Any:
        """All of the board that this viewer may know, and no more."""


class Fact(NamedTuple):
    """An outcome on its way into the log."""

    event: o.Outcome
    audience: Audience
    causes: tuple[int, ...]
    rule: str


def advance(rules: Ruleset[B], state: State[B], event: o.Outcome, at: datetime) -> State[B]:
    # Settings change only before the deal, when the board holds nothing but what it has from them.
    board = (
        rules.first_board(event.settings) if isinstance(event, o.SettingsChanged) else rules.evolve(state, event, at)
    )
    state = evolve(state, event, at)
    return state if board is state.board else replace(state, board=board)


class Turn(Generic[B]):
    """One step of deciding. It gathers outcomes, and keeps `state` up with them for the next rule to read."""

    def __init__(
        self,
        rules: Ruleset[B],
        state: State[B],
        at: datetime,
        position: int,
        secret: str,
        first_draws: Mapping[str, o.Draw] | None = None,
    ) -> None:
        self.rules = rules
        self.state = state
        self.at = at
        self.position = position  # in the log, of the step's first outcome
        self.facts: list[Fact] = []
        self.secret = secret
        self.first_draws = first_draws or {}  # by cause, whether or not they have been undone

    @property
    def board(self) -> B:
        return self.state.board

    @property
    def input(self) -> int | None:
        """The position of the input that is being decided; None at a deadline."""
        first = self.facts[0].event if self.facts else None
        return first.input if isinstance(first, o.InputDecided) else None

    @contextmanager
    def whole_or_not_at_all(self) -> Iterator[None]:
        """An exception takes back the outcomes that were emitted on the way to it."""
        state, done = self.state, len(self.facts)
        try:
            yield
        except Exception:
            self.state = state
            del self.facts[done:]
            raise

    def emit(self, event: o.Outcome, to: Audience = GM, because: Sequence[int] = ()) -> int:
        """Record an outcome, hidden unless `to` says otherwise. Returns its position, for others to cite."""
        causes = tuple(because) or ((self.position,) if self.facts else ())
        self.facts.append(Fact(event, to, causes, self.rules.citations.get(event.point, "")))
        self.state = advance(self.rules, self.state, event, self.at)
        return self.position + len(self.facts) - 1

    def refuse(self, seat: int, reason: str, detail: str = "") -> None:
        self.emit(o.MessageRefused(seat, reason, detail), (seat,))

    def choose(self, options: Sequence[T], cause: str) -> T:
        """One of the options by lot. The same cause always draws the same lot, so an undo never rerolls."""
        number = draw(self.secret, self.state.salt, cause, len(options))
        self.emit(o.LotDrawn(cause, len(options), number, on_gms_word=not self.state.salt))
        return options[number]

    def open_phase(self, kind: str) -> None:
        self.emit(o.PhaseOpened(kind, self.state.counts.get(kind, 0) + 1), EVERYONE)

    def end_game(self, ending: o.GameEnded) -> None:
        self.emit(ending, EVERYONE)
        self.emit(o.SecretRevealed(self.secret), EVERYONE)


def version_for(rules: Ruleset[Any], played_under: int) -> int:
    """The version that a game is checked with: its own, if the ruleset still has that one's definitions."""
    return played_under if played_under in getattr(rules, "earlier_versions", ()) else rules.version
