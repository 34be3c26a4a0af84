"""What an ability does at night. One declaration has an effect's action, its events and their explanation."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal

import msgspec

from referee.game.outcomes import Outcome
from referee.game.ruleset import Ruleset, Turn
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Objection
from referee.kits.hidden_role.events import OrderGiven
from referee.kits.hidden_role.night.state import Action, Night

Change = Literal["happen", "aim", "land", "work", "kill", "all"]
"""Of its target's action: whether it happens, or its aim. Of those on its target: where they land, or whether they
work. Or any kill, or every action."""


class Dawn(IntEnum):
    """What happens once all have acted, in order."""

    ATTACKS = 1
    DEATHS = 2
    RESULTS = 3
    CHANGES = 4


class Effect(msgspec.Struct, frozen=True):
    name: str  # as an ability's `effect` gives it
    act: Callable[[Night, Action], object] | None = None  # at the ability's `step`, unless the action is lost
    finish: Callable[[Night, Action], object] | None = None  # at its `then` step, if it acted
    # These two run every night, in every game of the ruleset, so they must do nothing unless the effect is in use.
    at_dusk: Callable[[Night], object] | None = None  # before any action
    at_dawn: Callable[[Night], object] | None = None  # after the last, and before the report
    dawn_order: int = 0  # the lowest goes first: see `Dawn`
    at_verdict: Callable[[Turn[Board], OrderGiven, int], bool] | None = None  # it says if the day's choice is spared

    # Its own events
    evolves: Mapping[type[Outcome], Callable[[Board, Any], Board]] = {}  # the board after each
    explains: Mapping[type[Outcome], str] = {}  # a line for the GM's log, `why` and the page
    words: Mapping[str, str] = {}  # any other wording that it needs, by key

    # Its place in the night
    changes: tuple[Change, ...] = ()  # in other actions, which a natural night runs after it
    must_wait: Callable[[Night, Action, Sequence[Action]], bool] | None = None  # for others of its step
    late_objection: Callable[[OrderGiven, set[int]], Objection | None] | None = None  # once the victims are shown
    looks: bool = False  # its player expects a result, and so is told if the action is lost

    # For `why` and the page
    arrow: Literal["visit", "harm", "guard", "meddle", "look"] = "visit"
    defence: type[Outcome] | None = None  # the event by which it defends a seat
    changes_role: bool = False

    @property
    def wording(self) -> dict[str, str]:
        return {f"explain.{kind.topic}": line for kind, line in self.explains.items()} | dict(self.words)


def effects_of(rules: Ruleset[Any]) -> Mapping[str, Effect]:
    """By name: the kit's, and the ruleset's own."""
    return getattr(rules, "every_effect", {})
