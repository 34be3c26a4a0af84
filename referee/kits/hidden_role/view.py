"""What each viewer may know of the board. A field that is not copied here reaches no template."""

import msgspec

from referee.game.state import State
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import voting
from referee.kits.hidden_role.board import Board, Removal
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.roles import DAY, NIGHT, Ability, HouseRules
from referee.log.record import GM, Viewer
from referee.reading.votes import Target


class Power(msgspec.Struct, frozen=True):
    name: str
    ability: Ability
    left: int | None


class Order(msgspec.Struct, frozen=True):
    ability: str
    targets: tuple[int, ...]
    style: str


class Card(msgspec.Struct, frozen=True):
    role: str
    dealt: str
    side: str
    goal: str
    team: str
    traits: tuple[str, ...]
    powers: tuple[Power, ...]  # those that it may use just now
    bonds: dict[str, int]
    allies: dict[int, str]
    marks: tuple[str, ...]
    fuel: str
    won: bool
    texts: dict[str, str]
    order: Order | None
    doused: tuple[int, ...]


class BoardView(msgspec.Struct, frozen=True):
    house: HouseRules
    options: dict[str, bool]
    abilities: dict[str, Ability]  # the ruleset's, in play or not
    cast: tuple[str, ...]  # empty unless the GM has made it public
    filler: str
    living: tuple[int, ...]
    removed: dict[int, Removal]
    votes: dict[int, int]  # of those whose vote does not count as one
    count: e.Count
    majority: Target | None
    cards: dict[int, Card]  # the viewer's own; all of them for the GM, and for everyone once the game is over
    awaited: tuple[int, ...]  # those who have yet to act: by night, for the GM alone
    overrulings: tuple[e.NightOverruled, ...]


def view(state: State[Board], viewer: Viewer, customs: Customs) -> BoardView:
    board, setup = state.board, state.board.setup
    sees_all = viewer == GM or state.ending is not None
    seats = [seat for seat in range(len(board.players)) if sees_all or seat == viewer]
    cards = {seat: _card(board, seat, customs, sees_all) for seat in seats}
    count = voting.count(board)
    awaited = count.not_voting if state.phase.kind == DAY else ()
    if state.phase.kind == NIGHT and viewer == GM:
        awaited = tuple(seat for seat in board.living if _has_yet_to_act(cards[seat]))
    return BoardView(
        house=setup.house,
        options=setup.options,
        abilities=setup.abilities,
        cast=tuple(sorted(place.role for place in setup.cast)) if setup.open_cast else (),
        filler=setup.filler,
        living=tuple(board.living),
        removed={seat: player.removal for seat, player in enumerate(board.players) if player.removal},
        votes={seat: player.votes for seat, player in enumerate(board.players) if player.votes != 1},
        count=count,
        majority=board.majority,
        cards=cards,
        awaited=awaited,
        overrulings=board.overrulings if viewer == GM else (),
    )


def _card(board: Board, seat: int, customs: Customs, sees_all: bool) -> Card:
    player, role, order = board.players[seat], board.role(seat), board.order_of(seat)
    return Card(
        role=player.role,
        dealt=player.dealt,
        side=role.side,
        goal=role.goal,
        team=player.team,
        traits=role.traits,
        powers=tuple(
            Power(name, ability, None if ability.hides_uses and not sees_all else player.uses.get(name))
            for name, ability in board.abilities(seat).items()
            if player.alive and customs.barred(board, seat, name) is None
        ),
        bonds={bond: other for bond, other in player.bonds.items() if sees_all or not board.setup.bonds[bond].secret},
        allies=player.allies,
        marks=player.marks,
        fuel=player.fuel,
        won=player.won,
        texts=player.texts,
        order=Order(order.ability, order.targets, order.style) if order else None,
        doused=tuple(sorted(player.doused)) if sees_all else (),  # an arsonist is not told which douses took
    )


def _has_yet_to_act(card: Card) -> bool:
    return card.order is None and any(power.ability.step and power.left != 0 for power in card.powers)
