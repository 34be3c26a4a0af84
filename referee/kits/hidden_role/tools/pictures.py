"""The shapes in a hidden-role game's page: each day's wagons, and each night's visits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.audit.steps import PlayedStep
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import voting
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.effect import Effect
from referee.kits.hidden_role.effects.lock import DoorLocked
from referee.reading.votes import Target


class Lane(NamedTuple):
    """One wagon through a day."""

    target: Target
    outline: str  # SVG points: across is the order of votes, from 0 to 100, and up is its size, from 100 to 0
    total: int
    peak: int
    votes: tuple[e.VoteCast, ...]  # at the close
    carried: bool


class Wagons(NamedTuple):
    lanes: list[Lane]
    needed: int
    majority: float | None  # the height of that line, if a majority ends the day


class Arrow(NamedTuple):
    seat: int
    house: int
    kind: str
    lost: bool = False  # it was ordered, and never carried out


class Visits(NamedTuple):
    seats: list[int]  # those alive at dusk, top to bottom
    arrows: list[Arrow]  # the truth
    orders: list[Arrow]  # what each player asked for, which is all that they know
    locked: set[int]
    fallen: set[int]


def wagons(day: Sequence[PlayedStep]) -> Wagons:
    last = day[-1]
    decided = next((record.event for record in last.outcomes if isinstance(record.event, e.DayDecided)), None)
    final = decided.count if decided else voting.count(last.before.board)
    changes = (played for played in day[:-1] if played.after.board.votes != played.before.board.votes)
    counts = [{each.target: each.total for each in voting.count(played.after.board).wagons} for played in changes]
    standing = {wagon.target: wagon for wagon in final.wagons}
    series = {
        target: [count.get(target, 0) for count in counts]
        for target in dict.fromkeys([*standing, *(target for count in counts for target in count)])
    }
    top = max([final.needed, *(size for sizes in series.values() for size in sizes)])
    lanes = [
        Lane(
            target,
            _outline(sizes, top),
            standing[target].total if target in standing else 0,
            max(sizes, default=0),
            standing[target].votes if target in standing else (),
            decided is not None and decided.target == target,
        )
        for target, sizes in series.items()
    ]
    return Wagons(lanes, final.needed, _height(final.needed, top) if last.before.board.setup.house.majority else None)


def visits(dawn: PlayedStep, effects: Mapping[str, Effect]) -> Visits:
    board, events = dawn.before.board, [record.event for record in dawn.outcomes]
    arrows_of = {name: effect.arrow for name, effect in effects.items()}
    asked = [
        Arrow(order.seat, target, arrows_of.get(board.setup.abilities[order.ability].effect, "visit"))
        for order in (*board.orders, *(event for event in events if isinstance(event, e.OrderGiven)))
        for target in order.targets[: 1 if _is_a_redirection(board, order) else None]
    ]
    orders = [arrow for arrow in asked if arrow.house in board.living]
    lost = {event.seat for event in events if isinstance(event, e.ActionLost)}
    went = [_went(event, asked) for event in events if isinstance(event, e.HouseVisited)]
    arrows = [*went, *_unseen(events, orders, {arrow.seat for arrow in went}, lost)]
    return Visits(
        board.living,
        list(dict.fromkeys(arrow for arrow in arrows if arrow.house in board.living)),
        orders,
        {event.seat for event in events if isinstance(event, DoorLocked)},
        {event.seat for event in events if isinstance(event, e.PlayerFell)},
    )


def _is_a_redirection(board: Board, order: e.OrderGiven) -> bool:
    """It goes only to the first player that it names."""
    return bool(order.targets) and board.setup.abilities[order.ability].effect == "redirect"


def _went(visit: e.HouseVisited, asked: Sequence[Arrow]) -> Arrow:
    """A player may have two orders, and a swap may turn a visit from the house that was named."""
    own = [arrow for arrow in asked if arrow.seat == visit.seat]
    return next((arrow for arrow in own if arrow.house == visit.house), own[-1])._replace(house=visit.house)


def _unseen(events: Sequence[object], orders: Sequence[Arrow], seen: set[int], lost: set[int]) -> Iterator[Arrow]:
    """Some actions leave no visit for a watcher to see, and a fire strikes from afar."""
    yield from (order._replace(lost=order.seat in lost) for order in orders if order.seat not in seen)
    acted = seen | {order.seat for order in orders}
    for event in events:
        if isinstance(event, e.PlayerFell) and event.by is not None and event.by not in acted:
            yield Arrow(event.by, event.seat, "harm")


def _outline(sizes: Sequence[int], top: int) -> str:
    points, level = [(0.0, 0)], 0
    for index, size in enumerate(sizes):
        if size != level:
            across = 100 * (index + 0.5) / (len(sizes) + 0.5)
            points += [(across, level), (across, size)]
            level = size
    points += [(100, level), (100, 0)]
    return " ".join(f"{across:.4g},{_height(size, top):.4g}" for across, size in points)


def _height(size: int, top: int) -> float:
    return round(100 - 100 * size / top, 2)
