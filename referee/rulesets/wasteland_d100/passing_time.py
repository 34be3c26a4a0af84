"""What a stretch of game time does to one character's mana, knacks and echoes."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from referee.kits.tabletop.api import Board, Change, Character, Outcome, Play
from referee.kits.tabletop.timers import DAY, HOUR
from referee.rulesets.wasteland_d100 import conditions, pools
from referee.rulesets.wasteland_d100 import events as e
from referee.rulesets.wasteland_d100.formulas import GRADES, SLEEP_SHARES, share
from referee.rulesets.wasteland_d100.scene import scene_of, set_timers, timers_of
from referee.rulesets.wasteland_d100.secrecy import tell_readers
from referee.rulesets.wasteland_d100.sheet import ASLEEP, CONDITIONS, COUNTERS, KNOCKED_OUT, MANA, RESTING

AWAKE_GAIN, REST_GAIN = 1, 3
ECHOES_LOCK: Final = 24 * HOUR


def pass_time(play: Play, seconds: int, reason: str) -> None:
    start = scene_of(play.board).clock
    play.announce(e.WastelandTimePassed(seconds, start + seconds, reason))
    for character in play.board.in_play:
        who, stretch = character.name, _Stretch(play.board, character, start, start + seconds)
        stretch.live_through()
        # Renewals are paid from mana that was there before, so the sheet never dips below 0.
        play.add(e.KnacksRenewed, who, COUNTERS, MANA, -stretch.renewed)
        for kind, amount in stretch.gains.items():
            play.add(kind, who, COUNTERS, MANA, amount)
        for event in stretch.news:
            tell_readers(play, who, event)
        set_timers(play, who, stretch.timers)
        conditions.run_down(play, who, seconds)


class _Stretch:
    """Goes from one moment at which something is due to the next, so that 8 hours are the same as twice 4."""

    def __init__(self, board: Board, character: Character, start: int, end: int) -> None:
        self.timers = timers_of(board, character.name)
        self.gains: Counter[Change] = Counter()
        self.renewed = 0
        self.news: list[Outcome] = []
        self._who, self._now, self._end = character.name, start, end
        self._mana, self._most = character.number(COUNTERS, MANA), pools.most(board, character, MANA) or 0
        self._asleep, self._resting = character.has(CONDITIONS, ASLEEP), character.has(CONDITIONS, RESTING)
        out = character.has(CONDITIONS, KNOCKED_OUT)
        self._comes_to = start + (self.timers.conditions.get(KNOCKED_OUT, end - start + 1) if out else 0)
        if out and self.timers.reserve is None:  # the GM wrote it on the sheet
            self.timers = replace(self.timers, reserve=self._mana)

    def live_through(self) -> None:
        while self._now < self._end:
            step = min(each for each in self._due_in() if each > 0)
            self._run_knacks(step)
            self._regain(step)
            self._run_down(step)
            self._now += step

    @property
    def _has_the_days_rest(self) -> bool:
        return self._resting and self.timers.rest_day != self._now // DAY

    def _due_in(self) -> Iterator[int]:
        timers = self.timers
        yield from (self._end - self._now, DAY - self._now % DAY, timers.echoes, timers.mixture)
        yield from (knack.left for knack in timers.knacks.values())
        if timers.lock:
            yield timers.lock * (self._asleep or self._resting)
        elif self._most and self._asleep:
            yield timers.block * HOUR - timers.slept
        elif self._most:
            yield HOUR - (timers.rested if self._has_the_days_rest else timers.awake)

    def _run_knacks(self, step: int) -> None:
        running = {}
        for name, knack in self.timers.knacks.items():
            grade, reserve = GRADES[knack.grade], min(self.timers.reserve or 0, self._mana)
            if knack.left > step:
                running[name] = replace(knack, left=knack.left - step)
            elif knack.renews and (self._asleep or self._now + step < self._comes_to) and reserve >= grade.cost:
                running[name] = replace(knack, left=grade.seconds)
                self.timers = replace(self.timers, reserve=reserve - grade.cost)
                self._mana -= grade.cost
                self.renewed += grade.cost
            else:
                self.news.append(e.KnackLapsed(self._who, name))
        self.timers = replace(self.timers, knacks=running)

    def _regain(self, step: int) -> None:
        timers = self.timers
        if timers.lock or not self._most:
            return
        if self._asleep:
            blocks, slept = divmod(timers.slept + step, timers.block * HOUR)
            self.timers = replace(timers, slept=slept)
            self._gain(e.ManaSlept, blocks * share(self._most, SLEEP_SHARES[timers.block]))
        elif self._has_the_days_rest:
            hours, rested = divmod(timers.rested + step, HOUR)
            self.timers = replace(timers, rested=rested, rest_day=self._now // DAY if hours else timers.rest_day)
            self._gain(e.ManaRested, hours * REST_GAIN)
        else:
            hours, awake = divmod(timers.awake + step, HOUR)
            self.timers = replace(timers, awake=awake)
            self._gain(e.ManaTrickled, hours * AWAKE_GAIN)

    def _gain(self, kind: Change, amount: int) -> None:
        if (gained := min(amount * self.timers.haste, self._most - self._mana)) > 0:
            self._mana += gained
            self.gains[kind] += gained

    def _run_down(self, step: int) -> None:
        timers = self.timers
        if timers.mixture:
            timers = replace(timers, mixture=timers.mixture - step, haste=timers.haste if timers.mixture > step else 1)
        if timers.lock and (self._asleep or self._resting):
            timers = replace(timers, lock=timers.lock - step)
            self.news += [] if timers.lock else [e.EchoesRepaid(self._who)]
        if timers.echoes > step:
            timers = replace(timers, echoes=timers.echoes - step)
        elif timers.echoes:
            timers = replace(timers, echoes=0, lock=ECHOES_LOCK, awake=0, rested=0, slept=0)
            self.news.append(e.EchoesFaded(self._who))
        self.timers = timers
