"""What happens in Mouse Guard. Where a rule makes a change to a sheet, its `reason` is a key or a skill's name."""

from typing import Literal

from referee.kits.tabletop.api import Outcome, Rolled, stored_as
from referee.rulesets.mouse_guard import model as m
from referee.rulesets.mouse_guard.house_rules import Skills

# Tests


class PoolRolled(Rolled, frozen=True):
    skill: str
    pool: m.Pool
    bonus: int  # successes that no die gave
    successes: int
    ob: int | None
    rival: str
    natural: bool | None
    reason: str


class CowardsRerolled(Rolled, frozen=True):
    trait: str
    successes: int  # of the whole test


class SixesExploded(Rolled, frozen=True):
    successes: int


class TiebreakRolled(Rolled, frozen=True):
    pool: m.Pool


class ObstacleJudged(Outcome, frozen=True):
    character: str
    skill: str
    margin: int


class VersusJudged(Outcome, frozen=True):
    winner: str
    loser: str
    margin: int  # 0 if the loser conceded


class VersusTied(Outcome, frozen=True):
    characters: tuple[str, ...]


class VersusDeclared(Outcome, frozen=True):
    character: str
    skill: str
    rival: str
    rivals_skill: str


class VersusUnanswered(Outcome, frozen=True):
    rival: str


class RollLeftOpen(Outcome, frozen=True):
    character: str
    skill: str
    choices: tuple[m.Choice, ...]


class RollLetStand(Outcome, frozen=True):
    character: str
    skill: str


class PawLent(Outcome, frozen=True):
    """An offer of help with the roller's next test."""

    roller: str
    helper: m.Helper


class PawsTaken(Outcome, frozen=True):
    roller: str


class PlanTrimmed(Outcome, frozen=True):
    """Some of what was declared beforehand could not be had when the dice fell."""

    character: str
    parts: tuple[str, ...]


class MouseOrdersSet(Outcome, frozen=True):
    character: str
    orders: m.Orders


# What is kept, for the GM's eyes, while a test waits


class PoolsHeld(Outcome, frozen=True):
    contest: m.Contest


class PoolsReleased(Outcome, frozen=True):
    number: int


class VersusHeld(Outcome, frozen=True):
    challenge: m.Challenge


class VersusReleased(Outcome, frozen=True):
    challenge: m.Challenge


class SecretResultHeld(Outcome, frozen=True):
    result: m.Result


class SecretResultsReleased(Outcome, frozen=True):
    pass


class SkillCountedOnce(Outcome, frozen=True):
    character: str
    skill: str
    in_conflict: bool


class RepeatLeftUnmarked(Outcome, frozen=True):
    """Its skill has already counted toward advancement in this obstacle."""

    character: str
    skill: str
    form: str  # of the obstacle


class PatrolAwaited(Outcome, frozen=True):
    """What the open phase is for, so that the next thing of its kind gets a deadline of its own."""

    matter: str


# Sheets


PersonaSpent = stored_as("PersonaSpent")
NatureTapped = stored_as("NatureTapped")
FateSpent = stored_as("FateSpent")
ChecksEarned = stored_as("ChecksEarned")
FreeCheckGiven = stored_as("FreeCheckGiven")
ChecksSpent = stored_as("ChecksSpent")
ChecksExpired = stored_as("ChecksExpired")
MouseTraitUsed = stored_as("MouseTraitUsed")
MouseTraitRecharged = stored_as("MouseTraitRecharged")
MouseTraitRaised = stored_as("MouseTraitRaised")
MouseTraitRested = stored_as("MouseTraitRested")
NatureTaxed = stored_as("NatureTaxed")
TaxCleared = stored_as("TaxCleared")
NatureLost = stored_as("NatureLost")
TallyMarked = stored_as("TallyMarked")
TallyWiped = stored_as("TallyWiped")
MouseAdvanced = stored_as("MouseAdvanced")
MouseSkillOpened = stored_as("MouseSkillOpened")
MouseSkillForgotten = stored_as("MouseSkillForgotten")
MouseAfflicted = stored_as("MouseAfflicted")
MouseRecovered = stored_as("MouseRecovered")
MouseRelieved = stored_as("MouseRelieved")  # a condition is cleared on the GM's word
MouseScarred = stored_as("MouseScarred")  # a rank is lost, to be rid of a condition
MouseRewarded = stored_as("MouseRewarded")


