"""Runs a night's orders through the ruleset's steps, then tells the morning's news."""

from collections.abc import Iterable
from copy import copy

from referee.game.ruleset import Turn
from referee.kits.hidden_role import events as e
from referee.kits.hidden_role import removal
from referee.kits.hidden_role.board import Board
from referee.kits.hidden_role.customs import Customs
from referee.kits.hidden_role.effect import Dawn, Effect, effects_of
from referee.kits.hidden_role.night import natural, obstacles
from referee.kits.hidden_role.night.state import Action, Body, Night
from referee.kits.hidden_role.roles import LATE, PARTING, PASS
from referee.log.record import EVERYONE


def resolve_night(turn: Turn[Board], customs: Customs) -> None:
    _dawn(_run(turn, _actions(turn, customs, but=(PARTING,))))


def resolve_by_day(turn: Turn[Board], action: Action) -> None:
    """An order that works at once is a night of its own, in which nothing else happens (N14)."""
    night, effect = Night(turn, [action]), effects_of(turn.rules)[action.ability.effect]
    if _carry_out(night, action) and effect.finish:
        effect.finish(night, action)
    _after_the_actions(night, [effect])
    _report(night)


def show_victims(turn: Turn[Board], customs: Customs, *, again: bool = False) -> None:
    """Try the night out, to tell those with a use for the late window how it stands. Nothing of the trial is kept.

    `again` is for when the GM has changed something in the window: then they are told only of a change.
    """
    trial = copy(turn)
    trial.facts = []
    victims = tuple(sorted(_run(trial, _actions(trial, customs, but=(LATE, PARTING))).bodies))
    board = turn.board
    for seat in board.living:
        is_news = not again or set(victims) != set(board.players[seat].victims).intersection(board.living)
        if is_news and any(board.has_use(seat, name) for name in board.abilities_for(seat, LATE)):
            for fact in trial.facts:
                if isinstance(fact.event, e.Told) and (fact.event.seat, fact.event.kind) == (seat, "lover"):
                    turn.emit(fact.event, (seat,))  # it bears on the choice, so it cannot wait for the morning
            turn.emit(
                e.Told(seat, "victim", seats=victims), (seat,), [turn.emit(e.VictimsShown(seat, victims), (seat,))]
            )


def _run(turn: Turn[Board], actions: list[Action]) -> Night:
    night, effects = Night(turn, actions), effects_of(turn.rules)
    for at_dusk in filter(None, (each.at_dusk for each in effects.values())):
        at_dusk(night)
    steps = turn.board.setup.night
    waiting = sorted(night.actions, key=lambda x: (steps.index(x.step), x.order.step if night.natural else x.seat))
    for place, step in enumerate(steps):
        while waiting and (action := _next(night, waiting, steps[: place + 1])):
            waiting.remove(action)
            _carry_out(night, action)
        for action in night.done:
            if action.ability.then == step and (finish := effects[action.ability.effect].finish):
                finish(night, action)
    _after_the_actions(night, effects.values())
    return night


def _after_the_actions(night: Night, effects: Iterable[Effect]) -> None:
    hooks = [(Dawn.DEATHS.value, obstacles.follow_through), *((x.dawn_order, x.at_dawn) for x in effects if x.at_dawn)]
    for _, hook in sorted(hooks, key=lambda pair: pair[0]):
        hook(night)


def _actions(turn: Turn[Board], customs: Customs, but: tuple[str, ...]) -> list[Action]:
    """From the standing orders, but for those of some windows."""
    board, actions = turn.board, []
    orders = [order for order in board.orders if order.ability != PASS and board.window_of(order) not in but]
    idle = customs.idle(board)
    for order in sorted(orders, key=lambda order: order.seat):
        ability = board.role(order.seat).fit(board.setup.abilities[order.ability], order.ability)
        if why := idle.get(order.seat) or (ability.shared and left_to_the_team(board, order, ability.shared)):
            turn.emit(e.ActionLost(order.seat, order.ability, why), because=[order.step])
        else:
            actions.append(Action(order, ability, ability.step, [order.step]))
    return actions


def left_to_the_team(board: Board, order: e.OrderGiven, shared: str) -> str:
    """Why this order for a team's one action is not the one that is carried out, if it is not."""
    team = board.team(board.players[order.seat].team) or [order.seat]
    ways = board.setup.ways_to(order.ability)
    rivals = [each for each in board.orders if each.ability in ways and each.seat in team]
    if shared == "unanimous" and any(each.targets != order.targets for each in rivals):
        return "split"
    return "" if shared == "customs" or order == rivals[-1] else "left-to-another"


def _next(night: Night, waiting: list[Action], steps: tuple[str, ...]) -> Action | None:
    if night.natural:
        return natural.first_free(night, waiting, effects_of(night.turn.rules))
    due = (action for action in waiting if action.step in steps)
    return next((action for action in due if not _must_wait(night, action, waiting)), None)


def _must_wait(night: Night, action: Action, waiting: list[Action]) -> bool:
    must_wait = effects_of(night.turn.rules)[action.ability.effect].must_wait
    return must_wait is not None and must_wait(night, action, waiting)


def _carry_out(night: Night, action: Action) -> bool:
    effect = effects_of(night.turn.rules)[action.ability.effect]
    if night.natural or action.ability.extra or action.ability.by_day:
        night.spend(action)  # whatever comes of it, so that the number left tells nothing
    if hindrance := night.hindrance(action) or obstacles.blocks(night, action):
        why, causes = hindrance
        lost: int | None = night.record(action, e.ActionLost(action.seat, action.order.ability, why), *causes)
    else:
        lost = obstacles.fails(night, action)
    if lost is None:
        if effect.act:
            effect.act(night, action)
        night.done.append(action)
    elif effect.looks and (action.ability.extra or not night.hindrance(action)):
        night.tell(e.Told(action.seat, "no-result", about=action.house), [lost])
    elif effect.looks:  # a ruleset may tell of a block in its own way
        night.hint(e.Told(action.seat, "look-failed", about=action.house), [lost])
    return lost is None


def _dawn(night: Night) -> None:
    """Nothing is told in the order it happened, since that order would give away who did it (C46)."""
    turn = night.turn
    for seat in turn.board.living:
        if night.overruled(seat, "remove"):
            night.bodies[seat] = Body(removal.fell(turn, seat, "gm"), e.RemovalAnnounced(seat, "unknown"), "", False)
    _report(night)


def _report(night: Night) -> None:
    turn = night.turn
    for seat, body in sorted(night.bodies.items()):
        removal.announce(turn, body.announcement, body.fall, reveal=seat not in night.defiled, note=body.note)
    for announcement, cause in sorted(night.announcements, key=lambda pair: repr(pair[0])):
        turn.emit(announcement, EVERYONE, because=[cause])
