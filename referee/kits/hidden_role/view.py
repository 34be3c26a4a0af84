"""What each viewer may know of the board. A field that is not copied here reaches no template."""

import msgspec

from referee.game.state import State
from referee.kits.hidden_role import chats, night_zero, objections, voting
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board, Removal
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.roles import DAY, NIGHT, PARTING, Ability, Held, HouseRules, Role, Setup
from referee.log.record import GM, Viewer
from referee.reading.votes import Target


class Power(msgspec.Struct, frozen=True):
    name: str
    ability: Ability
    left: int | None
    ready: bool  # the open phase waits for it


class Order(msgspec.Struct, frozen=True):
    ability: str
    targets: tuple[int, ...]
    style: str
    when: tuple[int, ...]
    unless: bool
    text: str = ""


class Title(msgspec.Struct, frozen=True):
    """Of a role that the game file has modified, renamed or composed."""

    prefix: tuple[str, ...]
    text: str  # or else the base role's
    base: str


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
    orders: tuple[Order, ...]
    doused: tuple[int, ...]
    circle: tuple[int, ...]
    lovers: tuple[int, ...]
    base: str
    modifiers: tuple[str, ...]
    about: str | None
    held: tuple[Held, ...] = ()  # its roles, if it was composed
    info: str = ""
    neighbours: tuple[int, ...] = ()  # with whom an invitation has given it a chat
    has_night_chat: bool = False
    armour: int = 0  # the attacks that its role can shrug off, in all

    @property
    def is_compulsive(self) -> bool:
        return any("compulsive" in power.ability.modifiers for power in self.powers)

    @property
    def order(self) -> Order | None:
        return self.orders[-1] if self.orders else None


class BoardView(msgspec.Struct, frozen=True):
    house: HouseRules
    options: dict[str, bool]
    abilities: dict[str, Ability]  # the ruleset's, in play or not, and those of the GM's that are on `cards`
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
    nominees: tuple[int, ...] = ()
    windows: dict[str, str] = {}
    titles: dict[str, Title] = {}  # only of roles that the viewer knows to be in the game
    lineup: str = ""  # the role that makes up a suggested line-up, if the cast is public and has one
    casts: tuple[tuple[str, ...], ...] = ()  # of which one is drawn, if the cast is public
    sides: dict[str, str] = {}  # of the roles that have been shown
    ends_at_majority: bool = True  # today
    votes_locked: bool = False
    day_overrulings: tuple[e.DayOverruled, ...] = ()

    @property
    def one_short(self) -> list[Target]:
        """Those whom one more vote would give a majority that ends the day. A secret margin is not counted."""
        wagons = self.count.wagons if self.ends_at_majority and self.majority is None else ()
        return [wagon.target for wagon in wagons if wagon.total == self.count.needed - 1]


def view(state: State[Board], viewer: Viewer, customs: Customs) -> BoardView:
    board, setup = state.board, state.board.setup
    sees_all = viewer == GM or state.ending is not None
    seats = [seat for seat in range(len(board.players)) if sees_all or seat == viewer]
    cards = {seat: _card(state, seat, customs, sees_all) for seat in seats}
    count = voting.count(board)
    awaited = count.not_voting if state.phase.kind == DAY else ()
    if setup.is_night(state.phase.kind) and viewer == GM:
        awaited = tuple(seat for seat, card in cards.items() if _has_yet_to_act(board, seat, card, customs))
    elif setup.window(state.phase.kind) == PARTING:
        awaited = tuple(
            seat for seat in board.owed if viewer != GM or _has_yet_to_act(board, seat, cards[seat], customs)
        )
    held = {name for seat in cards for name in board.role(seat).abilities}
    secret = set() if sees_all else setup.own.abilities.keys() - held
    cast = tuple(sorted(place.role for place in setup.cast_for(len(state.players)))) if setup.open_cast else ()
    casts = tuple(tuple(sorted(place.role for place in each)) for each in setup.casts if setup.open_cast)
    known = _roles_known(board, cards).union(cast, *casts)
    return BoardView(
        house=setup.house,
        options=setup.options,
        abilities={name: ability for name, ability in setup.abilities.items() if name not in secret},
        cast=cast,
        filler=setup.filler,
        living=tuple(board.living),
        removed={seat: player.removal for seat, player in enumerate(board.players) if player.removal},
        votes={seat: player.votes for seat, player in enumerate(board.players) if player.votes != 1},
        count=count,
        majority=board.majority,
        cards=cards,
        awaited=awaited,
        overrulings=board.overrulings if viewer == GM else (),
        nominees=board.nominees,
        windows=setup.windows,
        titles={
            name: _title(setup, role) for name, role in setup.roles.items() if role.base and (sees_all or name in known)
        },
        casts=casts,
        sides={
            each.removal.role: setup.roles[each.removal.role].side
            for each in board.players
            if each.removal and each.removal.role
        },
        lineup=setup.lineup.role if setup.lineup and setup.suggested_lineup and setup.open_cast else "",
        ends_at_majority=board.today.ends_at_majority(setup.house),
        votes_locked=board.today.votes_locked,
        day_overrulings=board.today.overrulings if viewer == GM else (),
    )


