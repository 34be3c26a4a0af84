"""What a dice expression is made of, once it has been read. `str` of any part gives its tidied text."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from referee.errors import RefereeError

Value = int | Fraction

MAX_DICE = 1_000
MAX_TOTAL = 10**15  # any reader of JSON holds this exactly

TESTS: dict[str, Callable[[Value, Value], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}


class BadDice(RefereeError):
    """Dice that cannot be read or rolled."""


def calculate(left: Value, sign: str, right: Value) -> Value:
    if sign in TESTS:
        return int(TESTS[sign](left, right))
    try:
        return _ARITHMETIC[sign](left, right)
    except ZeroDivisionError:
        raise BadDice("The roll divides by zero.") from None


def whole(value: Value) -> int:
    """The total of a roll: its exact value, cut toward zero."""
    if not -MAX_TOTAL <= value <= MAX_TOTAL:
        raise BadDice(f"The total is past the limit of {MAX_TOTAL:,}.")
    return int(value)


@dataclass(frozen=True)
class Selector:
    kind: str  # "h" or "l" for the highest or lowest few, a key of TESTS, or "" for one value
    number: int

    @property
    def by_rank(self) -> bool:
        return self.kind in ("h", "l")

    def matches(self, value: Value) -> bool:
        """For a selector that is not by rank."""
        return TESTS[self.kind or "=="](value, self.number)


@dataclass(frozen=True)
class Step:
    """Something done to dice or to a set. Repeats are one step: `k1k2` keeps both the 1s and the 2s."""

    name: str  # k, p, rr, ro, ra, e, mi, ma or cs
    selectors: tuple[Selector, ...]

    def matches(self, value: Value) -> bool:
        """Whether the value is selected, whatever its rank."""
        return any(each.matches(value) for each in self.selectors if not each.by_rank)

    def clamp(self, value: Value) -> Value:
        """For `mi` and `ma`."""
        limits = (each.number for each in self.selectors)
        return max(value, *limits) if self.name == "mi" else min(value, *limits)

    def pick(self, values: Sequence[Value]) -> list[int]:
        """The places of the values selected, each once, in the order of the selectors."""
        places = range(len(values))
        highest = sorted(places, key=values.__getitem__, reverse=True)  # among equals, the earlier comes first
        # With both h and l, start from opposite ends, so that `ph1pl1` drops two dice even if all are equal.
        has_highest = any(each.kind == "h" for each in self.selectors)
        lowest = highest[::-1] if has_highest else sorted(places, key=values.__getitem__)
        picked: list[int] = []
        for each in self.selectors:
            if each.by_rank:
                picked += (highest if each.kind == "h" else lowest)[: each.number]
            else:
                picked += (place for place in places if each.matches(values[place]))
        return list(dict.fromkeys(picked))

    def __str__(self) -> str:
        return "".join(f"{self.name}{each.kind}{each.number}" for each in self.selectors)


@dataclass(frozen=True)
class Number:
    digits: str

    @property
    def value(self) -> Value:
        return Fraction(self.digits) if "." in self.digits else int(self.digits)

    def __str__(self) -> str:
        return self.digits


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    steps: tuple[Step, ...] = ()
    is_fate: bool = False  # a Fate die is drawn as a d3, and is worth -1, 0 or +1

    def worth(self, face: int) -> int:
        return face - 2 if self.is_fate else face

    def __str__(self) -> str:
        return f"{self.count}d{'F' if self.is_fate else self.sides}{''.join(map(str, self.steps))}"


@dataclass(frozen=True)
class Brackets:
    """`(4d6)kh3`: the steps reach the dice, or the members of a set, inside."""

    inner: "Node"
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        return f"({self.inner}){''.join(map(str, self.steps))}"


@dataclass(frozen=True)
class Set:
    """`(1d8, 2d6)kh1`: the steps see the total of each member."""

    members: tuple["Node", ...]
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        inside = ", ".join(map(str, self.members)) + ("," if len(self.members) == 1 else "")
        return f"({inside}){''.join(map(str, self.steps))}"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    labels: tuple[str, ...]

    def __str__(self) -> str:
        return str(self.inner) + "".join(f"[{label}]" for label in self.labels)


@dataclass(frozen=True)
class Signed:
    sign: str
    inner: "Node"

    def __str__(self) -> str:
        return f"{self.sign}{self.inner}"


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, done from left to right. It is flat, so a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{node}" for sign, node in self.rest)


Node = Number | Dice | Brackets | Set | Labelled | Signed | Chain


def dice_in(node: Node) -> Iterator[Dice]:
    """Every group of dice, from left to right."""
    match node:
        case Dice():
            yield node
        case Brackets(inner=inner) | Labelled(inner=inner) | Signed(inner=inner):
            yield from dice_in(inner)
        case Set(members):
            for member in members:
                yield from dice_in(member)
        case Chain(first, rest):
            for part in (first, *(part for _, part in rest)):
                yield from dice_in(part)


@dataclass(frozen=True)
class Expression:
    root: Node

    def __str__(self) -> str:
        return str(self.root)
