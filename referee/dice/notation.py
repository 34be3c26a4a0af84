"""Reads dice in Avrae's notation, as people type them on phones and forums."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from referee.dice import tree
from referee.dice.tree import BadDice, Dice, Expression, Node, Number, Set, Step

__all__ = ["BadDice", "Expression", "length", "parse", "split"]

MAX_TEXT = 2_000  # an expression and its label
MAX_LENGTH = 500  # the expression, tidied
MAX_DEPTH = 20
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000

_SIGNS_BY_PRECEDENCE = (r"==|!=|<=|>=|<|>", r"[+-]", r"\*|//|/|%")
_STEP = r"(rr|ro|ra|mi|ma|cs|k|p|e)(h|l|<=|>=|<|>|==?|)([0-9]+)"
_LOOKALIKES = {
    **dict.fromkeys("\N{MINUS SIGN}\N{HEAVY MINUS SIGN}\N{MODIFIER LETTER MINUS SIGN}", "-"),
    **dict.fromkeys("×\N{MULTIPLICATION X}\N{HEAVY MULTIPLICATION X}\N{ASTERISK OPERATOR}\N{DOT OPERATOR}", "*"),
    **dict.fromkeys("÷\N{DIVISION SLASH}\N{HEAVY DIVISION SIGN}", "/"),
    "\N{HEAVY PLUS SIGN}": "+",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}

# What follows an expression is no label if it reads as more of the roll.
_MORE_OF_THE_ROLL = re.compile(
    rf"""
    [-+*/%<>=!^)\]]                                   # a sign
    | [(,;.&]? \s* (?:
        (?:[-+*/x]|plus|minus|times) \s* d?[0-9]      # (+2), x2, plus 2
        | [0-9][0-9.,]* (?:$|[-+*/)\s])               # a number that has lost its sign
        | [0-9]* d \s* [0-9%]                         # a second roll
    )
    | (?:{_STEP})+ (?![a-z])                          # a step that has come loose
    | (?:[kpd][hl]|cs) \s* (?:$|[-+<>=0-9])           # or part of one
    """,
    re.VERBOSE,
)
# A modifier or dice in a label, but not "a +1 sword".
_STRAY = re.compile(r"(?<!\ba )(?<!\bmy )\+ ?\d+|(?<!\w)-\d+|\b\d+d(?:\d+|%)")
# Avrae's bot acts on these words. Taken as a label, they would cost the player a die without a word.
_ADVANTAGE = re.compile(r"^(?:adv|dis)(?:\s|$)|\s(?:adv|dis)$")
_HINTS = {
    r"!(?!=)": "To explode dice, write e and the face, as in 3d6e6.",
    r"d[lh][0-9]": "To drop dice, write p, as in 4d6pl1.",
    r"r[0-9<>]": "To reroll, write ro (once) or rr (until clear), as in 2d6ro1.",
    r"x *[0-9]": "To multiply, write *, as in 2d6*10.",
    r"=": "To compare, write ==, >= or <=.",
    _STEP: "Keeping, rerolling and the like come straight after the dice, with no space, as in 4d6kh3+2.",
    r"(rr|ro|ra|mi|ma|cs|k|p|e)[hl<>=]*(?![a-z])": "A number must follow, as in 2d20kh1, 3d6e6 or 6d6cs>=4.",
}


def parse(text: str, *, fate: bool = True) -> Expression:
    """Read a text that is one expression and nothing more. Without `fate`, Fate dice are not known."""
    reader = _Reader(text, fate=fate)
    expression = reader.expression()
    if reader.rest.strip():
        raise reader.stuck()
    return expression


@lru_cache(maxsize=256)
def split(text: str, *, fate: bool = True) -> tuple[Expression, str]:
    """Read the expression at the start of a text, and give the rest as its label."""
    reader = _Reader(text, fate=fate)
    expression = reader.expression()
    if reader.take(r" *[:#]") or not reader.rest.strip():
        return expression, reader.label()
    if _MORE_OF_THE_ROLL.match(reader.rest.lstrip()) or not reader.take(r" |[,;.]+(?: |$)|(?=[(\"'“‘])"):
        raise reader.stuck("If it is a label, put a colon before it.")
    if _ADVANTAGE.search(reader.rest.strip()) and Dice(1, 20) in tree.dice_in(expression.root):
        raise BadDice('For "adv" write 2d20kh1, and for "dis" 2d20kl1. If it is a label, put a colon before it.')
    if stray := _STRAY.search(reader.rest):
        raise BadDice(
            f'"{stray[0]}" would not count. Put it with the dice, or if it is a label, put a colon before that.'
        )
    return expression, reader.label()


def length(text: str) -> int:
    """How much of a text is the expression at its start."""
    reader = _Reader(text)
    reader.expression()
    return reader.place


def _plain(character: str) -> str:
    """What a character means in an expression: nothing, if it cannot be seen."""
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Pd":
        return "-"
    if unicodedata.decomposition(character).startswith("<wide>"):
        character = unicodedata.normalize("NFKC", character)
    return character.lower() if character.isascii() else _LOOKALIKES.get(character, character)


def _tidy(words: str) -> str:
    """Someone's own words on one line. Joiners stay inside, since emoji and some scripts need them."""
    joiners = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
    seen = "".join(each for each in words if each in joiners or each.isspace() or not _is_hidden(each))
    return " ".join(seen.split()).strip(joiners + " ")


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")


