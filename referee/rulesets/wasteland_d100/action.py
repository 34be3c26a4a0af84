"""Who can act, and what it costs. Action points are counted only for those who are in the rounds."""

import re
from typing import NamedTuple

from referee.kits.tabletop import phrases
from referee.kits.tabletop.api import Board, Character, Play, Refusal
from referee.kits.tabletop.events import PointsSpent
from referee.rulesets.wasteland_d100 import conditions, pools, resting
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100 import sheet as s
from referee.rulesets.wasteland_d100.house import house


class Cost(NamedTuple):
    amount: int
    counter: str


def counts_ap(board: Board, who: str) -> bool:
    """An NPC with neither Agi nor AP on its sheet is not held to any."""
    return board.in_rounds(who) and pools.most(board, board.characters[who], s.AP) is not None


def require_not_helpless(play: Play, who: str) -> None:
    if house(play.board).helplessness and s.spent_attributes(play.board.characters[who]):
        raise Refusal("helpless", character=who)


def require_awake(play: Play, who: str) -> None:
    require_not_helpless(play, who)
    if s.is_unconscious(play.board.characters[who]):
        raise Refusal("unconscious", character=who)


def require_turn(play: Play, who: str) -> None:
    """Only the GM can let an action be done out of turn."""
    if play.board.in_rounds(who) and not play.board.is_turn_of(who) and not (play.is_gm or play.asked):
        raise Refusal("not-your-turn", character=who)


def begin(play: Play, who: str) -> None:
    """Something strenuous, which ends a rest."""
    require_awake(play, who)
    require_turn(play, who)
    resting.stop_resting(play, who)


def pay(play: Play, who: str, ap: int | None, reason: str = "") -> None:
    """For one action, with whatever S.A.T.S. adds. None is a cost that no one has given."""
    character = play.board.characters[who]
    if counts_ap(play.board, who):
        if ap is None:
            raise Refusal("needs-ap")
        pools.pay_for(play, e.ApPaid, who, s.AP, ap, reason)
    if character.has(s.CONDITIONS, s.IN_SATS):
        pay_pipbuck(play, who, s.SATS)


def cost_of(character: Character, function: str) -> Cost | None:
    """A PipBuck function is "free", or takes some of a counter: "2 ap", "1 charge"."""
    text = character.text(s.PIPBUCK, function, "free")
    if text.casefold() == "free":
        return None
    found = re.fullmatch(rf"\+?{phrases.COUNT} ?(\D.*)", text)
    if found and found[2].casefold() == s.AP:
        return Cost(int(found[1]), s.AP)
    names = (found[2], found[2].removesuffix("s"), f"{found[2]}s") if found else ()
    counter = next(filter(None, (s.entry_called(character, s.COUNTERS, name) for name in names)), "")
    if not (found and counter):
        raise Refusal("bad-pipbuck-cost", entry=function)
    return Cost(int(found[1]), counter)


def pay_pipbuck(play: Play, who: str, function: str) -> None:
    cost = cost_of(play.board.characters[who], function)
    if cost and (cost.counter != s.AP or counts_ap(play.board, who)):
        pools.pay_for(play, e.ApPaid if cost.counter == s.AP else PointsSpent, who, cost.counter, cost.amount, function)


def forfeit(play: Play, who: str) -> None:
    if counts_ap(play.board, who):
        play.change(e.ApForfeited, who, s.COUNTERS, s.AP, 0)


def refill(play: Play, who: str) -> None:
    most = pools.most(play.board, play.board.characters[who], s.AP)
    if most is not None and house(play.board).ap_refill:
        play.change(e.ApRefilled, who, s.COUNTERS, s.AP, most)


def begin_turn(play: Play, who: str) -> None:
    conditions.end(play, who, s.MOVING)
    conditions.count_a_round(play, who, house(play.board).round_seconds)


def end_combat(play: Play) -> None:
    rounds = play.board.this_round.number
    play.announce(e.WastelandRoundsTimed(rounds, rounds * house(play.board).round_seconds))
    for who, character in play.board.characters.items():
        conditions.end(play, who, s.MOVING)
        conditions.end_those_due(play, who)
        if not character.retired:
            refill(play, who)
