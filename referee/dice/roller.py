"""Rolls an expression with whatever source of chance it is given, and shows its working."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import msgspec

from referee.dice import tree
from referee.dice.notation import parse

Die = Callable[[int], int]
"""Given the sides, gives a face from 1 to that number."""


class RolledDie(msgspec.Struct, frozen=True):
    sides: int
    face: int  # as it fell, before any clamp
    kept: bool  # false if it was dropped or rerolled


class Roll(msgspec.Struct, frozen=True):
    expression: str
    working: str  # every die and what became of it, without the total
    total: int
    dice: tuple[RolledDie, ...]  # in the order drawn


def roll(expression: tree.Expression | str, die: Die) -> Roll:
    """`die` is asked once for each die, from left to right: a group's own dice, then those that its steps add."""
    if isinstance(expression, str):
        expression = parse(expression)
    table = _Table(die)
    result = table.roll(expression.root).as_one()
    kept = set(result.kept_draws())
    dice = tuple(RolledDie(sides, face, draw in kept) for draw, (sides, face) in enumerate(table.drawn))
    return Roll(str(expression), str(result), tree.whole(result.value), dice)


@dataclass(eq=False)
class _Item:
    """One thing that a step can select: a die, a member of a set, or a sum.

    Its marks are part of the stored record, which an audit makes again and compares, so no template can change them.
    """

    value: tree.Value
    shown: list["_Item | str"]
    draw: int | None = None
    kept: bool = True
    marks: list[str] = field(default_factory=list)

    def discard(self, mark: str) -> None:
        self.kept = False
        self.marks.append(mark)

    def kept_draws(self) -> Iterator[int]:
        if not self.kept:
            return
        if self.draw is not None:
            yield self.draw
        for part in self.shown:
            if isinstance(part, _Item):
                yield from part.kept_draws()

    def __str__(self) -> str:
        text = "".join(map(str, self.shown))
        if self.marks and self.draw is None and text != str(self.value):
            text += f" = {self.value}"  # so that the mark is seen to be on the whole, not on its last part
        return " ".join((text, *self.marks))


@dataclass
class _Pool:
    """What a part of an expression came to. It stays open, because `(4d6)kh3` drops a die from outside."""

    items: list[_Item]
    shown: list[_Item | str]

    @classmethod
    def of(cls, value: tree.Value, *shown: _Item | str) -> "_Pool":
        item = _Item(value, list(shown))
        return cls([item], [item])

    def as_one(self) -> _Item:
        return _Item(sum(item.value for item in self.items if item.kept), self.shown)


