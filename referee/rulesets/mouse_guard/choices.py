"""What a player may still do once the dice have fallen (M6, M7): by standing order, or in a timed window."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from referee.kits.tabletop.api import EVERYONE, Board, Play, put
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import nature, pool
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.model import SUCCESS, Choice, Contest, Order, Throw
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS


def next_number(board: Board) -> int:
    return max(scene_of(board).contests, default=0) + 1


def settle(play: Play, contest: Contest) -> Contest | None:
    """Carry out standing orders. Gives the contest if it is now final; or else holds it, and says what is open."""
    contest = _by_orders(play, contest)
    offers = [_open(play, contest, place) for place in range(len(contest.throws))]
    if not any(offers):
        offers = [_in_a_tie(play, contest, throw) for throw in contest.throws]
    held = scene_of(play.board).contests.get(contest.number)
    if not any(offers):
        if held:
            play.turn.emit(e.PoolsReleased(contest.number))
        return contest
    for place, (throw, offered) in enumerate(zip(contest.throws, offers, strict=True)):
        if offered and offered != throw.offered:
            roller = play.board.characters[throw.plan.roller]
            play.turn.emit(e.RollLeftOpen(roller.name, throw.plan.skill, offered), roller.readers)
            contest = replace(contest, since=play.turn.state.phase.number)
        contest = _with(contest, place, offered=offered)
    if contest != held:
        play.turn.emit(e.PoolsHeld(contest))
    return None


def reroll(play: Play, contest: Contest, place: int, trait: str) -> Contest:
    throw = contest.throws[place]
    roll = pool.draw(play, throw.source, "reroll", throw.cowards)
    faces = (*(face for face in throw.faces if face >= SUCCESS), *pool.faces(roll))
    contest = _with(_stirred(contest), place, faces=faces, rerolled=True, kept=throw.kept)
    play.tell(e.CowardsRerolled(throw.plan.roller, roll, trait, contest.throws[place].successes))
    play.change(e.MouseTraitUsed, throw.plan.roller, s.USED, trait, s.TOP_LEVEL, throw.plan.skill)
    return contest


def spend_fate(play: Play, contest: Contest, place: int) -> Contest:
    throw = contest.throws[place]
    roll = pool.draw(play, throw.source, "fate", throw.faces.count(6), "e6")
    contest = _with(_stirred(contest), place, faces=(*throw.faces, *pool.faces(roll)), fated=True)
    play.tell(e.SixesExploded(throw.plan.roller, roll, contest.throws[place].successes))
    POOLS.pay(play, e.FateSpent, throw.plan.roller, s.FATE, 1, throw.plan.skill)
    return contest


def let_stand(play: Play, contest: Contest, place: int) -> Contest:
    throw = contest.throws[place]
    play.announce(e.RollLetStand(throw.plan.roller, throw.plan.skill))
    return _with(contest, place, kept=True, stood="concede" in throw.offered, offered=())


def lapse(play: Play, contest: Contest) -> None:
    """Time is up: whoever has not chosen spends nothing."""
    for place, throw in enumerate(contest.throws):
        if throw.offered:
            contest = let_stand(play, contest, place)
    play.turn.emit(e.PoolsHeld(contest))


def reroll_traits(board: Board, throw: Throw) -> list[str]:
    """Those of level 3 that are yet to be used, with the one that was declared first."""
    roller = board.characters[throw.plan.roller]
    traits = s.at_hand(roller, s.TRAITS, scene_of(board).lost)
    ready = (each for each in traits if s.level(roller, each) == s.TOP_LEVEL and not s.is_used(roller, each))
    against = (throw.plan.impede, throw.plan.hurt)
    return sorted((each for each in ready if each not in against), key=lambda each: each != throw.plan.trait)


def _by_orders(play: Play, contest: Contest) -> Contest:
    for place, throw in enumerate(contest.throws):
        first = next(iter(_open(play, contest, place)), None)
        if first and _order(play, throw, first) == "always":
            if first == "fate":
                return _by_orders(play, spend_fate(play, contest, place))
            return _by_orders(play, reroll(play, contest, place, reroll_traits(play.board, throw)[0]))
    return contest


def _open(play: Play, contest: Contest, place: int) -> tuple[Choice, ...]:
    """Only what could change the result, in the order in which it must be done."""
    throw = contest.throws[place]
    roller = play.board.characters[throw.plan.roller]
    if throw.fated or roller.retired or (throw.enough is not None and contest.margin(place) >= throw.enough):
        return ()
    return tuple(_could_help(play, contest, place))


def _could_help(play: Play, contest: Contest, place: int) -> Iterator[Choice]:
    throw = contest.throws[place]
    has_fate = play.board.characters[throw.plan.roller].number(s.POINTS, s.FATE) > 0
    has_fate = has_fate and _order(play, throw, "fate") != "never"
    margin_matters = contest.purpose == "action" or nature.tax_for(throw.plan, 2, published=True) > 1
    if throw.cowards and not throw.rerolled and _order(play, throw, "reroll") != "never":
        in_reach = has_fate or margin_matters or contest.margin(place) + throw.cowards >= 0
        if in_reach and reroll_traits(play.board, throw):
            yield "reroll"
    if has_fate and 6 in throw.faces:
        yield "fate"


def _in_a_tie(play: Play, contest: Contest, throw: Throw) -> tuple[Choice, ...]:
    roller = play.board.characters[throw.plan.roller]
    tied = contest.purpose == "test" and throw.rival is not None and not contest.margin(0)
    may = not (roller.is_npc or roller.retired or throw.stood) and s.at_hand(
        roller, s.TRAITS, scene_of(play.board).lost
    )
    asks = play.to == EVERYONE and scene_of(play.board).orders_of(roller.name).concede == "ask"
    return ("concede",) if tied and may and asks else ()


def _order(play: Play, throw: Throw, choice: Choice) -> Order:
    """A window is public, so a secret test has none. Nor may a spend give away how it went."""
    roller = play.board.characters[throw.plan.roller]
    if play.is_secret_from_readers(roller):
        return "never"
    declared = choice == "reroll" and throw.plan.trait in reroll_traits(play.board, throw)
    order: Order = getattr(throw.plan, choice) or (
        "always" if declared else getattr(scene_of(play.board).orders_of(roller.name), choice)
    )
    return "never" if order == "ask" and (throw.kept or play.to != EVERYONE) else order


def _stirred(contest: Contest) -> Contest:
    """New dice on one side give the other a new choice."""
    return replace(contest, throws=tuple(replace(each, kept=False) for each in contest.throws))


def _with(contest: Contest, place: int, **changes: Any) -> Contest:
    return replace(contest, throws=put(contest.throws, place, replace(contest.throws[place], **changes)))
