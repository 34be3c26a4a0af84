"""Roles as data. One declaration gives an ability its syntax, its checks, its effect and its line on the card."""

import re
from datetime import timedelta
from typing import Any, Final, Literal

import msgspec
from msgspec.structs import replace

from referee.reading.lengths import read_length

DAY: Final = "day"
NIGHT: Final = "night"
NOMINATIONS: Final = "nominations"
DAYTIME: Final = (NOMINATIONS, DAY)
PASS: Final = "pass"
ARMOUR: Final = "armour"  # among a player's uses, the attacks that it can still shrug off

# The two kinds of window. One follows the night's deadline, for those who are shown its victims.
# The other follows a report, for those who have just been removed.
LATE: Final = "late"
PARTING: Final = "parting"

ATTACKS: Final = ("attack", "superkill", "gamble")  # the effects that aim a kill at a player (N6)
KILLED_BY_DAY: Final = "killed-by-day"

TRAITS: Final = (
    *("night-immune", "unblockable", "ascetic", "macho", "paranoid", "lover", "informed", "encryptor"),
    *("universal-backup", "unrecruitable", "seems-guilty", "seems-innocent"),
)

Nights = Literal["all", "first", "odd", "even"]


class Ability(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    effect: str
    forms: tuple[str, ...]  # see referee.reading.orders.forms; the first is the one on the card
    step: str = ""  # when in the night it acts; with none and no window, it takes effect at once
    then: str = ""  # a later step, at which the effect is finished
    uses: int | None = None
    hides_uses: bool = False  # the number left would tell why an attempt failed
    targets: Literal["living", "foes", "revealed"] = "living"
    may_name_self: bool = False
    may_repeat: bool = False  # its two names may be the same
    unseen: bool = False
    ignores: tuple[str, ...] = ()  # of "block", "lock", "immunity" and "doctor"
    cause: str = ""  # how the report words a removal
    styles: dict[str, str] = {}  # other causes that it may pass for, by the word that asks for each
    takes: tuple[str, ...] = ()  # free text that may come with it: "note" or "story"
    learns: str = "alignment"  # or "role", or a trait
    reads_the_dead: bool = False
    votes: int = 1
    nights: Nights = "all"
    window: Literal["", "late", "parting"] = ""
    slot: str = ""  # a player has one standing order in each slot
    shared: Literal["", "latest", "unanimous", "customs"] = ""  # a team has it once a night: whose order counts?
    bond: str = ""  # the bond that it seeks
    stops_one: bool = False  # a protection that is used up by one attack
    takes_the_blow: bool = False  # the attack that it stops falls on the protector
    announces: str = ""  # in the morning, if it stops an attack
    about: str = ""  # a GM's own words for the card
    extra: bool = False  # of the catalogue: only its holder's messages are read for it, and a GM may reuse its name
    modifiers: tuple[str, ...] = ()  # such as "weak" or "night-2" (N11)
    by_day: Literal["", "at-once", "at-close"] = ""  # it is sent by day, and works at once or as the day closes
    counts_as: str = ""  # the team's action that this is a way of making
    factional: bool = False  # a lone killer's own kill, which stands in for a team's
    after_cause: str = ""  # a parting shot is only for one who was removed in this way
    has_text: bool = False  # its order ends in a colon and free text
    becomes: str = ""  # the role that it gives

    def acts_on(self, night: int) -> bool:
        """Or on that day, if it is sent by day."""
        if self.only_night not in (None, night) or (night <= 1 and "novice" in self.modifiers):
            return False
        return {"all": True, "first": night == 1, "odd": night % 2 == 1, "even": night % 2 == 0}[self.nights]

    @property
    def kills(self) -> bool:
        """Whether it can remove a player in the night."""
        return bool(self.step) and (bool(self.cause) or self.effect in ("attack", "delayed-poison"))

    @property
    def only_night(self) -> int | None:
        return next((int(each[6:]) for each in self.modifiers if each.startswith("night-")), None)

    @property
    def is_own(self) -> bool:
        """Whether a role's limits fall on it. They never do on a team's ordinary kill."""
        return bool(self.step or self.by_day) and (not self.shared or bool(self.counts_as))

    @property
    def is_factional(self) -> bool:
        return self.effect == "attack" and (self.factional or bool(self.shared))

    @property
    def names(self) -> int:
        """How many players its order names."""
        return sum(word in ("X", "Y") for word in self.syntax.split())

    @property
    def syntax(self) -> str:
        return " ".join(part.split("/")[0] for part in self.forms[0].split())


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a role's modifiers make of one of its own abilities."""

    shots: int | None = None
    nights: Nights = "all"
    modifiers: tuple[str, ...] = ()

    def changes(self, ability: Ability) -> dict[str, Any]:
        found: dict[str, Any] = {} if self.shots is None else {"uses": self.shots}
        if self.nights != "all":
            found["nights"] = self.nights
        if self.modifiers:
            found["modifiers"] = (*ability.modifiers, *self.modifiers)
        if DAY in self.modifiers:
            found |= {"by_day": "at-once", "step": "", "cause": ability.cause and KILLED_BY_DAY}
        return found


class Held(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One of the roles on a seat, which may have several (N4)."""

    name: str
    of: str = ""  # what it is the backup or the enabler of
    base: str = ""  # the built-in role whose wording it falls back on
    about: str | None = None


class Role(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    side: str
    goal: str
    reads: str  # to a check of alignment
    abilities: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # those in `TRAITS`, and any of a ruleset's own
    immune_to: tuple[str, ...] = ()  # causes
    reads_when_spent: str = ""
    tell: str = ""  # a notice that a check of alignment also gives
    team: str = ""  # the default team, for a role that has one
    bonds: tuple[str, ...] = ()
    fuels: tuple[str, ...] = ()  # each holder of the role gets one of its own
    quarry: str = ""  # the role that it wins by banishing
    appeased: str = ""  # what it becomes once the player that it is bound to is removed
    remembered_as: str = ""
    second_in_team: str = ""  # what it is remembered as if its team already has one
    famous: bool = False  # remembering it is announced by role
    shown_as: str = ""  # to a check of role
    proclaimed: str = ""  # an announcement that names its holder as soon as it is dealt
    knows: str = ""  # a team whose members it is told of, though they are not told of it
    circle: str = ""  # a chat whose members know each other's names, and no more
    wins_by: str = ""  # a cause of its own removal
    votes: int = 1
    to_lynch: int = 0  # votes more than a majority
    armour: int = 0
    vanilla: bool = False  # it has nothing but what its side has
    usual_side: str = ""  # the modifier that gives its side, when a cast names none
    activated: tuple[str, ...] = ()  # traits that it has only on the nights when it sends the order
    backs_up: dict[str, str] = {}  # once a holder of the one role is removed, it becomes the other
    enables: tuple[str, ...] = ()  # roles and modifiers that all lose once it is removed
    wins_by_lynch_of: str = ""  # a bond
    tools: tuple[str, ...] = ()  # the roles that a jack of all trades has a use of
    extra: bool = False  # of the catalogue, so a GM may reuse its name
    # These change its abilities.
    shots: int | None = None
    nights: Nights = "all"
    ignores: tuple[str, ...] = ()
    unseen: bool = False
    order_modifiers: tuple[str, ...] = ()
    limits: dict[str, Limits] = {}  # by ability, in place of those three, where its roles differ in them
    # These are for a role that a game file has modified, renamed or composed.
    base: str = ""  # the built-in role whose wording it falls back on
    modifiers: tuple[str, ...] = ()
    prefix: tuple[str, ...] = ()  # those of them that go before its title
    title: str = ""
    about: str | None = None

    words: tuple[str, ...] = ()  # of its name, if it was composed
    held: tuple[Held, ...] = ()

    def limits_on(self, ability: str) -> Limits:
        return self.limits.get(ability) or Limits(self.shots, self.nights, self.order_modifiers)

    def fit(self, ability: Ability, name: str = "") -> Ability:
        """The ability as this role has it. A limit is on its own abilities, and not on its team's."""
        changes = self.limits_on(name).changes(ability) if ability.is_own else {}
        if self.unseen:
            changes["unseen"] = True
        if self.ignores and ability.effect == "attack":
            changes["ignores"] = (*ability.ignores, *self.ignores)
        return replace(ability, **changes) if changes else ability


class Bond(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A tie from one player to another, such as an orphan's parent."""

    side: str  # of the player that the lot picks
    any_side: bool = False  # the GM may pick from any side
    secret: bool = False  # even from its holder
    inherited: bool = False  # along with a remembered role
    renewed: bool = False  # by lot, if it is inherited and its player is gone


class Place(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A role in the cast, and whatever the GM has picked for it."""

    role: str
    team: str = ""
    player: str = ""
    bonds: dict[str, str] = {}
    info: str = ""  # for the card of one who is informed


class HouseRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    majority: bool = True
    at_deadline: Literal["no-lynch", "plurality"] = "no-lynch"
    tie: Literal["no-one", "first", "random"] = "no-one"
    majority_counts_weight: bool = False
    prod_after: str = "48h"
    stalemate_cycles: int = 3
    unclear_wait: str = "off"  # a new game has `setup_file.UNCLEAR_WAIT`
    ban_night_talk: bool = False
    majority_from_day: int = 1
    ban_self_votes: bool = False
    lock_votes_at_lylo: bool = False
    min_posts: int = 0  # by each living player, each day
    max_posts: int = 0  # 0 for no cap
    night_zero: Literal["off", "no-orders", "no-kills", "kills"] = "off"
    flips: Literal["role", "alignment", "none"] = "role"
    nightless: bool = False
    daytalk: Literal["usual", "always", "never"] = "usual"  # a game file says true or false
    multitasking: bool = False
    must_kill: bool = False

    @property
    def grace(self) -> timedelta | None:
        """How long an unattended day waits for an unclear vote that could change its result."""
        return None if self.unclear_wait == "off" else read_length(self.unclear_wait)

    @property
    def silence(self) -> timedelta | None:
        """How much daytime without a post earns a prod."""
        return None if self.prod_after == "off" else read_length(self.prod_after)


class Lineup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How many of one side suit a number of players."""

    role: str  # that makes up the number
    sizes: tuple[tuple[int, int], ...]  # from this many players up, this many of the side

    def wanted(self, players: int) -> int | None:
        return next((size for least, size in reversed(self.sizes) if players >= least), None)


class Own(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a GM has defined. It is stored apart from the ruleset's definitions, so that an audit can check those."""

    roles: dict[str, Role] = {}
    abilities: dict[str, Ability] = {}
    night: tuple[str, ...] = ()
    strict_night: bool = False


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A ruleset's definitions, and one game's choices. All of it is stored in the game's first event."""

    roles: dict[str, Role]
    abilities: dict[str, Ability]
    night: tuple[str, ...]  # its steps, in order
    filler: str  # the role of everyone left over
    bonds: dict[str, Bond] = {}
    team_key: str = "team"  # what a game file calls a team
    options: dict[str, bool] = {}  # the ruleset's own house rules
    house: HouseRules = HouseRules()
    cast: tuple[Place, ...] = ()
    first_phase: str = DAY
    open_cast: bool = False
    natural: bool = False  # Natural Action Resolution, in which the steps only break loops
    lengths: dict[str, str] = msgspec.field(default_factory=lambda: {DAY: "48h", NIGHT: "24h"})  # by kind of phase
    windows: dict[str, str] = {}  # the kind of phase that each window is
    notices: dict[str, str] = {}  # of the things that a night might tell or announce, those that it does, and as what
    modifiers: dict[str, dict[str, Any]] = {}  # each is some fields of a role
    lineup: Lineup | None = None
    suggested_lineup: bool = False
    own: Own = Own()
    usual_cast: tuple[tuple[int, str], ...] = ()  # from this many players up, this role; empty if the GM lists them
    casts: tuple[tuple[Place, ...], ...] = ()  # one of these is drawn at the deal, and added to `cast` (N17)
    spellings: dict[str, str] = {}  # other ways to write a role or a modifier
    for_players: int = 0  # how many the cast is meant for, if it is for one number only

    @property
    def morning(self) -> str:
        """The phase that a day starts with."""
        return NOMINATIONS if NOMINATIONS in self.lengths else DAY

    def cast_for(self, players: int) -> list[Place]:
        """The GM's own cast, then as much of the usual one as suits this many players."""
        usual = (role for least, role in self.usual_cast if least <= players)
        return [*self.cast, *(Place(role, self.roles[role].team) for role in usual)]

    def window(self, phase: str) -> str:
        """Which window a kind of phase is, if it is one."""
        return next((window for window, kind in self.windows.items() if kind == phase), "")

    def is_night(self, phase: str) -> bool:
        return phase in (NIGHT, self.windows.get(LATE))

    def abilities_of(self, role: str) -> dict[str, Ability]:
        definition = self.roles[role]
        names = (name for name in definition.abilities if not (self.house.nightless and self.abilities[name].shared))
        return {name: definition.fit(self.abilities[name], name) for name in names}

    def ways_to(self, ability: str) -> set[str]:
        """A team's one action, and each special way of making it (N12)."""
        action = self.abilities[ability].counts_as or ability
        return {action, *(name for name, each in self.abilities.items() if each.counts_as == action)}

    @property
    def town(self) -> str:
        return self.roles[self.filler].side

    @property
    def killing_roles(self) -> list[Role]:
        """Those that share a team's kill."""
        return [role for role in self.roles.values() if any(self.abilities[name].shared for name in role.abilities)]

    @property
    def night_cause(self) -> str:
        """How the report words a death by night that has no cause of its own. Where all read alike, so does that."""
        causes = {each.cause for each in self.abilities.values() if each.effect == "attack" and each.step}
        return causes.pop() if len(causes) == 1 else "unknown"


def slug(written: str) -> str:
    return "-".join(re.split(r"[\s_-]+", written.casefold().strip()))
