"""The roller and `odds`, each against icepool. The icepool side is written here, and shares no code with either."""

from collections import Counter
from fractions import Fraction
from itertools import count

import icepool
import pytest
from icepool import d, d4, d6, d8, d10, d20

from referee.dice.draws import draw
from referee.dice.notation import BadDice, parse
from referee.dice.odds import odds
from referee.dice.roller import roll


def chances(die):
    return {total: Fraction(weight, die.denominator()) for total, weight in die.items() if weight}


def worked_out(expression, depth=10):
    found = odds(parse(expression), depth)
    return {total: found.chance(total, total) for total in found.weights}


class NeedsDie(Exception):
    pass


def every_roll(expression, most_dice=None):
    """The chance of each total over all sequences of faces. Sequences longer than `most_dice` are left out."""
    expression, found, to_try = parse(expression), Counter(), [((), Fraction(1))]
    while to_try:
        faces, chance = to_try.pop()
        left = list(faces)

        def die(sides, left=left):
            if not left:
                raise NeedsDie(sides)
            return left.pop(0)

        try:
            found[roll(expression, die).total] += chance
        except NeedsDie as need:
            [sides] = need.args
            if len(faces) != most_dice:
                to_try += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


def once_more(die, faces):
    return die.reroll(faces, depth=1)


FINITE = {
    "1d20+6": d20 + 6,
    "d%": d(100),
    "3d6": 3 @ d6,
    "1d8-1d4": d8 - d4,
    "-1d4*1d6": -d4 * d6,
    "4d6kh3": d6.highest(4, 3),
    "4d6pl1": d6.highest(4, 3),
    "2d20kl1": d20.lowest(2),
    "3d8ph1pl1": d8.middle(3),
    "3d6kh1kl1": icepool.map(lambda *dice: max(dice) + min(dice), d6, d6, d6),
    "((4d4kh3)kl2)kh1": d4.pool(4)[2],
    "3d6k>4k1": 3 @ d6.map({2: 0, 3: 0, 4: 0}),
    "3d4p1kl1": icepool.map(lambda *dice: min((die for die in dice if die != 1), default=0), d4, d4, d4),
    "3d4kh1k1": icepool.map(lambda *dice: dice.count(1) + (max(dice) if max(dice) > 1 else 0), d4, d4, d4),
    "2d6ro<3": 2 @ once_more(d6, [1, 2]),
    "3d4ro1kh2": once_more(d4, [1]).highest(3, 2),
    "3d4rol1": d4.highest(3, 2) + d4,
    "2d4kh1ro<3": d4.highest(2).map({1: d4, 2: d4}),
    "2d6ra6": icepool.map(lambda one, two: one + two + (d6 if 6 in (one, two) else 0), d6, d6),
    "3d6mi2ma5": 3 @ d6.clip(2, 5),
    "2d6mi3ro3": 2 @ d6.map({1: d6, 2: d6, 3: d6}),
    "4d6cs>=4": 4 @ d6.map(lambda face: int(face >= 4)),
    "3d10kh2cs>7cs1": d10.pool(3).highest(2).keep_outcomes([1, 8, 9, 10]).size(),
    "(1d8, 2d4, 3)kh2": icepool.highest(d8, 2 @ d4, 3, keep=2),
    "(1d8+2, 1d10)cs>=7": (d8 >= 5).if_else(1, 0) + (d10 >= 7).if_else(1, 0),
    "(2d6+1)k>8": (2 @ d6 + 1).map(lambda total: total if total > 8 else 0),
    "(2d6cs>3)k2": (2 @ (d6 > 3).if_else(1, 0)).map({1: 0}),
    "1d20+5>=15": (d20 >= 10).if_else(1, 0),
    "(1d8-5)/2": (d8 - 5).map(lambda total: int(total / 2)),
    "(1d8-5)//2": (d8 - 5) // 2,
    "1d6/2+1d6/2": (2 @ d6) // 2,
    "1d20%1d4": d20 % d4,
}


@pytest.mark.parametrize("expression", FINITE)
def test_over_every_sequence_of_faces_the_roller_has_exactly_the_odds(expression):
    assert every_roll(expression) == chances(FINITE[expression])


