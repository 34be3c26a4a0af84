"""Gives out roles: at the deal, and whenever one changes."""

from collections.abc import Mapping, Sequence
from itertools import count

from referee.errors import RefereeError
from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.roles import ARMOUR, Place, Setup
from referee.log.record import EVERYONE, GM


def deal(turn: Turn[Board]) -> None:
    """Roles first, and only then the bonds, which depend on everyone's side."""
    places = _places(turn)
    seats = {seat.name: number for number, seat in enumerate(turn.state.seats)}
    for seat, place in enumerate(places):
        give_role(turn, seat, place.role, place.team)
        if place.info:
            turn.emit(e.PlayerInformed(seat, place.info), (seat,))
    for seat, place in enumerate(places):
        tie_bonds(turn, seat, {bond: seats[name] for bond, name in place.bonds.items() if name in seats})


def uses_of(board: Board, role: str, left: Mapping[str, int]) -> dict[str, int]:
    """Fresh ones, but for any that are carried over."""
    fresh = {name: each.uses for name, each in board.setup.abilities_of(role).items() if each.uses is not None}
    armour = board.setup.roles[role].armour
    return {name: left.get(name, uses) for name, uses in (fresh | ({ARMOUR: armour} if armour else {})).items()}


def give_role(turn: Turn[Board], seat: int, role: str, team: str, left: Mapping[str, int] | None = None) -> None:
    definition = turn.board.setup.roles[role]
    if turn.board.players[seat].votes > 1 and turn.board.role(seat).votes > 1:
        turn.emit(e.VoteWeighted(seat, 1), EVERYONE)
    turn.emit(e.RoleTaken(seat, role, team, uses_of(turn.board, role, left or {})), (seat,))
    if definition.proclaimed:
        turn.emit(e.Announced(definition.proclaimed, seats=(seat,)), EVERYONE)
    if definition.fuels:
        taken = {player.fuel for player in turn.board.players}
        free = [fuel for fuel in definition.fuels if fuel not in taken]
        spare = next(fuel for n in count(2) if (fuel := f"{definition.fuels[0]} no. {n}") not in taken)
        # By lot, or the fuel in a report would tell where its owner stands in the sign-up order.
        turn.emit(e.FuelChosen(seat, turn.choose(free or [spare], _cause(turn, "fuel", seat))), (seat,))


def tie_bonds(turn: Turn[Board], seat: int, picked: Mapping[str, int]) -> None:
    """Each bond of the seat's role: as picked, or else by lot."""
    for name in turn.board.role(seat).bonds:
        if name in picked:
            tie_bond(turn, seat, name, picked[name])
        else:
            draw_bond(turn, seat, name)


def draw_bond(turn: Turn[Board], seat: int, name: str) -> None:
    """In a lopsided cast there may be no one to draw, and then there is no bond."""
    board, bond = turn.board, turn.board.setup.bonds[name]
    others = [other for other in board.living if other != seat]
    fitting = [other for other in others if board.role(other).side == bond.side]
    if options := fitting or (others if bond.any_side else []):
        tie_bond(turn, seat, name, turn.choose(options, _cause(turn, name, seat)))


def tie_bond(turn: Turn[Board], seat: int, name: str, other: int) -> None:
    turn.emit(e.BondTied(seat, name, other), GM if turn.board.setup.bonds[name].secret else (seat,))


def become(
    turn: Turn[Board],
    seat: int,
    role: str,
    team: str = "",
    told: tuple[str, ...] = (),
    left: Mapping[str, int] | None = None,
) -> None:
    """Take a new role in the course of play, and be told."""
    give_role(turn, seat, role, team, left)
    turn.emit(e.Told(seat, "became", told or (role,)), (seat,))
    issue_card(turn, seat)


def issue_card(turn: Turn[Board], seat: int) -> None:
    """A card shows the seat as it is when the step is over, so one a step is enough."""
    if not any(fact.event == e.CardIssued(seat) for fact in turn.facts):
        turn.emit(e.CardIssued(seat), (seat,))


def introduce_teams(turn: Turn[Board]) -> None:
    """Tell each living player of any new ally, any ally's new role, and any new lover or member of its circle."""
    board = turn.board
    living = board.living
    for seat in living:
        player, role = board.players[seat], board.role(seat)
        if team := role.knows or player.team:
            allies = {ally: board.players[ally].role for ally in board.team(team) if ally != seat}
            if not allies.items() <= player.allies.items():
                turn.emit(e.AlliesKnown(seat, dict(sorted((player.allies | allies).items()))), (seat,))
        if "lover" in role.traits and not set(player.known_lovers).issuperset(lovers := board.lovers_of(seat)):
            turn.emit(e.Told(seat, "lover", seats=lovers), (seat,))
        if role.circle:
            members = {other for other in living if other != seat and board.role(other).circle == role.circle}
            if not members.issubset(player.circle):
                turn.emit(e.CircleKnown(seat, tuple(sorted(members.union(player.circle)))), (seat,))
                issue_card(turn, seat)


def _full_cast(setup: Setup, drawn: Sequence[Place], players: int) -> list[Place]:
    """A place for each player: the GM's cast, then the suggested line-up if it is asked for, then the filler."""
    cast = [*setup.cast_for(players), *drawn]
    if setup.suggested_lineup and (lineup := setup.lineup):
        if (wanted := lineup.wanted(players)) is None:
            least = lineup.sizes[0][0]
            raise RefereeError(f"The suggested line-up is for {least} or more players, and there are {players}.")
        role = setup.roles[lineup.role]
        cast += [Place(lineup.role, role.team)] * (wanted - sum(setup.roles[x.role].side == role.side for x in cast))
    if len(cast) > players:
        raise RefereeError(f"There are {len(cast)} roles, and only {players} players have signed up.")
    return cast + [Place(setup.filler, setup.roles[setup.filler].team)] * (players - len(cast))


def _places(turn: Turn[Board]) -> list[Place]:
    names = [seat.name for seat in turn.state.seats]
    setup = turn.board.setup
    if (most := len(setup.cast) + max(map(len, setup.casts), default=0)) > len(names) and setup.casts:
        raise RefereeError(f"There are {most} roles in the largest cast, and only {len(names)} players have signed up.")
    drawn = setup.casts[turn.choose(range(len(setup.casts)), "cast")] if setup.casts else ()
    cast = _full_cast(setup, drawn, len(names))
    pinned = {place.player: place for place in cast if place.player in names}
    deck = [place for place in cast if place.player not in pinned]
    return [
        pinned.get(name) or deck.pop(turn.choose(range(len(deck)), f"deal/{seat}")) for seat, name in enumerate(names)
    ]


def _cause(turn: Turn[Board], what: str, seat: int) -> str:
    return f"{what}/{seat}/{turn.state.phase.kind}-{turn.state.phase.count}"
