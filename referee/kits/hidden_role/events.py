"""What happens in a hidden-role game."""

import msgspec

from referee.game.outcomes import Outcome
from referee.reading.votes import Doubt, Guess, Target

# Roles


class RoleTaken(Outcome, frozen=True):
    seat: int
    role: str
    team: str
    uses: dict[str, int]


class RoleComposed(Outcome, frozen=True):
    """The GM has called for a role with modifiers that was not in the cast."""

    role: str


class RoleReduced(Outcome, frozen=True):
    """It has lost a part of its role, and keeps what it knew and had done."""

    seat: int
    role: str
    team: str
    uses: dict[str, int]


class PlayerInformed(Outcome, frozen=True):
    seat: int
    text: str


class DaytalkChanged(Outcome, frozen=True):
    chat: str
    is_open: bool


class BondTied(Outcome, frozen=True):
    seat: int
    bond: str
    other: int


class FuelChosen(Outcome, frozen=True):
    seat: int
    fuel: str


class AlliesKnown(Outcome, frozen=True):
    seat: int
    allies: dict[int, str]  # each one's role


class CircleKnown(Outcome, frozen=True):
    seat: int
    members: tuple[int, ...]  # the others


class CardIssued(Outcome, frozen=True):
    seat: int


class UseSpent(Outcome, frozen=True):
    seat: int
    ability: str


class UseReturned(Outcome, frozen=True):
    seat: int
    ability: str


class GoalMet(Outcome, frozen=True):
    """A win that is kept however the game ends."""

    seat: int


# Days


class PlayerNominated(Outcome, frozen=True):
    seat: int
    by: int


class VoteCast(Outcome, frozen=True):
    seat: int
    target: Target
    post: str | None = None
    url: str | None = None


class VoteWithdrawn(Outcome, frozen=True):
    seat: int


class VoteUnclear(Outcome, frozen=True):
    seat: int
    text: str
    post: str | None = None
    url: str | None = None
    doubt: Doubt = ""  # with one, the voter or the GM has been asked
    likeliest: Guess | None = None

    @property
    def may_be_nickname(self) -> bool:
        """With any other doubt, its text is a whole phrase."""
        return bool(self.text) and self.doubt in ("", "name")


class VoterAsked(Outcome, frozen=True):
    seat: int
    doubt: Doubt
    likeliest: Guess | None


class VoteExplained(Outcome, frozen=True):
    """A voter has said what their unclear vote meant. If it meant nothing, any earlier vote stands."""

    vote: VoteUnclear
    meant: Guess | None


class MajorityReached(Outcome, frozen=True):
    target: Target


class MajorityLapsed(Outcome, frozen=True):
    """One of the votes that made it had been changed, by a vote that was unclear at the time."""

    target: Target


class VotesLocked(Outcome, frozen=True):
    """A wrong removal today could lose the town the game, so no vote can be changed."""


class DayOverruled(Outcome, frozen=True):
    seat: int
    ruling: str  # spare or remove


class Wagon(msgspec.Struct, frozen=True):
    target: Target
    total: int
    votes: tuple[VoteCast, ...]


class Count(msgspec.Struct, frozen=True):
    wagons: tuple[Wagon, ...]  # the largest first; of equals, the first to get there
    not_voting: tuple[int, ...]
    needed: int
    unclear: tuple[VoteUnclear, ...]

    def wagon_of(self, seat: int) -> Wagon | None:
        return next((wagon for wagon in self.wagons for vote in wagon.votes if vote.seat == seat), None)


class DayDecided(Outcome, frozen=True):
    target: Target | None
    how: str  # majority, plurality, first, lot, tie, no-majority, no-nominee or gm
    count: Count

    @property
    def point(self) -> str:
        return {"majority": "majority_reached", "gm": "day_overruled"}.get(self.how, self.topic)


class PlayerProdded(Outcome, frozen=True):
    seat: int


class ProdUnanswered(Outcome, frozen=True):
    seat: int


# Private messages


class OrderGiven(Outcome, frozen=True):
    seat: int
    ability: str
    targets: tuple[int, ...] = ()
    style: str = ""
    step: int = 0  # the position at which it was decided, for the night to cite
    when: tuple[int, ...] = ()  # it holds only if the night's victim is one of these
    unless: bool = False  # or only if it is none of them
    text: str = ""  # for its target
    by_lot: bool = False  # it had to be given, and none was sent

    def allows(self, victim: int) -> bool:
        """Whether its condition, if it has one, is met by this victim."""
        return not self.when or (victim in self.when) != self.unless


class DayOrderCarriedOut(Outcome, frozen=True):
    seat: int
    order: OrderGiven


class OrderLapsed(Outcome, frozen=True):
    """A standing order can no longer be carried out, as when its target has left the game."""

    seat: int
    reason: str
    detail: str = ""
    ability: str = ""


class TextWritten(Outcome, frozen=True):
    seat: int
    kind: str  # will, note or story
    text: str
    shortened: bool = False  # what its writer put in tags that a forum hides was left out


class Told(Outcome, frozen=True):
    """A private notice. `about` is the name that a result carries (C14)."""

    seat: int
    kind: str
    words: tuple[str, ...] = ()
    seats: tuple[int, ...] = ()
    about: int | None = None
    how: str = ""  # the effect behind it, where two give the same kind of notice

    @property
    def point(self) -> str:
        return self.kind


# Nights


class NightOverruled(Outcome, frozen=True):
    seat: int
    ruling: str  # spare, remove or silence


class VictimsShown(Outcome, frozen=True):
    """Those who will fall tonight, unless an order in the late window saves them."""

    seat: int
    victims: tuple[int, ...]


class ActionLost(Outcome, frozen=True):
    seat: int
    ability: str
    why: str  # blocked, removed, saved, or a ruleset's own reason

    @property
    def point(self) -> str:
        return f"lost-{self.why}"


class ActionFailed(Outcome, frozen=True):
    """It makes its visit, to no effect."""

    seat: int
    target: int
    why: str  # ascetic or rolestop


class WeakPlayerMetFoe(Outcome, frozen=True):
    seat: int


class HouseVisited(Outcome, frozen=True):
    seat: int
    house: int


class AttackStopped(Outcome, frozen=True):
    seat: int
    by: int
    why: str  # removed, lock, immunity, cause, doctor, armour or gm

    @property
    def point(self) -> str:
        return f"stopped-{self.why}"


class VoteWeighted(Outcome, frozen=True):
    seat: int
    votes: int


class Announced(Outcome, frozen=True):
    """A line of the morning report. `detail` colours its wording, and is public too."""

    kind: str
    words: tuple[str, ...] = ()
    seats: tuple[int, ...] = ()
    detail: str = ""

    @property
    def point(self) -> str:
        return self.kind


class NoteFound(Outcome, frozen=True):
    """A note left in the open, tied to no one."""

    text: str


# Removals. The truth, the public word of it, and the role are apart, since each has its own audience.


class PlayerFell(Outcome, frozen=True):
    seat: int
    cause: str
    by: int | None = None

    @property
    def point(self) -> str:
        return f"fell-{self.cause}"


class RemovalAnnounced(Outcome, frozen=True):
    seat: int
    cause: str  # as the report words it
    story: str = ""


class RoleRevealed(Outcome, frozen=True):
    seat: int
    role: str
    team: str


class PartingOwed(Outcome, frozen=True):
    """A removed player has a parting shot to take, or has it no longer."""

    seat: int
    owed: bool


class WordsLeft(Outcome, frozen=True):
    """What was found with a body."""

    seat: int
    kind: str  # will or note
    text: str