@pytest.mark.parametrize("expression", FINITE)
def test_the_odds_worked_out_are_exact(expression):
    assert worked_out(expression) == chances(FINITE[expression])


@pytest.mark.parametrize(
    ("expression", "die", "most_dice", "least_cut"),
    [
        ("1d6e6", d6.explode(depth=12), 8, 49),
        ("2d4e4", 2 @ d4.explode(depth=12), 7, 26),
        ("1d4e>2+1", d4.explode([3, 4], depth=12) + 1, 7, 23),
    ],
)
def test_explosions_have_exactly_the_odds_below_the_least_total_of_a_longer_run(expression, die, most_dice, least_cut):
    found, exact = every_roll(expression, most_dice), chances(die)
    assert {total: found[total] for total in found if total < least_cut} == {
        total: exact[total] for total in exact if total < least_cut
    }


def successes(depth):
    """One d6 that succeeds on 4 or more and explodes on 6."""
    return icepool.Die([0, 0, 0, 1, 1, 1 + icepool.Again], again_depth=depth, again_end=0)


@pytest.mark.parametrize(
    ("expression", "die"),
    [("2d6rr1", 2 @ d6.reroll([1], depth="inf")), ("2d6rr6kh1", d(5).highest(2)), ("2d6e6cs>=4", 2 @ successes(20))],
)
def test_an_endless_roll_falls_short_of_the_odds_only_by_the_runs_not_tried(expression, die):
    found, exact = every_roll(expression, most_dice=7), chances(die)
    assert all(chance <= exact[total] for total, chance in found.items())
    assert sum(found.values()) > Fraction(999, 1000)


def test_rolls_drawn_from_a_secret_fit_the_odds():
    places, rolls, expression = count(), 5_000, parse("4d6ro1kh3")
    seen = Counter(
        max(8, roll(expression, lambda sides: draw("seed", "", f"roll/{next(places)}", sides) + 1).total)
        for _ in range(rolls)
    )

    def chi_squared(die):
        return sum((seen[total] - rolls * each) ** 2 / (rolls * each) for total, each in chances(die.clip(8)).items())

    # 29.6 is the 99.9th percentile for 10 degrees of freedom. The same roll without its reroll must not fit.
    assert chi_squared(once_more(d6, [1]).highest(4, 3)) < 29.6 < chi_squared(d6.highest(4, 3))


@pytest.mark.parametrize(
    ("expression", "depth", "die"),
    [
        ("3d6e6", 1, 3 @ d6.explode(depth=1)),
        ("3d6e6", 10, 3 @ d6.explode(depth=10)),
        ("2d6e7", 10, 2 @ d6),
        ("2d6mi1e>4", 3, 2 @ d6.explode([5, 6], depth=3)),
        ("12d6e6cs>=4", 4, 12 @ successes(4)),
        ("3d6e6kl1", 1, icepool.lowest(*[d6.map({6: d6})] * 3)),
        ("4d6rr1kh3", 10, (d(5) + 1).highest(4, 3)),
        ("40d6", 10, 40 @ d6),
        ("20d20kh10", 10, d20.highest(20, 10)),
        ("2d300kh1", 10, d(300).highest(2)),
        (f"({'4d6kh3,' * 6})kh1", 10, d6.highest(4, 3).highest(6)),
        ("0d6kh1+2d6kh0", 10, icepool.Die([0])),
    ],
)
def test_the_odds_of_large_and_endless_rolls_are_exact_to_their_depth(expression, depth, die):
    assert worked_out(expression, depth) == chances(die)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1000d6", "too long"),
        ("1d1000000", "too long"),
        ("900d20ph1pl1", "too long"),
        ("1d2000*1d2000", "too long"),
        ("30d20rol1", "too long"),
        ("6/(1d4-1)", "can divide by zero"),
        ("2d6eh1", "highest or lowest"),
    ],
)
def test_odds_that_cannot_be_worked_out_are_refused(expression, cause):
    with pytest.raises(BadDice, match=cause):
        worked_out(expression)
