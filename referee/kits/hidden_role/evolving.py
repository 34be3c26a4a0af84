"""How each outcome changes the state of a hidden-role game."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from referee.game import outcomes as o
from referee.game.state import State, put
from referee.kits.hidden_role import composing
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role.board import Board, Player, Removal, Use, daylight
from referee.kits.hidden_role.roles import ATTACKS, DAY, LATE, NIGHT, PARTING, PASS

_OF_VOTES = (
    *(e.VoteCast, e.VoteWithdrawn, e.VoteUnclear, e.PlayerNominated, e.VoterAsked, e.VoteExplained, e.MajorityLapsed),
)


def evolve(state: State[Board], event: o.Outcome, at: datetime) -> Board:
    board = state.board
    match event:
        case o.InputDecided(_, seat, public):
            return posted(_heard_from(board, seat, daylight(state, at)), seat) if public and seat is not None else board
        case _ if isinstance(event, _OF_VOTES):
            return evolve_votes(board, event)
        case e.MajorityReached(target):
            return replace(board, majority=target, deadline_was=state.phase.deadline)
        case e.OrderGiven() | e.OrderLapsed() | e.NightOverruled() | e.PartingOwed() | e.ActionLost():
            return _evolve_orders(board, event, board.setup.window(state.phase.kind))
        case e.DayOrderCarriedOut(_, order):
            return _used(board, order, state.counts[board.setup.morning])
        case e.DaytalkChanged(chat, is_open):
            others = (each for each in board.night_chats if each != chat)
            return replace(board, night_chats=(*others, *[chat] * (not is_open)))
        case e.RoleComposed(role):
            return replace(board, setup=composing.with_roles(board.setup, [role]))
        case o.GameStarted(names):
            return replace(board, players=(Player(),) * len(names), heard=(timedelta(),) * len(names))
        case o.SeatHandedOver(seat):
            return _heard_from(board, seat, daylight(state, at))
        case e.PlayerProdded(seat):
            return _heard_from(board, seat, daylight(state, at)).with_player(seat, prods=1)
        case o.PhaseClosed():
            return replace(board, daylight=daylight(state, at))
        case o.PhaseOpened(kind):
            return _opened(board, kind, state)
        case e.RemovalAnnounced(seat, cause):
            return _announced(board, seat, Removal(*_date(state), cause))
    return _evolve_player(board, event)


def posted(board: Board, seat: int) -> Board:
    if seat not in board.just_asked:
        return board
    return replace(board, just_asked=tuple(each for each in board.just_asked if each != seat))


def evolve_votes(board: Board, event: o.Outcome) -> Board:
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
        case e.VoterAsked(seat) if seat not in board.just_asked:
            return replace(board, just_asked=(*board.just_asked, seat))
        case e.VoteExplained(vote, meant):
            board = replace(board, unclear=_without(board.unclear, vote.seat))
            is_name = vote.doubt == "name"
            return board.with_nickname(vote.text, meant, vote.seat) if is_name and isinstance(meant, int) else board
        case e.MajorityLapsed():
            return replace(board, majority=None)
        case e.PlayerNominated(seat) if seat not in board.nominees:
            return replace(board, nominees=(*board.nominees, seat))
    return board


def _evolve_orders(board: Board, event: o.Outcome, window: str) -> Board:
    match event:
        case e.OrderGiven():
            kept = (order for order in board.orders if not _replaces(board, event, order, window))
            return replace(board, orders=(*kept, event))
        case e.OrderLapsed(seat, ability=ability):
            return replace(board, orders=tuple(x for x in board.orders if (x.seat, x.ability) != (seat, ability)))
        case e.ActionLost(seat, ability, "left-to-another" | "split"):
            return replace(board, stood_down=(*board.stood_down, (seat, ability)))
        case e.NightOverruled():
            return replace(board, overrulings=(*board.overrulings, event))
        case e.PartingOwed(seat, owed) if removal := board.players[seat].removal:
            board = board if owed else replace(board, orders=_without(board.orders, seat))
            return board.with_player(seat, removal=replace(removal, owed=owed))
    return board


def _replaces(board: Board, new: e.OrderGiven, old: e.OrderGiven, window: str) -> bool:
    """A pass takes back every order that can still be changed."""
    if new.seat != old.seat or old.ability == PASS:
        return new.seat == old.seat
    if new.ability == PASS:
        return not window or bool(board.window_of(old))
    return board.setup.abilities[new.ability].slot == board.setup.abilities[old.ability].slot


def _evolve_player(board: Board, event: o.Outcome) -> Board:
    seat = getattr(event, "seat", None)
    changes = _changes(board.players[seat], event) if seat is not None else {}
    return board.with_player(seat, **changes) if seat is not None and changes else board


def _changes(player: Player, event: o.Outcome) -> dict[str, Any]:
    match event:
        case e.RoleTaken(_, role, team, uses):
            fresh = {"role": role, "team": team, "uses": uses, "bonds": {}, "fuel": "", "doused": {}}
            fresh["dealt"] = player.dealt or role
            return fresh if team == player.team else {**fresh, "allies": {}, "marks": ()}
        case e.RoleReduced(_, role, team, uses):
            return {"role": role, "team": team, "uses": uses}
        case e.PlayerFell(_, cause):
            return {"alive": False, "cause": cause}
        case e.BondTied(_, bond, other):
            return {"bonds": {**player.bonds, bond: other}}
        case e.Told(_, "lover", seats=lovers):
            return {"known_lovers": lovers}
        case e.Told(_, "role" | "roles", roles):
            return {"learned": tuple(dict.fromkeys((*player.learned, *roles)))}
        case e.UseSpent(_, ability) | e.UseReturned(_, ability):
            left = player.uses[ability] + (-1 if type(event) is e.UseSpent else 1)
            return {"uses": {**player.uses, ability: left}}
        case e.TextWritten(_, kind, text):
            return {"texts": {**player.texts, kind: text}}
        case e.RoleRevealed(_, role, team) if player.removal:
            return {"removal": replace(player.removal, role=role, team=team)}
    copied = {field: getattr(event, source) for field, source in _COPIED.get(type(event), {}).items()}
    return copied or _FLAGS.get(type(event), {})


# For each of these events, the player's field that it sets, and the event's field that it is set from.
_COPIED: dict[type, dict[str, str]] = {
    e.FuelChosen: {"fuel": "fuel"},
    e.AlliesKnown: {"allies": "allies"},
    e.CircleKnown: {"circle": "members"},
    e.VictimsShown: {"victims": "victims"},
    e.VoteWeighted: {"votes": "votes"},
    e.PlayerInformed: {"info": "text"},
}
_FLAGS: dict[type, dict[str, Any]] = {e.GoalMet: {"won": True}, e.ProdUnanswered: {"prods": 2}}


def _heard_from(board: Board, seat: int, when: timedelta) -> Board:
    if when > board.heard[seat]:
        board = replace(board, heard=put(board.heard, seat, when))
    return board.with_player(seat, prods=0) if board.players[seat].prods and when >= board.heard[seat] else board


def _used(board: Board, order: e.OrderGiven, count: int) -> Board:
    player, is_attack = board.players[order.seat], board.setup.abilities[order.ability].effect in ATTACKS
    used = player.used | {order.ability: Use(count, order.targets)}
    return board.with_player(order.seat, used=used, has_attacked=player.has_attacked or is_attack)


def _opened(board: Board, kind: str, state: State[Board]) -> Board:
    """A night's orders last through its late window, nominees through the vote, and a parting shot for good."""
    setup = board.setup
    if setup.window(kind) == LATE:
        return board
    if setup.is_night(state.phase.kind):
        for order in board.orders:
            is_carried_out = order.ability != PASS and (order.seat, order.ability) not in board.stood_down
            if is_carried_out and setup.abilities[order.ability].step:
                board = _used(board, order, state.counts[NIGHT])
        wills = [{kind: text for kind, text in player.texts.items() if kind == "will"} for player in board.players]
        players = (replace(player, texts=will, victims=()) for player, will in zip(board.players, wills, strict=True))
        board = replace(board, players=tuple(players), stood_down=())
    if kind in (setup.morning, NIGHT):
        board = replace(board, by_day=kind != NIGHT, quiet_phases=board.quiet_phases + 1)
    orders = tuple(order for order in board.orders if board.window_of(order) == PARTING)
    nominees = board.nominees if kind == DAY else ()
    return replace(board, nominees=nominees, votes=(), unclear=(), majority=None, orders=orders, overrulings=())


def _date(state: State[Board]) -> tuple[str, int]:
    """A window counts as part of the day or night that it follows."""
    board, phase = state.board, state.phase
    if phase.kind not in board.setup.lengths:
        return phase.kind, phase.count
    return (DAY, state.counts[board.setup.morning]) if board.by_day else (NIGHT, state.counts[NIGHT])


def _announced(board: Board, seat: int, removal: Removal) -> Board:
    """Votes by and on a seat lapse when it leaves (V6)."""
    board = replace(
        board.with_player(seat, removal=removal),
        nominees=tuple(nominee for nominee in board.nominees if nominee != seat),
        votes=tuple(vote for vote in board.votes if seat not in (vote.seat, vote.target)),
        orders=tuple(order for order in board.orders if order.seat != seat or board.window_of(order) == PARTING),
    )
    return replace(board, unclear=_without(board.unclear, seat), quiet_phases=0, removed=(*board.removed, seat))


def _without(items: tuple[Any, ...], seat: int) -> tuple[Any, ...]:
    return items and tuple([item for item in items if item.seat != seat])