def _quoted(words: str) -> str:
    words = _tidy(words)
    return f'"{words}"' if len(words) <= 40 else f'"{words[:37]}..."'


class _Reader:
    """A recursive descent over the plain form of a text. Labels and refusals quote the text as it was typed."""

    def __init__(self, typed: str, *, fate: bool = True) -> None:
        if len(typed) > MAX_TEXT:
            raise BadDice(f"A roll and its label may have at most {MAX_TEXT:,} characters.")
        characters = [(plain, place) for place, each in enumerate(typed) for plain in _plain(each)]
        self._typed = typed
        self._text = "".join(plain for plain, _ in characters)
        self._places = [place for _, place in characters] + [len(typed)]
        self._knows_fate = fate
        self._at = 0
        self._depth = 0

    @property
    def rest(self) -> str:
        return self._text[self._at :]

    @property
    def place(self) -> int:
        """In the text as it was typed."""
        return self._places[self._at]

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def label(self) -> str:
        return _tidy(self._typed[self.place :])

    def stuck(self, advice: str = "") -> BadDice:
        rest = self.rest.strip()
        hint = next((hint for pattern, hint in _HINTS.items() if re.match(pattern, rest)), "")
        return self._refusal(f"{_quoted(self.label())} is not part of a roll.", hint, advice)

    def _refusal(self, *sentences: str) -> BadDice:
        return BadDice(" ".join(filter(None, (f"Cannot read {_quoted(self._typed)}:", *sentences))))

    def expression(self) -> Expression:
        if not self.rest.strip():
            raise BadDice("There is nothing to roll. Write dice such as 1d20+3.")
        root = self._chain()
        if len(str(root)) > MAX_LENGTH:
            raise BadDice(f"A roll may have at most {MAX_LENGTH} characters.")
        _check_count(sum(dice.count for dice in tree.dice_in(root)))
        return Expression(root)

    def _chain(self, level: int = 0) -> Node:
        if level == len(_SIGNS_BY_PRECEDENCE):
            return self._signed()
        first = self._chain(level + 1)
        rest = []
        while sign := self.take(rf" *({_SIGNS_BY_PRECEDENCE[level]})"):
            rest.append((sign[1], self._chain(level + 1)))
        return tree.Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        signs = self.take(r" *[-+][-+ ]*")
        node = self._labelled()
        return tree.Signed("-" if signs[0].count("-") % 2 else "+", node) if signs else node

    def _labelled(self) -> Node:
        node = self._term()
        labels = []
        while self.take(r" *\["):
            start = self.place
            if not self.take(r"[^\]]*\]"):
                raise self._refusal('a "[" is never closed.')
            labels.append(_tidy(self._typed[start : self._places[self._at - 1]]))
        return tree.Labelled(node, tuple(filter(None, labels))) if any(labels) else node

    def _term(self) -> Node:
        self.take(" *")
        if dice := self.take(r"([0-9]*)d([0-9]+|%)"):
            return _dice(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]), self._steps())
        if self._knows_fate and (fate := self.take(rf"([0-9]*)df(?:(?![a-z])|(?={_STEP}))")):
            if steps := self._steps():
                raise self._refusal(f'"{steps[0]}" cannot follow Fate dice, which are only added up.')
            return Dice(int(fate[1] or 1), 3, is_fate=True)
        if self.take(r"[0-9]+d"):
            raise self._refusal('the number of sides must come straight after the "d", as in 2d6.')
        if number := self.take(r"[0-9]*\.[0-9]+|[0-9]+"):
            return _number(number[0])
        if self.take(r"\("):
            return self._brackets()
        if not self.rest:
            raise self._refusal("a number or dice must come at its end.")
        advice = "Put a colon before a label." if self._text[: self._at].strip() else "Write dice such as 1d20+3."
        raise self._refusal(f"{_quoted(self.label())} is not a number or dice.", advice)

    def _brackets(self) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadDice(f"Brackets may be nested at most {MAX_DEPTH} deep.")
        members: list[Node] = []
        commas = 0
        while not self.take(r" *\)"):
            if not self.rest.strip():
                raise self._refusal('a "(" is never closed.')
            if len(members) > commas:
                raise self.stuck()
            members.append(self._chain())
            commas += bool(self.take(" *,"))
        self._depth -= 1
        steps = self._steps()
        if wrong := next((step for step in steps if step.name not in ("k", "p", "cs")), None):
            raise self._refusal(f'"{wrong}" must come straight after dice. Only k, p and cs can follow a bracket.')
        return tree.Brackets(members[0], steps) if len(members) == 1 and not commas else Set(tuple(members), steps)

    def _steps(self) -> tuple[Step, ...]:
        found: list[tuple[str, tree.Selector]] = []
        while step := self.take(_STEP):
            name, selector = (
                step[1],
                tree.Selector("" if step[2] in ("=", "==") else step[2], int(_number(step[3]).digits)),
            )
            if name in ("mi", "ma") and selector.kind:
                raise self._refusal(f'"{name}" takes a plain number, as in 4d6{name}3.')
            if name == "cs" and selector.by_rank:
                raise self._refusal('"cs" takes a face or a range, as in 6d6cs>=4.')
            if found and found[-1][0] == "cs" != name:
                raise self._refusal('"cs" must come last, as in 6d6e6cs>=4.')
            found.append((name, selector))
        return tuple(Step(name, tuple(each for _, each in run)) for name, run in groupby(found, lambda pair: pair[0]))


