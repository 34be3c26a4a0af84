"""Takes a test outside a conflict from its dice to its end (M1, M7)."""

from itertools import count

from msgspec.structs import replace

from referee.kits.tabletop.api import Play, Refusal
from referee.rulesets.mouse_guard import aftermath, choices, pool, validation
from referee.rulesets.mouse_guard import events as e
from referee.rulesets.mouse_guard import sheet as s
from referee.rulesets.mouse_guard.house_rules import house
from referee.rulesets.mouse_guard.model import Challenge, Contest, Plan, Throw
from referee.rulesets.mouse_guard.scene import scene_of
from referee.rulesets.mouse_guard.sheet import POOLS

MAX_OPEN = 20  # tests that wait for a choice or for a rival
CONCESSION = 2  # checks


def require_room(play: Play) -> None:
    scene = scene_of(play.board)
    if len(scene.contests) + len(scene.challenges) >= MAX_OPEN:
        raise Refusal("too-many-open", most=MAX_OPEN)


def of_one(play: Play, throw: Throw) -> Contest:
    return Contest(choices.next_number(play.board), "test", (replace(throw, enough=0),), play.turn.state.phase.number)


def versus(play: Play, challenge: Challenge, reply: Plan) -> None:
    """Both sides' dice come from the challenge, so that when it is answered buys nothing."""
    plans = validation.trimmed(play, challenge.plan), validation.trimmed(play, reply)
    throws = []
    for place, (plan, other) in enumerate((plans, plans[::-1])):
        source, reason = challenge.source.under(place), "" if place else challenge.reason
        made = pool.throw(play, plan, source, rival=other.roller, extra=pool.gift(other), reason=reason)
        throws.append(replace(made, rival=1 - place, enough=1))
    carry_on(play, Contest(choices.next_number(play.board), "test", tuple(throws), play.turn.state.phase.number))


def unanswered(play: Play, challenge: Challenge) -> None:
    play.turn.emit(e.VersusReleased(challenge))
    play.announce(e.VersusUnanswered(challenge.reply.roller))
    versus(play, challenge, challenge.reply)


def carry_on(play: Play, contest: Contest) -> None:
    if (final := choices.settle(play, contest)) is None:
        return
    if len(final.throws) == 1:
        _judge(play, final)
    elif margin := final.margin(0):
        _won(play, final, int(margin < 0), abs(margin))
    else:
        _break_tie(play, final)


def concede(play: Play, contest: Contest, place: int, trait: str) -> None:
    play.turn.emit(e.PoolsReleased(contest.number))
    POOLS.gain(play, e.ChecksEarned, contest.throws[place].plan.roller, s.CHECKS, CONCESSION, trait)
    _won(play, contest, 1 - place, 0)


def _judge(play: Play, contest: Contest) -> None:
    plan, margin = contest.throws[0].plan, contest.margin(0)
    play.tell(e.ObstacleJudged(plan.roller, plan.skill, margin))
    if margin >= 0 and contest.purpose == "recovery":
        play.change(e.MouseRecovered, contest.subject, s.CONDITIONS, contest.detail, None, plan.skill)
    if margin >= 0 and contest.purpose == "muster":
        play.announce(e.MusterRaised(contest.subject))
    aftermath.follow(play, plan, margin >= 0, max(-margin, 0), contest.purpose)


def _won(play: Play, contest: Contest, place: int, margin: int) -> None:
    winner, loser = contest.throws[place].plan, contest.throws[1 - place].plan
    play.tell(e.VersusJudged(winner.roller, loser.roller, margin))
    aftermath.follow(play, winner, True)
    aftermath.follow(play, loser, False, margin)


def _break_tie(play: Play, contest: Contest) -> None:
    play.tell(e.VersusTied(tuple(throw.plan.roller for throw in contest.throws)))
    ability = next(filter(None, (_behind(play, throw.plan) for throw in contest.throws)), s.HEALTH)
    for attempt in count(1):
        first, second = (_tiebreak(play, throw, ability, attempt) for throw in contest.throws)
        if first != second:
            _won(play, contest, int(second > first), abs(first - second))
            return


def _behind(play: Play, plan: Plan) -> str:
    """Will for what is mental or social, Health for what is physical, and nothing if there is no telling."""
    if stated := [name for name in (plan.using, plan.skill) if name in (s.WILL, s.HEALTH)]:
        return stated[0]
    is_wise = s.key_of(play.board.characters[plan.roller], s.WISES, plan.skill)
    return s.WILL if is_wise or plan.skill in (s.RESOURCES, s.CIRCLES) else house(play.board).ability_behind(plan.skill)


def _tiebreak(play: Play, throw: Throw, ability: str, attempt: int) -> int:
    """Each has at least one die, or the tie might never break."""
    dice = pool.pool_of(play.board, Plan(throw.plan.roller, ability))
    roll = pool.draw(play, throw.source, f"tie-{attempt}", max(dice.dice, 1))
    play.tell(e.TiebreakRolled(throw.plan.roller, roll, dice))
    return roll.total
