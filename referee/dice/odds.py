"""The exact odds of an expression, worked out with icepool.

A `Die` here is icepool's: any outcomes, each with a whole-number weight. A hand is a sorted tuple of kept values.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import takewhile
from math import lcm
from typing import Any

from icepool import Die

from referee.dice import tree

Hand = tuple[tree.Value, ...]

# Work is counted and not timed, so that every machine refuses the same rolls. A unit is about one multiplication.
MAX_WORK = 3_000_000
_MAX_BITS = 10_000  # of a denominator, which must still be fit to print
_MAX_RANKED_FACES = 200  # icepool recurses once for each face when it ranks dice


@dataclass(frozen=True)
class Odds:
    expression: str
    weights: dict[int, int]  # by total, from the lowest
    depth: int | None  # how many times running a die was allowed to explode, if any can

    @property
    def ways(self) -> int:
        return sum(self.weights.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.ways)

    def chance(self, least: int | None = None, most: int | None = None) -> Fraction:
        """Of a total from `least` to `most`, both included."""
        totals = (each for each in self.weights if (least is None or each >= least) and (most is None or each <= most))
        return Fraction(sum(self.weights[total] for total in totals), self.ways)


def odds(expression: tree.Expression, depth: int) -> Odds:
    """A die explodes at most `depth` times running: the last one added counts, but adds no more."""
    if depth < 1:
        raise tree.BadDice("The depth must be at least 1.")
    reckoner = _Reckoner(depth)
    totals = reckoner.mapped(reckoner.value(expression.root), tree.whole).simplify()
    explodes = any(step.name == "e" for dice in tree.dice_in(expression.root) for step in dice.steps)
    return Odds(str(expression), dict(totals.items()), depth if explodes else None)


class _Reckoner:
    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._work = 0

    def value(self, node: tree.Node) -> Die:
        match node:
            case tree.Number():
                return Die([node.value])
            case tree.Dice():
                return self._dice(node)
            case tree.Brackets(inner, steps):
                return self.value(_with_steps(inner, steps) if steps else inner)
            case tree.Set(members, steps):
                return self._set([self.value(member) for member in members], steps)
            case tree.Labelled(inner):
                return self.value(inner)
            case tree.Signed(sign, inner):
                return self._calculated(Die([0]), sign, self.value(inner))
            case tree.Chain(first, rest):
                die = self.value(first)
                for sign, part in rest:
                    die = self._calculated(die, sign, self.value(part))
                return die

    def _calculated(self, left: Die, sign: str, right: Die) -> Die:
        if sign in ("/", "//", "%") and 0 in right.outcomes():
            raise tree.BadDice("The roll can divide by zero.")
        return self._paired(left, right, lambda one, other: tree.calculate(one, sign, other), 24 if sign == "/" else 2)

    def _set(self, members: list[Die], steps: tuple[tree.Step, ...]) -> Die:
        apart, together = _parted(steps)
        hands = [self._adjusted(self.mapped(member, _hand), apart) for member in members]
        if not together:
            return reduce(self._added, (self._scored(each, steps) for each in hands), Die([0]))
        return self._scored(self._adjusted(self._gathered(hands, together[0]), together), steps)

    def _dice(self, dice: tree.Dice) -> Die:
        """Going through every hand always gives the answer, but the usual rolls have far shorter ways."""
        self._spend(20 * dice.sides)
        fresh = Die(dict.fromkeys(map(dice.worth, range(1, dice.sides + 1)), 1))
        apart, together = _parted(dice.steps)
        if not together:
            return self._sum(dice.count, self._worth(apart, fresh))
        one = self._after(self.mapped(fresh, _hand), apart, fresh)
        if all(len(hand) == 1 for hand in one) and len(one) <= _MAX_RANKED_FACES and all(map(_keeps_by_rank, together)):
            return self._ranked(dice.count, self.mapped(one, sum), together)
        return self._scored(self._after(self._gathered([one] * dice.count, together[0]), together, fresh), together)

    def _worth(self, steps: tuple[tree.Step, ...], fresh: Die) -> Die:
        """What one die adds to the total, with all that it brings in."""
        if not steps:
            return fresh
        if [step.name for step in steps] in (["e"], ["e", "cs"]):
            return self._exploding(steps[0], fresh, self._depth, lambda face: _score((face,), steps), self._added)
        return self._scored(self._after(self.mapped(fresh, _hand), steps, fresh), steps)

    def _gathered(self, hands: list[Die], next_step: tree.Step) -> Die:
        """All in one hand. If only the best or worst few are about to be kept, the rest need not be carried."""
        kept = slice(None)
        match next_step:
            case tree.Step("k", (tree.Selector("h" | "l" as end, number),)) if number:
                kept = slice(-number, None) if end == "h" else slice(number)
        return reduce(partial(self._joined, kept=kept), hands, Die({(): 1}))

    def _ranked(self, count: int, die: Die, steps: tuple[tree.Step, ...]) -> Die:
        ranks = reduce(_adjust, steps, _hand(*range(count)))
        if not ranks:
            return Die([0])
        reach = int(min(ranks[-1] + 1, count - ranks[0]))  # icepool works inward from the nearer end
        bits = count * die.denominator().bit_length()
        self._spend((len(die) * reach) ** 2 * len(ranks) * (1 + bits // 1_000) // 4 + count**2, bits)
        return die.pool([int(rank in ranks) for rank in range(count)]).sum()

    def _after(self, hands: Die, steps: tuple[tree.Step, ...], fresh: Die) -> Die:
        for step in steps:
            draws = step.name in ("rr", "ro", "ra", "e")
            hands = self._redrawn(hands, step, fresh) if draws else self._adjusted(hands, (step,))
        return hands

    def _adjusted(self, hands: Die, steps: tuple[tree.Step, ...]) -> Die:
        for step in steps:
            hands = self.mapped(hands, partial(_adjust, step=step), 6 * len(step.selectors))
        return hands

    def _scored(self, hands: Die, steps: tuple[tree.Step, ...]) -> Die:
        return self.mapped(hands, partial(_score, steps=steps), 2 * len(steps[-1].selectors) if steps else 2)

    def _redrawn(self, hands: Die, step: tree.Step, fresh: Die) -> Die:
        def sort_out(hand: Hand) -> tuple[int, Hand]:
            """How many dice are drawn, and which stay."""
            picked = step.pick(hand)[: 1 if step.name == "ra" else None]
            return len(picked), hand if step.name in ("ra", "e") else _without(hand, picked)

        staying: dict[int, dict[Hand, int]] = {}
        for (count, hand), weight in self.mapped(hands, sort_out, 6 * len(step.selectors)).items():
            staying.setdefault(count, {})[hand] = weight
        drawn = self._drawn(step, fresh)
        return self._mixed(
            (self._joined(Die(each), self._gathered([drawn] * count, step)), sum(each.values()))
            for count, each in staying.items()
        )

    def _drawn(self, step: tree.Step, fresh: Die) -> Die:
        """The hand that one selected die brings in."""
        if step.name == "e":
            if _couples(step):
                raise tree.BadDice(f'The odds of exploding the highest or lowest dice ("{step}") cannot be worked out.')
            return self._exploding(step, fresh, self._depth - 1, _hand, self._joined)
        if step.name == "rr":
            self._spend(len(fresh) * len(step.selectors))
            fresh = Die({face: 1 for face in fresh if not step.matches(face)})
        return self.mapped(fresh, _hand)

    def _exploding(
        self, step: tree.Step, fresh: Die, depth: int, worth: Callable[[int], Any], add: Callable[[Die, Die], Die]
    ) -> Die:
        """One die and those that it brings in, built backward from the last die of the longest run."""
        self._spend(2 * len(fresh) * len(step.selectors))
        ending = [face for face in fresh if not step.matches(face)]
        going_on = [face for face in fresh if step.matches(face)]
        run = self.mapped(fresh, worth)
        if going_on:
            ends, goes_on = self.mapped(Die(ending), worth), self.mapped(Die(going_on), worth)
            for _ in range(depth):
                run = self._mixed([(ends, len(ending)), (add(goes_on, run), len(going_on))])
        return run

    def _sum(self, count: int, die: Die) -> Die:
        # A sum of n dice has at least n * (faces - 1) + 1 totals, so most that are too long are known at once.
        self._afford(count * (count - 1) // 2 * (len(die) - 1) * len(die))
        return reduce(self._added, [die] * count, Die([0]))

    def _added(self, left: Die, right: Die) -> Die:
        return self._paired(left, right, operator.add)

    def _joined(self, left: Die, right: Die, kept: slice = slice(None)) -> Die:
        return self._paired(left, right, lambda one, other: tuple(sorted(one + other)[kept]), 2)

    # All work on outcomes goes through the three methods below, which pay for it first.

    def mapped(self, die: Die, change: Callable[[Any], Any], cost: int = 2) -> Die:
        return self._paired(die, Die([0]), lambda outcome, _: change(outcome), cost)

    def _paired(self, left: Die, right: Die, combine: Callable[[Any, Any], Any], cost: int = 1) -> Die:
        bits = left.denominator().bit_length(), right.denominator().bit_length()
        each = cost * max(_bulk(left), _bulk(right)) + bits[0] * bits[1] // 100_000
        self._spend(len(left) * len(right) * each, sum(bits))
        die = left.binary_operator(right, combine)
        self._spend(2 * len(die) * _bulk(die))  # icepool sorts and checks the outcomes
        return die

    def _mixed(self, parts: Iterable[tuple[Die, int]]) -> Die:
        """One of these dice, chosen by weight."""
        dice, weights = zip(*parts, strict=True)
        bits = (lcm(*(die.denominator() for die in dice)) * sum(weights)).bit_length()
        self._spend(sum(3 * len(die) * _bulk(die) for die in dice), bits)
        return Die(dice, times=weights)

    def _spend(self, work: int, bits: int = 0) -> None:
        self._afford(work, bits)
        self._work += work

    def _afford(self, work: int, bits: int = 0) -> None:
        if self._work + work > MAX_WORK or bits > _MAX_BITS:
            raise tree.BadDice("Those odds would take too long to work out. Try fewer dice or sides, or less depth.")


def _with_steps(node: tree.Node, steps: tuple[tree.Step, ...]) -> tree.Node:
    """Move the steps that follow a bracket on to what they reach inside it."""
    if isinstance(node, tree.Labelled):
        return _with_steps(node.inner, steps)
    if isinstance(node, tree.Dice | tree.Set | tree.Brackets) and not any(step.name == "cs" for step in node.steps):
        return replace(node, steps=node.steps + steps)
    return tree.Set((node,), steps)


def _couples(step: tree.Step) -> bool:
    """Whether what happens to one die depends on the others."""
    return step.name == "ra" or any(each.by_rank for each in step.selectors)


def _parted(steps: tuple[tree.Step, ...]) -> tuple[tuple[tree.Step, ...], tuple[tree.Step, ...]]:
    """The first steps, which can be done to each die apart, and the rest, which need them all together."""
    apart = tuple(takewhile(lambda step: not _couples(step), steps))
    return apart, steps[len(apart) :]


def _keeps_by_rank(step: tree.Step) -> bool:
    return step.name in ("k", "p") and all(each.by_rank for each in step.selectors)


def _hand(*values: tree.Value) -> Hand:
    return values


def _without(hand: Hand, places: Sequence[int]) -> Hand:
    gone = set(places)
    return tuple(value for place, value in enumerate(hand) if place not in gone)


def _adjust(hand: Hand, step: tree.Step) -> Hand:
    """After a step that draws no dice. `cs` leaves only the successes."""
    if step.name in ("mi", "ma"):
        return tuple(map(step.clamp, hand))
    if step.name == "p":
        return _without(hand, step.pick(hand))
    return tuple(hand[place] for place in sorted(step.pick(hand)))


def _score(hand: Hand, steps: tuple[tree.Step, ...]) -> tree.Value:
    return sum(map(steps[-1].matches, hand)) if steps and steps[-1].name == "cs" else sum(hand)


def _bulk(die: Die) -> int:
    """Roughly what one of its outcomes costs to handle, against a whole number."""
    return max(map(_size, die))


def _size(outcome: object) -> int:
    if isinstance(outcome, tuple):
        return 2 + sum(map(_size, outcome)) // 3
    return 1 if isinstance(outcome, int) else 30