def _title(setup: Setup, role: Role) -> Title:
    """That of a composed role is its words, of which the last may have a title of the GM's."""
    last = setup.roles.get(role.words[-1]) if role.words else role
    return Title(role.prefix, last.title if last else "", (last and last.base) or role.words[-1])


def _roles_known(board: Board, cards: dict[int, Card]) -> set[str]:
    known = {board.setup.filler, *(player.removal.role for player in board.players if player.removal)}
    for seat, card in cards.items():
        known |= {card.role, card.dealt, *card.allies.values(), *board.players[seat].learned}
    return known


def _card(state: State[Board], seat: int, customs: Customs, sees_all: bool) -> Card:
    board = state.board
    player, role = board.players[seat], board.role(seat)
    team = role.knows or player.team or None  # the GM may have moved someone out of it
    return Card(
        role=player.role,
        dealt=player.dealt,
        side=role.side,
        goal=role.goal,
        team=player.team,
        traits=role.traits,
        powers=tuple(
            Power(
                name,
                ability,
                None if ability.hides_uses and not sees_all else player.uses.get(name),
                _is_ready(state, seat, ability) and not night_zero.objection(state, customs, name),
            )
            for name, ability in board.abilities(seat).items()
            if (player.alive or (ability.window == PARTING and seat in board.owed))
            and customs.barred(board, seat, name) is None
        ),
        bonds={bond: other for bond, other in player.bonds.items() if sees_all or not board.setup.bonds[bond].secret},
        allies={ally: known for ally, known in player.allies.items() if board.players[ally].team == team},
        marks=player.marks,
        fuel=player.fuel,
        won=player.won,
        texts=player.texts,
        orders=tuple(
            Order(x.ability, x.targets, x.style, x.when, x.unless, x.text) for x in board.orders if x.seat == seat
        ),
        doused=tuple(sorted(player.doused)) if sees_all else (),  # an arsonist is not told which douses took
        circle=tuple(other for other in player.circle if role.circle and board.role(other).circle == role.circle),
        lovers=player.known_lovers if "lover" in role.traits else player.lovers,
        base=role.base,
        modifiers=role.modifiers,
        about=role.about,
        held=role.held,
        info=player.info,
        neighbours=(*player.guests, *(host for host, other in enumerate(board.players) if seat in other.guests)),
        armour=role.armour,
        has_night_chat=chats.has_night_chat(board, seat),
    )


def _is_ready(state: State[Board], seat: int, ability: Ability) -> bool:
    if ability.window:
        due = ability.window == state.board.setup.window(state.phase.kind)
    else:
        due = bool(ability.step) and state.phase.kind == NIGHT
    return due and objections.resting(state, seat, ability) is None


def _has_yet_to_act(board: Board, seat: int, card: Card, customs: Customs) -> bool:
    usable = (power.name for power in card.powers if power.ready and power.left != 0)
    return card.order is None and not all(_team_has_ordered(board, seat, customs.serves(name)) for name in usable)


def _team_has_ordered(board: Board, seat: int, ability: str) -> bool:
    """Whether it is a team's one action, and an order for it stands that will be carried out."""
    shared, team = board.setup.abilities[ability].shared, board.players[seat].team
    allies = board.team(team) if shared and team else []
    orders = (order for order in board.orders if order.seat in allies)
    targets = {order.targets for order in orders if order.ability in board.setup.ways_to(ability)}
    return len(targets) == 1 if shared == "unanimous" else bool(targets)