def _number(digits: str) -> Number:
    before, point, after = digits.partition(".")
    number = Number(f"{int(before or 0)}{point}{after}")
    if number.value > MAX_NUMBER:
        raise BadDice(f"A number in a roll may be at most {MAX_NUMBER:,}.")
    return number


def _check_count(count: int) -> None:
    if count > tree.MAX_DICE:
        raise BadDice(f"That is too many dice: a roll may have at most {tree.MAX_DICE:,}.")


def _dice(count: int, sides: int, steps: tuple[Step, ...]) -> Dice:
    _check_count(count)
    if not 1 <= sides <= MAX_SIDES:
        raise BadDice(f"A die must have from 1 to {MAX_SIDES:,} sides.")
    for step in steps:
        if step.name in ("rr", "e") and _is_endless(step, sides):
            verb = "explode" if step.name == "e" else "be rerolled"
            raise BadDice(
                f"With {_quoted(str(step))}, a d{sides} would {verb} for ever. The limit is {tree.MAX_DICE:,} dice."
            )
    return Dice(count, sides, steps)


def _is_endless(step: Step, sides: int) -> bool:
    if step.name == "rr" and any(each.by_rank and each.number for each in step.selectors):
        return True  # there is always a highest and a lowest
    # If any face escapes the selectors, then so does the 1, or one at or just above a number that they name.
    edges = {1, *(each.number + above for each in step.selectors for above in (0, 1))}
    return all(step.matches(face) for face in edges if 1 <= face <= sides)
