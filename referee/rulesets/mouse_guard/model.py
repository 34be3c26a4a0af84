"""The things that tests and conflicts are made of, as the scene and the events hold them."""

from typing import Final, Literal

import msgspec

from referee.rulesets.mouse_guard.house_rules import Action

Order = Literal["ask", "always", "never"]
Choice = Literal["reroll", "fate", "concede"]
EffectKind = Literal["impede", "position", "both", "disarm"]
Purpose = Literal["test", "recovery", "muster", "disposition", "action"]
Stage = Literal["setup", "gm", "players", "rewards"]
Compromise = Literal["none", "minor", "middling", "major"]

SUCCESS: Final = 4  # the least face that is no coward


class Helper(msgspec.Struct, frozen=True):
    name: str
    skill: str = ""  # if it is not the one that is rolled


class Plan(msgspec.Struct, frozen=True):
    """All that a roller declares before the dice fall."""

    roller: str
    skill: str
    using: str = ""  # Nature in the skill's place, or the ability behind it
    natural: bool | None = None  # whether the act suits Nature
    wise: str = ""
    gear: str = ""
    trait: str = ""
    impede: str = ""
    hurt: str = ""
    helpers: tuple[Helper, ...] = ()
    persona: int = 0
    tap: bool = False
    dice: int = 0
    successes: int = 0
    reroll: Order | None = None  # None leaves it to the standing order
    fate: Order | None = None


class Part(msgspec.Struct, frozen=True):
    """Some of a pool's dice, and where they came from."""

    source: str
    name: str
    dice: int


class Pool(msgspec.Struct, frozen=True):
    parts: tuple[Part, ...]
    halved: bool = False
    late: tuple[Part, ...] = ()  # these join after the halving

    @property
    def dice(self) -> int:
        early = max(sum(part.dice for part in self.parts), 0)
        return ((early + 1) // 2 if self.halved else early) + sum(part.dice for part in self.late)


class Source(msgspec.Struct, frozen=True):
    """Whence some dice come. Only the GM may see it: it can hold a position in the log."""

    cause: str
    on_gms_word: bool

    def under(self, *steps: object) -> "Source":
        return Source("/".join(map(str, (self.cause, *steps))), self.on_gms_word)


class Throw(msgspec.Struct, frozen=True):
    """One roller's dice, which a reroll or Fate may still change."""

    plan: Plan
    source: Source
    faces: tuple[int, ...]
    ob: int = 0
    rival: int | None = None  # in a versus test, the place of the throw that it must beat
    enough: int | None = None  # the margin past which more successes would change nothing
    rerolled: bool = False
    fated: bool = False
    kept: bool = False  # its player has let it stand
    stood: bool = False  # its player will not concede a tie
    offered: tuple[Choice, ...] = ()

    @property
    def cowards(self) -> int:
        return sum(face < SUCCESS for face in self.faces)

    @property
    def successes(self) -> int:
        return max(len(self.faces) - self.cowards + self.plan.successes, 0)


class Contest(msgspec.Struct, frozen=True):
    """Throws that become final together: a test, both sides of a versus test, or one action of a conflict."""

    number: int
    purpose: Purpose
    throws: tuple[Throw, ...]
    since: int  # the phase in which a die of it last changed
    subject: str = ""  # the patient, the animal or the team
    detail: str = ""  # the condition, or the base of a disposition

    @property
    def in_conflict(self) -> bool:
        return self.purpose in ("disposition", "action")

    @property
    def awaited(self) -> list[str]:
        return [throw.plan.roller for throw in self.throws if throw.offered]

    def margin(self, place: int) -> int:
        throw = self.throws[place]
        return throw.successes - (throw.ob if throw.rival is None else self.throws[throw.rival].successes)


class Challenge(msgspec.Struct, frozen=True):
    """Half of a versus test. No die falls until the rival has declared too."""

    plan: Plan
    reply: Plan  # what the rival rolls, unless they say otherwise
    source: Source
    since: int
    reason: str


class Result(msgspec.Struct, frozen=True):
    """What a final test does to its roller's sheet."""

    character: str
    skill: str
    counts_for: str  # empty if it counts toward no advancement
    passed: bool
    tax: int


class Orders(msgspec.Struct, frozen=True):
    reroll: Order = "ask"
    fate: Order = "ask"
    concede: Order = "ask"
    maneuver: EffectKind | None = None


# Conflicts


class Effect(msgspec.Struct, frozen=True):
    kind: EffectKind
    victim: str = ""
    thing: str = ""


class Step(msgspec.Struct, frozen=True):
    """One action of a script."""

    action: Action
    target: str  # a team
    plan: Plan
    effect: Effect | None = None
    draft: int = 0  # the version of the script in which it was written; 0 if the referee stood in
    agreed: bool = True  # what it spends has the word of its roller's player


Script = tuple[Step | None, ...]


class Bout(msgspec.Struct, frozen=True):
    """One team's part in a revealed action."""

    team: str
    action: Action
    roller: str
    target: str
    test: Literal["versus", "independent", "none"]
    ob: int
    by_default: bool
    helps: str = ""  # the team that rolls for both


class Opening(msgspec.Struct, frozen=True):
    """A Maneuver that has succeeded, and is yet to take effect."""

    team: str
    roller: str
    target: str
    margin: int
