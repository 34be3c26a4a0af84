"""The commands that every system from a file has, and what its players may change themselves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from referee.kits.tabletop import timers
from referee.kits.tabletop.api import COMMON, COUNTERS, MOST, Arguments, Command, Outcome, Play, Refusal, change_for
from referee.rulesets.freeform import conditions
from referee.rulesets.freeform.description import CLEAR, MARK, described
from referee.rulesets.freeform.sheets import limit_of

ROUND_SECONDS: Final = 6


class SystemShown(Outcome, frozen=True):
    pass


def rules(play: Play, words: Arguments) -> None:
    play.tell(SystemShown())


def mark_or_clear(way: str, play: Play, words: Arguments) -> None:
    """Of a condition, or of some points of a pool."""
    system, who = described(play.board), play.subject(words).name
    seconds, reason = timers.length_and_reason(words, ROUND_SECONDS, "")
    amount = words.maybe_number(1)
    name = words.one_of((*system.pools, *system.conditions), "pool-or-condition")
    amount = amount or words.maybe_number(1)
    _require_allowed(play, name, way)
    if seconds and (name in system.pools or way == CLEAR):
        raise Refusal("lasts-no-time")
    if amount and name in system.conditions:
        raise Refusal("not-understood", written=amount)
    before = len(play.turn.facts)
    if name in system.pools:
        shift(play, who, name, (amount or 1) * (1 if way == MARK else -1), reason)
    elif way == MARK:
        conditions.mark(play, who, name, seconds and -(-seconds // ROUND_SECONDS), reason)
    else:
        conditions.clear(play, who, name, reason)
    if len(play.turn.facts) == before:
        raise Refusal("no-change")


def shift(play: Play, who: str, pool: str, amount: int, reason: str = "") -> None:
    """It stops at 0, and at the pool's most."""
    held = play.board.characters[who].number(COUNTERS, pool)
    amount = min(amount, room_in(play, who, pool)) if amount > 0 else max(amount, -max(held, 0))
    play.add(change_for("marked"), who, COUNTERS, pool, amount, reason)


def room_in(play: Play, who: str, pool: str) -> int:
    character = play.board.characters[who]
    return max(character.number(COUNTERS, limit_of(pool), MOST) - character.number(COUNTERS, pool), 0)


def _require_allowed(play: Play, name: str, way: str) -> None:
    system = described(play.board)
    rule = system.pools.get(name) or system.conditions[name]
    if not play.is_gm and way not in rule.players_may:
        raise Refusal("gms-to-mark", entry=name, way=way, kind="pool" if name in system.pools else "condition")


def _lowering_only_what_is_allowed(run: Callable[[Play, Arguments], object], play: Play, words: Arguments) -> None:
    """In other campaigns a player may lower any counter, but to lower stress is a gain."""
    before = play.board.characters
    run(play, words)
    for who, was in before.items():
        for pool in described(play.board).pools:
            if play.board.characters[who].number(COUNTERS, pool) < was.number(COUNTERS, pool):
                _require_allowed(play, pool, CLEAR)


OWN_COMMANDS = (
    Command("mark", partial(mark_or_clear, MARK), aliases=("gain",)),
    Command("clear", partial(mark_or_clear, CLEAR)),
    Command("rules", rules, only_shows=True),
    *(
        replace(each, run=partial(_lowering_only_what_is_allowed, each.run))
        for each in COMMON
        if each.verb in ("spend", "damage")
    ),
)
