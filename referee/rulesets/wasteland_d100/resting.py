"""Lying down and getting up. What is gained meanwhile comes with the time that the GM lets pass."""

from typing import Final

from referee.kits.tabletop.api import Play
from referee.kits.tabletop.timers import HOUR
from referee.rulesets.wasteland_d100 import conditions, pools
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.formulas import SLEEP_SHARES
from referee.rulesets.wasteland_d100.scene import timers_of, wind
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.sheet import ASLEEP, CONDITIONS, MANA, RESTING

BROKEN_BLOCK: Final = 3


def rest(play: Play, who: str, reason: str) -> None:
    wake(play, who)
    conditions.begin(play, who, RESTING, reason)


def sleep(play: Play, who: str, hours: int, reason: str) -> None:
    stop_resting(play, who)
    conditions.begin(play, who, ASLEEP, reason)
    wind(play, who, block=hours, slept=0)
    if pools.most(play.board, play.board.characters[who], MANA):
        tell_readers(play, who, e.SleepBlockChosen(who, hours, SLEEP_SHARES[hours]))


def stop_resting(play: Play, who: str, reason: str = "") -> None:
    """Less than an hour of rest still counts as time awake."""
    conditions.end(play, who, RESTING, reason)
    timers = timers_of(play.board, who)
    hours, awake = divmod(timers.awake + timers.rested, HOUR)
    wind(play, who, awake=awake, rested=0)
    if hours and pools.most(play.board, play.board.characters[who], MANA):
        pools.gain(play, e.ManaTrickled, who, MANA, hours * timers.haste)


def wake(play: Play, who: str, reason: str = "") -> None:
    character, timers = play.board.characters[who], timers_of(play.board, who)
    if not character.has(CONDITIONS, ASLEEP):
        return
    conditions.end(play, who, ASLEEP, reason)
    if timers.slept and pools.most(play.board, character, MANA):
        pools.gain(play, e.ManaDozed, who, MANA, BROKEN_BLOCK * timers.haste)
    wind(play, who, block=0, slept=0)