class NegativeTraitOwed(Outcome, frozen=True):
    character: str
    skill: str


class NoRoomForSkill(Outcome, frozen=True):
    character: str
    skill: str


class MouseLeftGuard(Outcome, frozen=True):
    character: str
    how: Literal["wanders", "settles"]


class RecoveryTried(Outcome, frozen=True):
    character: str
    condition: str


# The session


class MouseStageBegan(Outcome, frozen=True):
    stage: m.Stage


class PrologueGiven(Outcome, frozen=True):
    character: str
    seat: int


class MissedSessionNoted(Outcome, frozen=True):
    character: str


class PatrolMissionSet(Outcome, frozen=True):
    text: str


class ObstacleSet(Outcome, frozen=True):
    kind: str
    form: str
    text: str
    tells_unmarked: bool = False  # a test that it keeps from counting toward advancement is told so


class ObstacleLeft(Outcome, frozen=True):
    pass


class TwistGiven(Outcome, frozen=True):
    kind: Literal["partial", "obstacle", "condition"]
    text: str


class SeasonTurned(Outcome, frozen=True):
    season: str


class MouseHonoured(Outcome, frozen=True):
    character: str
    reward: str


class HonourVoteCast(Outcome, frozen=True):
    seat: int
    reward: str
    characters: tuple[str, ...]


class HonourVotesCounted(Outcome, frozen=True):
    pass


class HonourTied(Outcome, frozen=True):
    reward: str
    characters: tuple[str, ...]


class MusterRequired(Outcome, frozen=True):
    animal: str
    times: int
    ob: int
    resources: str


class MusterRaised(Outcome, frozen=True):
    animal: str


# Conflicts. A team goes by the name of its leader.


class MouseConflictBegan(Outcome, frozen=True):
    kind: str
    skills: Skills
    sides: tuple[tuple[tuple[str, ...], ...], ...]  # each side's teams, and each team's members
    reason: str


class MouseConflictSeeded(Outcome, frozen=True):
    source: m.Source


class TeamAimsLimited(Outcome, frozen=True):
    team: str
    aims: tuple[str, ...]


class TeamGoalSet(Outcome, frozen=True):
    team: str
    goal: str  # empty if none was given in time


class DispositionDefaulted(Outcome, frozen=True):
    team: str


class DispositionSet(Outcome, frozen=True):
    team: str
    successes: int
    base: str
    rating: int
    penalties: tuple[str, ...]
    total: int


class DispositionChanged(Outcome, frozen=True):
    team: str
    was: int
    now: int
    reason: str = ""


class TeamRouted(Outcome, frozen=True):
    """None of its members is in play any more."""

    team: str


class ExchangeBegan(Outcome, frozen=True):
    number: int


class ScriptWritten(Outcome, frozen=True):
    team: str
    script: m.Script
    draft: int
    exchange: int
    by: str


class ScriptShown(Outcome, frozen=True):
    team: str
    script: m.Script
    draft: int
    exchange: int


class ScriptSealed(Outcome, frozen=True):
    team: str


class ScriptCompleted(Outcome, frozen=True):
    """As it will be played: with the referee's stand-ins, and without what no one agreed to."""

    team: str
    script: m.Script


class ScriptActionRevealed(Outcome, frozen=True):
    number: int
    bouts: tuple[m.Bout, ...]


class WeaponAwaited(Outcome, frozen=True):
    character: str


class WeaponChanged(Outcome, frozen=True):
    character: str
    gear: str  # empty for none


class ScriptActionJudged(Outcome, frozen=True):
    team: str
    action: str
    margin: int
    versus: bool


class ScriptActionResolved(Outcome, frozen=True):
    openings: tuple[m.Opening, ...]


class ManeuverLeftOpen(Outcome, frozen=True):
    opening: m.Opening


class ManeuverTookEffect(Outcome, frozen=True):
    opening: m.Opening
    effect: m.Effect


class MouseConflictEnded(Outcome, frozen=True):
    winners: tuple[str, ...]  # none in a tie
    goals: dict[str, str]  # those that happen, by team
    missing: int
    start: int
    compromise: m.Compromise


class MouseConflictCalledOff(Outcome, frozen=True):
    reason: str


class CompromiseProposed(Outcome, frozen=True):
    terms: str


class CompromiseAccepted(Outcome, frozen=True):
    team: str
    side: int


class CompromiseSettled(Outcome, frozen=True):
    terms: str
