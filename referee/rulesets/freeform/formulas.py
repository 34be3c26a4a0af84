"""The formulas of a system file: whole-number arithmetic on named numbers. They cannot loop, fail or run code."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from referee.dice.tree import TESTS
from referee.errors import RefereeError, nearest
from referee.kits.tabletop.api import MOST, spelling

MAX_LENGTH: Final = 300
MAX_DEPTH: Final = 10
ROLL: Final = "roll"  # the section of a roll's own numbers, such as its total
COUNT: Final = "count"  # how many dice show a face

_SIGNS_BY_PRECEDENCE = (("or",), ("and",), tuple(TESTS), ("+", "-"), ("*", "/"))
_WORD = r"(?!(?:and|or)\b)[^\W\d][\w'’]*"
_TOKEN = re.compile(rf"[0-9]+(?![\w.])|{_WORD}(?:[ .]{_WORD}| [0-9]+\b)*|and|or|[<>=!]=|[\w.]+|\S")
_LOOKALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="})
_OPERATIONS: dict[str, Callable[..., int]] = {
    **TESTS,
    "or": lambda left, right: bool(left or right),
    "and": lambda left, right: bool(left and right),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,  # a sheet must be shown whatever is on it
    "min": min,
    "max": max,
    "abs": abs,
    "if": lambda test, then, otherwise: then if test else otherwise,
}
# The fewest and the most numbers that each takes, with an example.
_FUNCTIONS = {
    "min": (2, 20, "min(level, 5)"),
    "max": (2, 20, "max(1, might)"),
    "abs": (1, 1, "abs(margin)"),
    "if": (3, 3, "if(level >= 5, 3, 2)"),
    COUNT: (1, 1, "count(6)"),
}


@dataclass(frozen=True)
class Operation:
    name: str
    operands: tuple["Formula", ...]


Formula = int | str | Operation
"""A number, the key of a named number, or something done to other formulas."""


def key_for(name: str, section: str = "") -> str:
    """Under which a formula finds a number, however its name is spelt."""
    return f"{spelling(section)}.{spelling(name)}" if section else spelling(name)


def worked_out(text: str, numbers: Mapping[str, int], faces: Sequence[int] = ()) -> int:
    """A name that is not among the numbers is 0. Each step stops at the limits of a sheet's numbers."""

    def value(formula: Formula) -> int:
        if isinstance(formula, Operation):
            operation = faces.count if formula.name == COUNT else _OPERATIONS[formula.name]
            return max(-MOST, min(int(operation(*map(value, formula.operands))), MOST))
        return formula if isinstance(formula, int) else numbers.get(formula, 0)

    return value(parse(text))


def names_in(text: str) -> list[str]:
    return [part for part in _parts(parse(text)) if isinstance(part, str)]


def uses(texts: Iterable[str], *names: str) -> bool:
    """Whether any of these formulas has one of these numbers of a roll."""
    keys = {key for name in names for key in (key_for(name), key_for(name, ROLL))}
    return any(used in keys for text in texts if text for used in names_in(text))


def counts_dice(text: str) -> bool:
    return any(isinstance(part, Operation) and part.name == COUNT for part in _parts(parse(text)))


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise RefereeError(f"a formula has at most {MAX_LENGTH} characters. Make part of it a derived number.")
    reader = _Reader(text)
    formula = reader.chain()
    if reader.tokens:
        raise reader.stuck("a sign such as + or *")
    return formula


def _parts(formula: Formula) -> Iterator[Formula]:
    yield formula
    for operand in formula.operands if isinstance(formula, Operation) else ():
        yield from _parts(operand)


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(" ".join(text.translate(_LOOKALIKES).lower().split()))
        self._depth = 0

    def chain(self, level: int = 0) -> Formula:
        if level == len(_SIGNS_BY_PRECEDENCE):
            return self._signed()
        formula = self.chain(level + 1)
        while sign := self._take(*_SIGNS_BY_PRECEDENCE[level]):
            right = self.chain(level + 1)
            if sign == "/" and right == 0:
                raise RefereeError("this divides by zero. Divide by another number.")
            if sign in TESTS and self.tokens and self.tokens[0] in TESTS:
                raise RefereeError('compare two numbers at a time, as in "total >= 7 and total <= 9".')
            formula = Operation(sign, (formula, right))
        return formula

    def stuck(self, expected: str) -> RefereeError:
        if not self.tokens:
            return RefereeError(f"the formula ends where it needs {expected}.")
        found = self.tokens[0]
        hints = {
            r"=": "To compare, write ==.",
            r"[0-9]*d(?:[0-9]+|f)\w*": "A formula rolls nothing: dice go in a roll's dice, outside any braces.",
            r"[0-9]*\.[0-9]+": "Numbers are whole: for one and a half times, write * 3 / 2.",
            r"[{}]": "Braces go only around a formula that stands among dice.",
        }
        hint = next((hint for pattern, hint in hints.items() if re.fullmatch(pattern, found)), "")
        return RefereeError(f'the formula has "{found}" where it needs {expected}. {hint}'.strip())

    def _take(self, *signs: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in signs else ""

    def _signed(self) -> Formula:
        sign = self._take("+", "-")
        return Operation("-", (0, self._term())) if sign == "-" else self._term()

    def _term(self) -> Formula:
        if self._take("("):
            return self._bracketed(most=1)[0]
        if self.tokens and re.fullmatch("[0-9]+", self.tokens[0]):
            if int(self.tokens[0]) > MOST:
                raise RefereeError(f"a number is at most {MOST:,}.")
            return int(self.tokens.pop(0))
        if not (self.tokens and re.match(_WORD, self.tokens[0])):
            raise self.stuck("a number or a name")
        name = self.tokens.pop(0)
        section, _, entry = name.rpartition(".")
        return self._call(name) if self._take("(") else key_for(entry, section)

    def _call(self, name: str) -> Formula:
        if name not in _FUNCTIONS:
            raise RefereeError(f'there is no function "{name}". {nearest(name, _FUNCTIONS)}')
        fewest, most, example = _FUNCTIONS[name]
        operands = self._bracketed(MAX_LENGTH)
        if not fewest <= len(operands) <= most:
            raise RefereeError(f'"{name}" is given {len(operands)} in its brackets. Write it as in "{example}".')
        return Operation(name, operands)

    def _bracketed(self, most: int) -> tuple[Formula, ...]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise RefereeError(f"brackets go at most {MAX_DEPTH} deep. Make part of it a derived number.")
        operands = [self.chain()]
        while len(operands) < most and self._take(","):
            operands.append(self.chain())
        if not self._take(")"):
            raise self.stuck('a sign or a ")"')
        self._depth -= 1
        return tuple(operands)
