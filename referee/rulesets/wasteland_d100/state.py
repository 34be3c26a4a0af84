"""What the game remembers beside the sheets, and the parts of a roll that its events carry."""

from typing import Literal

import msgspec

Verdict = Literal["critical", "success", "short", "failure", "setback", "fumble"]
"""One that is short made the target, but not the degrees. A setback is a fumble that was not confirmed."""

Band = Literal["lucky", "fumble", ""]


class Term(msgspec.Struct, frozen=True):
    """One modifier, and where it came from."""

    source: str  # a key under [sources] in the wording
    flat: int = 0
    percent: int = 0
    name: str = ""


class Basis(msgspec.Struct, frozen=True):
    """A target before its modifiers."""

    kind: Literal["skill", "attribute", "save", "given"]
    name: str
    base: int
    difficulty: str = ""
    factor: int = 1
    attributes: tuple[tuple[str, int], ...] = ()  # the leading one first
    lacks: str = ""  # the skill that an attribute stands in for


class Attempt(msgspec.Struct, frozen=True):
    """A check, save or attack, ready to be rolled."""

    basis: Basis
    terms: tuple[Term, ...] = ()
    needed: int = 0  # degrees of success
    spared: str = ""  # the kind of action, if it is one that moving does not hinder
    beside: str = ""  # a friend
    reason: str = ""
    foe: str = ""
    weapon: str = ""


class Working(msgspec.Struct, frozen=True):
    """A target, as far as some audience may know it."""

    basis: Basis
    terms: tuple[Term, ...]
    target: int | None  # None if the foe's evasion is not theirs to know


class Task(msgspec.Struct, frozen=True):
    name: str
    cost: int
    effect: int  # 0 if it has no number
    patient: str  # whom the effect heals, if anyone
    split: str  # "quarters" or "halves"; empty until it is chosen
    invested: int = 0
    paid: int = 0  # steps
    interrupted: bool = False


class Knack(msgspec.Struct, frozen=True):
    grade: str
    left: int
    renews: bool


class Timers(msgspec.Struct, frozen=True):
    """One character's clocks. Every length is in seconds of game time."""

    awake: int = 0  # toward the next hourly point
    rested: int = 0  # toward the day's hour of rest
    rest_day: int = -1  # the last day on which that was had
    block: int = 0  # the hours of sleep chosen at bedtime
    slept: int = 0  # of the present block
    reserve: int | None = None  # what is left of the mana held at bedtime
    echoes: int = 0
    lock: int = 0  # the easy rest still owed for them
    mixture: int = 0
    haste: int = 1  # what the mixture multiplies gains by
    knacks: dict[str, Knack] = {}
    conditions: dict[str, int] = {}
    wounds: dict[str, int] = {}


class Scene(msgspec.Struct, frozen=True):
    clock: int = 0
    rolled: dict[int, dict[str, int]] = {}  # attributes by seat; empty once they are used or set aside
    timers: dict[str, Timers] = {}
    tasks: dict[str, Task] = {}
    strays: dict[str, Attempt] = {}  # attacks that wait for the GM to say who is nearest
    made_with: dict[str, dict[str, int]] = {}  # the rolled attributes that were used, by character