class _Table:
    def __init__(self, die: Die) -> None:
        self._die = die
        self.drawn: list[tuple[int, int]] = []

    def roll(self, node: tree.Node) -> _Pool:
        match node:
            case tree.Number():
                return _Pool.of(node.value, str(node))
            case tree.Dice(is_fate=True):
                dice = [_as_fate(node, self._draw(node.sides)) for _ in range(node.count)]
                return _Pool(dice, [f"{node} (", *_listed(dice), ")"])
            case tree.Dice(count, sides, steps):
                dice = [self._draw(sides) for _ in range(count)]
                for step in steps:
                    self._apply(step, dice, sides)
                return _counted(_Pool(dice, [f"{node} (", *_listed(dice), ")"]), steps)
            case tree.Brackets(inner, steps):
                return _bracketed(self.roll(inner), steps)
            case tree.Set(members, steps):
                items = [self.roll(member).as_one() for member in members]
                return _bracketed(_Pool(items, _listed(items)), steps)
            case tree.Labelled(inner, labels):
                pool = self.roll(inner)
                return _Pool(pool.items, [*pool.shown, *(f' "{label}"' for label in labels)])
            case tree.Signed(sign, inner):
                item = self.roll(inner).as_one()
                return _Pool.of(tree.calculate(0, sign, item.value), sign, item)
            case tree.Chain():
                return self._chain(node)

    def _chain(self, chain: tree.Chain) -> _Pool:
        first = self.roll(chain.first).as_one()
        value = first.value
        shown: list[_Item | str] = [first]
        for sign, node in chain.rest:
            item = self.roll(node).as_one()
            value = tree.calculate(value, sign, item.value)
            shown += [f" {sign.replace('*', '×')} ", item]
        return _Pool.of(value, *shown)

    def _draw(self, sides: int) -> _Item:
        if len(self.drawn) == tree.MAX_DICE:
            raise tree.BadDice(
                f"That is too many dice: a roll may have at most {tree.MAX_DICE:,}, with rerolls and explosions."
            )
        face = self._die(sides)
        if not 1 <= face <= sides:
            raise tree.BadDice(f"A d{sides} cannot show {face}.")
        self.drawn.append((sides, face))
        return _Item(face, [str(face)], draw=len(self.drawn) - 1)

    def _apply(self, step: tree.Step, dice: list[_Item], sides: int) -> None:
        match step.name:
            case "ro":
                self._reroll(_selected(step, dice), dice, sides)
            case "rr":
                fresh = dice
                while selected := _selected(step, fresh):
                    fresh = self._reroll(selected, dice, sides)
            case "ra":
                self._explode(_selected(step, dice)[:1], dice, sides)
            case "e":
                self._explode_all(step, dice, sides)
            case "mi" | "ma":
                _clamp(step, dice)
            case _:
                _sift(step, dice)

    def _reroll(self, selected: list[_Item], dice: list[_Item], sides: int) -> list[_Item]:
        """Each new die is put just after the one that it replaces."""
        fresh = []
        for die in sorted(selected, key=dice.index):
            die.discard("rerolled")
            fresh.append(self._draw(sides))
            dice.insert(dice.index(die) + 1, fresh[-1])
        return fresh

    def _explode(self, selected: list[_Item], dice: list[_Item], sides: int) -> list[_Item]:
        for die in selected:
            die.marks.append("exploded")
        fresh = [self._draw(sides) for _ in selected]
        dice += fresh
        return fresh

    def _explode_all(self, step: tree.Step, dice: list[_Item], sides: int) -> None:
        """Until no new die is selected. Only a rank needs the old dice to be looked at again."""
        ranks = tree.Step(step.name, tuple(each for each in step.selectors if each.by_rank))
        faces = tree.Step(step.name, tuple(each for each in step.selectors if not each.by_rank))
        spent: set[_Item] = set()
        selected = _selected(step, dice)
        while selected:
            spent.update(selected)
            fresh = self._explode(selected, dice, sides)
            found = _selected(faces, fresh) + (_selected(ranks, dice) if ranks.selectors else [])
            selected = [die for die in dict.fromkeys(found) if die not in spent]


def _as_fate(dice: tree.Dice, die: _Item) -> _Item:
    worth = dice.worth(int(die.value))
    return _Item(worth, [f"{worth:+}" if worth else "0"], die.draw)


def _selected(step: tree.Step, items: list[_Item]) -> list[_Item]:
    kept = [item for item in items if item.kept]
    return [kept[place] for place in step.pick([item.value for item in kept])]


def _clamp(step: tree.Step, dice: list[_Item]) -> None:
    for die in dice:
        if die.kept and (value := step.clamp(die.value)) != die.value:
            die.marks.append(f"{'raised' if value > die.value else 'lowered'} to {value}")
            die.value = value


def _sift(step: tree.Step, items: list[_Item]) -> None:
    """Keep, drop, or mark the successes."""
    selected = set(_selected(step, items))
    for item in items:
        if step.name == "cs":
            if item in selected:
                item.marks.append("success")
        elif item.kept and (item in selected) == (step.name == "p"):
            item.discard("dropped")


def _counted(pool: _Pool, steps: tuple[tree.Step, ...]) -> _Pool:
    """After `cs`, a pool is one number: its successes."""
    if steps and steps[-1].name == "cs":
        return _Pool.of(len(_selected(steps[-1], pool.items)), *pool.shown)
    return pool


def _bracketed(pool: _Pool, steps: tuple[tree.Step, ...]) -> _Pool:
    for step in steps:
        _sift(step, pool.items)
    return _counted(_Pool(pool.items, ["(", *pool.shown, ")", *map(str, steps)]), steps)


def _listed(items: list[_Item]) -> list[_Item | str]:
    return [part for item in items for part in (", ", item)][1:]
