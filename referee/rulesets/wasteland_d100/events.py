"""What happens in the wasteland."""

from referee.kits.tabletop.api import Outcome, Rolled, stored_as
from referee.rulesets.wasteland_d100.state import Attempt, Band, Task, Timers, Verdict, Working

# Attributes


class StartingAttributeRolled(Rolled, frozen=True):
    seat: int
    attribute: str
    value: int


class RolledAttributesUsed(Outcome, frozen=True):
    seat: int


class RolledAttributesSetAside(Outcome, frozen=True):
    seat: int


class AttributeEmptied(Outcome, frozen=True):
    character: str
    attribute: str


RaceReplaced = stored_as("RaceReplaced")


# The d100


class PercentileRolled(Rolled, frozen=True):
    test: str  # the skill, attribute or save; empty for a target that was typed
    is_save: bool
    difficulty: str
    foe: str
    weapon: str
    needed: int
    reason: str
    working: Working | None  # None for those who may not read the sheet
    band: Band
    verdict: Verdict | None  # None while a second roll is due
    degrees: int | None  # None where they would give the target away

    @property
    def point(self) -> str:
        if self.band:
            return f"{self.band}-band"
        return "degrees" if self.needed else "save" if self.is_save else "attribute" if self.difficulty else self.topic


class PercentileConfirmed(Rolled, frozen=True):
    target: int | None
    verdict: Verdict
    degrees: int | None
    by_luck: bool  # the first roll fell short of the degrees

    @property
    def point(self) -> str:
        return "luck-limit" if self.by_luck else self.topic


class TargetWorkedOut(Outcome, frozen=True):
    """The numbers behind a roll, for those who may know more than its audience."""

    character: str
    working: Working
    degrees: int | None


class MishapRolled(Rolled, frozen=True):
    pass


class MishapBefell(Outcome, frozen=True):
    character: str
    mishap: str
    text: str  # of a row of the GM's own
    in_attack: bool


class MishapWithheld(Outcome, frozen=True):
    """A secret roll fumbled, and a mishap on the sheet would give it away."""

    character: str


class AttackStrayed(Outcome, frozen=True):
    character: str
    attempt: Attempt


class StrayAttackSettled(Outcome, frozen=True):
    character: str
    foe: str  # empty if no one was near


# Harm


class HarmDiceRolled(Rolled, frozen=True):
    weapon: str  # empty for a mishap's own dice
    halved: bool


class HarmLeftToGm(Outcome, frozen=True):
    character: str
    amount: int | None  # None if there were no dice for it
    dt: int
    dr: int
    least: int
    too_weak: bool


class BlowTurned(Outcome, frozen=True):
    character: str


BlowLanded = stored_as("BlowLanded")
MishapHurt = stored_as("MishapHurt")
WeaponJammed = stored_as("WeaponJammed")
WeaponUnjammed = stored_as("WeaponUnjammed")
PlightBegan = stored_as("PlightBegan")  # a condition, a wound or the loss of a limb
PlightEnded = stored_as("PlightEnded")


class PlightTimed(Outcome, frozen=True):
    character: str
    name: str
    seconds: int


PenaltySet = stored_as("PenaltySet")


class LimbRestored(Outcome, frozen=True):
    character: str
    limb: str
    how: str


# Action


class ActionGlimpsed(Outcome, frozen=True):
    """An action as it looks to those who may not read the sheet."""

    character: str
    action: str


ApRefilled = stored_as("ApRefilled")
ApPaid = stored_as("ApPaid")
ApForfeited = stored_as("ApForfeited")


class GroundCovered(Outcome, frozen=True):
    character: str
    gait: str
    centimetres: int
    reason: str


class UnitsConverted(Outcome, frozen=True):
    amount: int  # in hundredths, as the results are
    unit: str
    results: dict[str, int]


class PipbuckUsed(Outcome, frozen=True):
    character: str
    function: str
    reason: str


class LongTaskChange(Outcome, frozen=True):
    """The task as it now stands. Each kind of change is a subclass."""

    character: str
    task: Task


class LongTaskBegun(LongTaskChange, frozen=True):
    pass


class LongTaskWorked(LongTaskChange, frozen=True):
    pass


class LongTaskPaid(LongTaskChange, frozen=True):
    percent: int
    amount: int
    over: int  # AP toward the next step


class LongTaskInterrupted(LongTaskChange, frozen=True):
    was: int
    reason: str


class LongTaskResumed(LongTaskChange, frozen=True):
    pass


class LongTaskSetBack(LongTaskChange, frozen=True):
    pass


class LongTaskEnded(Outcome, frozen=True):
    character: str
    name: str
    finished: bool


# Time and mana


class WastelandTimePassed(Outcome, frozen=True):
    seconds: int
    clock: int
    reason: str


class WastelandRoundsTimed(Outcome, frozen=True):
    rounds: int
    seconds: int


class TimersWound(Outcome, frozen=True):
    character: str
    timers: Timers


class SleepBlockChosen(Outcome, frozen=True):
    character: str
    hours: int
    percent: int


class KnackUsed(Outcome, frozen=True):
    character: str
    name: str
    grade: str
    seconds: int
    renews: bool
    by_echoes: bool
    reason: str


class KnackLapsed(Outcome, frozen=True):
    character: str
    name: str


class UnicornSpellCast(Outcome, frozen=True):
    character: str
    name: str
    by_echoes: bool
    reason: str


class HarmonyEchoed(Outcome, frozen=True):
    character: str


class EchoesFaded(Outcome, frozen=True):
    character: str


class EchoesRepaid(Outcome, frozen=True):
    character: str


class MixtureTaken(Outcome, frozen=True):
    character: str
    haste: int
    seconds: int
    reason: str


ManaPaid = stored_as("ManaPaid")
KnacksRenewed = stored_as("KnacksRenewed")
ManaTrickled = stored_as("ManaTrickled")
ManaRested = stored_as("ManaRested")
ManaSlept = stored_as("ManaSlept")
ManaDozed = stored_as("ManaDozed")
ManaMixed = stored_as("ManaMixed")
PoolResized = stored_as("PoolResized")


# Friendship, and the GM's word


class FriendlyDeedDone(Outcome, frozen=True):
    character: str
    deed: str
    detail: str  # the friend, or the virtue


FriendshipEarned = stored_as("FriendshipEarned")
FriendshipDreamt = stored_as("FriendshipDreamt")  # the price of a knack that is used unawares
KarmaRescued = stored_as("KarmaRescued")


class HintSought(Outcome, frozen=True):
    character: str
    author: str
    reason: str


class HintSettled(Outcome, frozen=True):
    character: str
    knows_better: bool


class OvermareRuled(Outcome, frozen=True):
    character: str
    matter: str
    reason: str


class FriendBonusMissing(Outcome, frozen=True):
    """A roll was made beside a friend, and the sheet has nothing to add for that."""

    character: str
    friend: str
    rank: int | None  # None if the sheet gives that friend none
