"""The state of a hidden-role game."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.game.state import State, put
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.roles import DAYTIME, PASS, Ability, Role, Setup
from referee.kits.hidden_role.today import Today
from referee.reading.names import letters
from referee.reading.votes import Target

MAX_NICKNAMES = 100  # the latest are kept


class Removal(msgspec.Struct, frozen=True):
    """What the public knows of a player who is out."""

    phase: str
    count: int
    cause: str
    role: str = ""
    team: str = ""
    owed: bool = False  # a parting shot


class Use(msgspec.Struct, frozen=True):
    """The latest use of an ability, even if it was blocked."""

    count: int  # of the night, or of the day for one that is sent by day
    targets: tuple[int, ...]


class Player(msgspec.Struct, frozen=True):
    role: str = ""
    dealt: str = ""  # the role that the seat started with
    team: str = ""
    alive: bool = True
    cause: str = ""  # the true one of its removal
    removal: Removal | None = None
    uses: dict[str, int] = {}
    bonds: dict[str, int] = {}
    allies: dict[int, str] = {}  # as this player was last told
    circle: tuple[int, ...] = ()
    lovers: tuple[int, ...] = ()
    known_lovers: tuple[int, ...] = ()  # as this player was last told
    victims: tuple[int, ...] = ()  # as shown to this player tonight
    learned: tuple[str, ...] = ()  # the roles that its checks have found
    marks: tuple[str, ...] = ()  # for a ruleset's own use
    fuel: str = ""
    doused: dict[int, int] = {}  # by this player, each with the step in which that order was given
    votes: int = 1
    won: bool = False
    texts: dict[str, str] = {}  # the will, and tonight's note and story
    prods: int = 0  # 1 once prodded, 2 once the GM has been told
    info: str = ""
    guests: tuple[int, ...] = ()  # in the chat that this player invites others to
    used: dict[str, Use] = {}
    has_attacked: bool = False
    poisons: dict[int, int] = {}  # by the night at whose end each kills, the step in which that order was given


class Nickname(msgspec.Struct, frozen=True):
    """What an unclear name turned out to mean."""

    letters: str
    seat: int
    by: int | None  # the voter who said so, or None for the GM


class Board(msgspec.Struct, frozen=True):
    setup: Setup
    players: tuple[Player, ...] = ()
    nominees: tuple[int, ...] = ()
    votes: tuple[e.VoteCast, ...] = ()  # standing, in the order they arrived
    unclear: tuple[e.VoteUnclear, ...] = ()
    majority: Target | None = None
    orders: tuple[e.OrderGiven, ...] = ()  # standing, in the order they arrived
    overrulings: tuple[e.NightOverruled, ...] = ()
    by_day: bool = False  # whether a day has begun since the last night did
    quiet_phases: int = 0  # days and nights in a row with no removal, the open one included
    daylight: timedelta = timedelta()  # in the days that are over
    heard: tuple[timedelta, ...] = ()  # how much daylight had gone by when each seat last posted or was prodded
    just_asked: tuple[int, ...] = ()  # those who have not posted since they were asked about a vote
    nicknames: tuple[Nickname, ...] = ()
    deadline_was: datetime | None = None  # before a majority cut the day short
    today: Today = Today()
    removed: tuple[int, ...] = ()  # in the order that it was announced
    stood_down: tuple[tuple[int, str], ...] = ()  # tonight's orders that were left to a teammate: seat and ability
    night_chats: tuple[str, ...] = ()  # those that are closed by day

    @property
    def living(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.alive]

    @property
    def owed(self) -> list[int]:
        """The removed who have a parting shot to take."""
        return [seat for seat, player in enumerate(self.players) if player.removal and player.removal.owed]

    @property
    def is_stalemate(self) -> bool:
        house = self.setup.house
        return 0 < house.stalemate_cycles * (1 if house.nightless else 2) <= self.quiet_phases

    def may_act(self, seat: int) -> bool:
        return self.players[seat].alive or seat in self.owed

    def side(self, name: str) -> list[int]:
        """Its members, living and dead."""
        return [seat for seat in range(len(self.players)) if self.role(seat).side == name]

    def role(self, seat: int) -> Role:
        return self.setup.roles[self.players[seat].role]

    def holds(self, seat: int) -> list[str]:
        """Its roles, without their modifiers."""
        role = self.role(seat)
        return [each.name for each in role.held] if role.words else [self.players[seat].role]

    def is_plain(self, seat: int) -> bool:
        return self.role(seat).vanilla or self.players[seat].role == self.setup.filler

    def allegiance(self, seat: int) -> tuple[str, str | int]:
        """Equal for two players of one side. Rival teams are different sides, and so is each loner."""
        role = self.role(seat)
        return role.side, "" if role.side == self.setup.town else self.players[seat].team or role.knows or seat

    def lovers_of(self, seat: int) -> tuple[int, ...]:
        """Those that it was bound to, and if it is a lover by role, all the others."""
        bound = self.players[seat].lovers
        if "lover" not in self.role(seat).traits:
            return bound
        by_role = (other for other in range(len(self.players)) if other != seat and "lover" in self.role(other).traits)
        return tuple(dict.fromkeys((*bound, *by_role)))

    def has_effect(self, seat: int, effect: str) -> bool:
        return any(self.setup.abilities[name].effect == effect for name in self.role(seat).abilities)

    def abilities(self, seat: int) -> dict[str, Ability]:
        return self.setup.abilities_of(self.players[seat].role)

    def abilities_for(self, seat: int, window: str) -> list[str]:
        return [name for name in self.role(seat).abilities if self.setup.abilities[name].window == window]

    def window_of(self, order: e.OrderGiven) -> str:
        return "" if order.ability == PASS else self.setup.abilities[order.ability].window

    def has_use(self, seat: int, ability: str) -> bool:
        return self.players[seat].uses.get(ability, 1) > 0

    def is_spent(self, seat: int) -> bool:
        return not any(self.has_use(seat, ability) for ability in self.role(seat).abilities)

    def team(self, name: str) -> list[int]:
        """Its living members, in sign-up order."""
        return [seat for seat in self.living if name and self.players[seat].team == name]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(player.team for player in self.players if player.team and player.alive))

    def order_of(self, seat: int) -> e.OrderGiven | None:
        return next((order for order in self.orders if order.seat == seat), None)

    def question_for(self, seat: int | None) -> e.VoteUnclear | None:
        """The vote that this player has been asked about."""
        return next((x for x in self.unclear if x.seat == seat and x.doubt not in ("", "lost-bold")), None)

    def with_nickname(self, written: str, seat: int, by: int | None) -> "Board":
        if not letters(written):
            return self
        return replace(self, nicknames=(*self.nicknames, Nickname(letters(written), seat, by))[-MAX_NICKNAMES:])

    def with_player(self, seat: int, **changes: Any) -> "Board":
        return replace(self, players=put(self.players, seat, replace(self.players[seat], **changes)))


def daylight(state: State[Board], at: datetime) -> timedelta:
    """How much daytime the game has had. Nights and pauses do not count (V10)."""
    return state.board.daylight + (state.phase.elapsed(at) if state.phase.kind in DAYTIME else timedelta())
