"""The state of a hidden-role game, and how each outcome changes it."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from referee.game import outcomes as o
from referee.game.state import State, put
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.roles import DAY, NIGHT, Ability, Role, Setup
from referee.reading.votes import Target


class Removal(msgspec.Struct, frozen=True):
    """What the public knows of a player who is out."""

    phase: str
    count: int
    cause: str
    role: str = ""
    team: str = ""


class Player(msgspec.Struct, frozen=True):
    role: str = ""
    dealt: str = ""  # the role that the seat started with
    team: str = ""
    alive: bool = True
    removal: Removal | None = None
    uses: dict[str, int] = {}
    bonds: dict[str, int] = {}
    allies: dict[int, str] = {}  # as this player was last told
    marks: tuple[str, ...] = ()  # for a ruleset's own use
    fuel: str = ""
    doused: dict[int, int] = {}  # by this player, each with the step in which that order was given
    votes: int = 1
    won: bool = False
    texts: dict[str, str] = {}  # the will, and tonight's note and story
    prods: int = 0  # 1 once prodded, 2 once the GM has been told


class Board(msgspec.Struct, frozen=True):
    setup: Setup
    players: tuple[Player, ...] = ()
    votes: tuple[e.VoteCast, ...] = ()  # standing, in the order they arrived
    unclear: tuple[e.VoteUnclear, ...] = ()
    majority: Target | None = None
    orders: tuple[e.OrderGiven, ...] = ()  # standing, in the order they arrived
    overrulings: tuple[e.NightOverruled, ...] = ()
    quiet_phases: int = 0  # in a row with no removal, the open one included
    daylight: timedelta = timedelta()  # in the days that are over
    heard: tuple[timedelta, ...] = ()  # how much daylight had gone by when each seat last posted or was prodded

    @property
    def living(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.alive]

    def role(self, seat: int) -> Role:
        return self.setup.roles[self.players[seat].role]

    def abilities(self, seat: int) -> dict[str, Ability]:
        return {name: self.setup.abilities[name] for name in self.role(seat).abilities}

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

    def with_player(self, seat: int, **changes: Any) -> "Board":
        return replace(self, players=put(self.players, seat, replace(self.players[seat], **changes)))


def daylight(state: State[Board], at: datetime) -> timedelta:
    """How much daytime the game has had. Nights and pauses do not count (V10)."""
    return state.board.daylight + (state.phase.elapsed(at) if state.phase.kind == DAY else timedelta())


def evolve(state: State[Board], event: o.Outcome, at: datetime) -> Board:
    board = state.board
    match event:
        case o.InputDecided(_, seat, public):
            return _heard_from(board, seat, daylight(state, at)) if public and seat is not None else board
        case e.VoteCast() | e.VoteWithdrawn() | e.VoteUnclear() | e.MajorityReached():
            return _evolve_votes(board, event)
        case e.OrderGiven(seat):
            return replace(board, orders=(*_without(board.orders, seat), event))
        case e.OrderLapsed(seat):
            return replace(board, orders=_without(board.orders, seat))
        case e.NightOverruled():
            return replace(board, overrulings=(*board.overrulings, event))
        case o.GameStarted(names):
            return replace(board, players=(Player(),) * len(names), heard=(timedelta(),) * len(names))
        case o.SeatHandedOver(seat):
            return _heard_from(board, seat, daylight(state, at))
        case e.PlayerProdded(seat):
            return _heard_from(board, seat, daylight(state, at)).with_player(seat, prods=1)
        case o.PhaseClosed():
            return replace(board, daylight=daylight(state, at))
        case o.PhaseOpened(kind):
            quiet_phases = board.quiet_phases + (kind in (DAY, NIGHT))
            return replace(_cleared(board, state.phase.kind), quiet_phases=quiet_phases)
        case e.RemovalAnnounced(seat, cause):
            return _announced(board, seat, Removal(state.phase.kind, state.phase.count, cause))
    return _evolve_player(board, event)


def _evolve_votes(board: Board, event: o.Outcome) -> Board:
    match event:
        case e.VoteCast(seat, target):
            # Voting again for the same player keeps one's place on the wagon.
            again = any(vote.seat == seat and vote.target == target for vote in board.votes)
            votes = board.votes if again else (*_without(board.votes, seat), event)
            return replace(board, votes=votes, unclear=_without(board.unclear, seat))
        case e.VoteWithdrawn(seat):
            return replace(board, votes=_without(board.votes, seat), unclear=_without(board.unclear, seat))
        case e.VoteUnclear(seat):
            return replace(board, unclear=(*_without(board.unclear, seat), event))
        case e.MajorityReached(target):
            return replace(board, majority=target)
    return board


def _evolve_player(board: Board, event: o.Outcome) -> Board:
    seat = getattr(event, "by" if isinstance(event, e.PlayerDoused) else "seat", None)
    changes = _changes(board.players[seat], event) if seat is not None else {}
    return board.with_player(seat, **changes) if seat is not None and changes else board


def _changes(player: Player, event: o.Outcome) -> dict[str, Any]:
    match event:
        case e.RoleTaken(_, role, team, uses):
            fresh = {"role": role, "team": team, "uses": uses, "bonds": {}, "fuel": "", "doused": {}}
            fresh["dealt"] = player.dealt or role
            return fresh if team == player.team else {**fresh, "allies": {}, "marks": ()}
        case e.BondTied(_, bond, other):
            return {"bonds": {**player.bonds, bond: other}}
        case e.FuelChosen(_, fuel):
            return {"fuel": fuel}
        case e.AlliesKnown(_, allies):
            return {"allies": allies}
        case e.UseSpent(_, ability) | e.UseReturned(_, ability):
            return {
                "uses": {
                    **player.uses,
                    ability: player.uses[ability] + (-1 if type(event) is e.UseSpent else 1),
                }
            }
        case e.TextWritten(_, kind, text):
            return {"texts": {**player.texts, kind: text}}
        case e.PlayerDoused(doused, _, step):
            return {"doused": {doused: step} | player.doused}
        case e.FireLit():
            return {"doused": {}}
        case e.VoteWeighted(_, votes):
            return {"votes": votes}
        case e.RoleRevealed(_, role, team) if player.removal:
            return {"removal": replace(player.removal, role=role, team=team)}
    return _FLAGS.get(type(event), {})


_FLAGS: dict[type, dict[str, Any]] = {
    e.PlayerFell: {"alive": False},
    e.GoalMet: {"won": True},
    e.ProdUnanswered: {"prods": 2},
}


def _heard_from(board: Board, seat: int, when: timedelta) -> Board:
    if when > board.heard[seat]:
        board = replace(board, heard=put(board.heard, seat, when))
    return board.with_player(seat, prods=0) if board.players[seat].prods and when >= board.heard[seat] else board


def _cleared(board: Board, closed: str) -> Board:
    if closed == NIGHT:
        wills = [{kind: text for kind, text in player.texts.items() if kind == "will"} for player in board.players]
        players = tuple(replace(player, texts=will) for player, will in zip(board.players, wills, strict=True))
        board = replace(board, players=players)
    return replace(board, votes=(), unclear=(), majority=None, orders=(), overrulings=())


def _announced(board: Board, seat: int, removal: Removal) -> Board:
    """Votes by and on a seat lapse when it leaves (V6)."""
    votes = tuple(vote for vote in board.votes if seat not in (vote.seat, vote.target))
    board = replace(board, votes=votes, unclear=_without(board.unclear, seat), orders=_without(board.orders, seat))
    return replace(board.with_player(seat, removal=removal), quiet_phases=0)


def _without(items: tuple[Any, ...], seat: int) -> tuple[Any, ...]:
    return tuple(item for item in items if item.seat != seat)
