"""What happens in Pony d20, beyond what happens in every campaign."""

import msgspec

from referee.kits.tabletop.api import Outcome, Rolled, SheetChange, stored_as
from referee.rulesets.pony_d20.house import Reach, Side


class Term(msgspec.Struct, frozen=True):
    """One modifier. Its source is a key under `[sources]` in the wording."""

    source: str
    amount: int


# Rolls


class PonyCheckRolled(Rolled, frozen=True):
    name: str  # of the skill or ability
    terms: tuple[Term, ...]
    nature: Side | None
    target: int | None
    passed: bool | None  # None with no target
    reason: str


class PonyAttackRolled(Rolled, frozen=True):
    defender: str  # empty if the attack names none
    weapon: str
    reach: Reach
    terms: tuple[Term, ...]
    nature: Side | None
    defense: str  # which one; empty against a plain number
    surprised: bool  # as the command said; the defender's sheet may say so too
    target: int | None  # None as well if the defender's sheet is closed
    hit: bool | None
    reason: str


class WeaponDamageRolled(Rolled, frozen=True):
    terms: tuple[Term, ...]


# The reason is the attacker, unless the attack was kept from the sheet's readers.
AttackWoundTaken = stored_as("AttackWoundTaken")


class BonusDiceRolled(Rolled, frozen=True):
    pass


class HitDieRolled(Rolled, frozen=True):
    level: int


class ModifiersItemised(Outcome, frozen=True):
    """What lay behind the one number that a roll showed of a closed sheet."""

    character: str
    roll: str  # a skill, an ability, "attack" or "damage"
    terms: tuple[Term, ...]


class DefenseConsulted(Outcome, frozen=True):
    """For the record: the number that an attack on a closed sheet had to reach."""

    character: str
    defense: str
    total: int


# Building and growing


class BudgetUnderspent(Outcome, frozen=True):
    character: str
    spent: int
    budget: int


class HeroLevelOffered(Outcome, frozen=True):
    character: str
    level: int  # the highest that its XP allows


HeroLevelTaken = stored_as("HeroLevelTaken")
HitPointsGrew = stored_as("HitPointsGrew")
HitPointsShifted = stored_as("HitPointsShifted")  # they follow the Constitution modifier
AbilityScoreGrew = stored_as("AbilityScoreGrew")
AbilityGrowthNoted = stored_as("AbilityGrowthNoted")  # the running count of what levels have added to a score
AbilityScoreAdjusted = stored_as("AbilityScoreAdjusted")
ClassDataChanged = stored_as("ClassDataChanged")
SpeciesDataChanged = stored_as("SpeciesDataChanged")
StudySlotsChanged = stored_as("StudySlotsChanged")
StudyLearned = stored_as("StudyLearned")  # a feat, talent, maneuver, spell, skill or language
StudyForgotten = stored_as("StudyForgotten")


class StudyChoicesDue(Outcome, frozen=True):
    character: str
    kind: str
    free: int  # slots; below 0, so many must be given up


class SkillListChanged(Outcome, frozen=True):
    old: str  # empty for one that is added
    new: str  # empty for one that is removed
    ability: str


# Its skill was renamed or removed. The reason is the skill's other name, if it has one.
SkillEntryMoved = stored_as("SkillEntryMoved")


# Harmony and Discord


class AlignmentPointsReceived(SheetChange, frozen=True):
    """The count may stay as it was, when the side changes."""

    kind: Side
    received: int
    side_was: Side
    side_now: Side


class AuraPointReceived(SheetChange, frozen=True):
    """The reason is the place, unless its aura is hidden."""

    kind: Side
    received: int
    side_was: Side
    side_now: Side


AlignmentChanged = stored_as("AlignmentChanged")
AlignmentPointsRefilled = stored_as("AlignmentPointsRefilled")
PowerTagged = stored_as("PowerTagged")


class BonusPointSpent(SheetChange, frozen=True):
    """The reason is what was rolled, unless the roll was kept from the sheet's readers."""

    kind: Side


class ActivationPointSpent(SheetChange, frozen=True):
    """The reason is what was activated."""

    kind: Side


class PowerActivated(Outcome, frozen=True):
    character: str
    power: str
    reason: str


class AuraLaid(Outcome, frozen=True):
    place: str
    kind: Side
    rating: int
    hidden: bool
    reason: str


class AuraLifted(Outcome, frozen=True):
    place: str
    reason: str


class AuraEntered(Outcome, frozen=True):
    place: str
    name: str
    is_object: bool


class AuraLeft(Outcome, frozen=True):
    place: str
    name: str
    is_object: bool


class AuraIntervalPassed(Outcome, frozen=True):
    place: str
    reason: str


class AuraStayCounted(Outcome, frozen=True):
    place: str
    character: str
    delivered: int  # points in this stay so far
