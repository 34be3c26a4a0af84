"""Block initiative: those who share a place in the order act at the same time, in whatever order they post."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from referee.kits.tabletop.arguments import Arguments
from referee.kits.tabletop.board import Board
from referee.kits.tabletop.play import WHOLE_PARTY, Play
from referee.kits.tabletop.refusal import Refusal
from referee.kits.tabletop.sheet import Character

Block = list[Character]

_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_BETWEEN = (",", ";", "and", "&", "then", ".", "!")


def read(play: Play, words: Arguments) -> list[Block]:
    """Names in brackets are one block, and any other is a block by itself."""
    blocks: list[Block] = []
    for text, in_brackets in _pieces(play, words.raw()):
        found = list(_characters(play, Arguments.of(text)))
        blocks += [found] if in_brackets and found else [[each] for each in found]
    if not blocks:
        raise Refusal("missing", what="character")
    name, times = Counter(each.name for block in blocks for each in block).most_common(1)[0]
    if times > 1:
        raise Refusal("given-twice", entry=name)
    return blocks


def with_neighbours(blocks: Sequence[Block]) -> list[Block]:
    """Neighbours are joined if they are all players' characters, or all NPCs."""
    sides = groupby(blocks, key=lambda block: {each.is_npc for each in block})
    return [[each for block in run for each in block] for _, run in sides]


def by_side(characters: Sequence[Character]) -> list[Block]:
    """The players' characters, and then the GM's."""
    return with_neighbours([[each] for each in sorted(characters, key=lambda each: each.is_npc)])


def others(board: Board, listed: Sequence[Block]) -> list[Block]:
    """The order as it stands, without these."""
    names = {each.name for block in listed for each in block}
    turns = board.round.turns if board.round else []
    return [left for turn in turns if (left := [board.characters[name] for name in turn if name not in names])]


def by_initiative(board: Board, order: Sequence[Block], arrivals: Sequence[Block]) -> list[Block]:
    """Each arrival goes ahead of the first block that rolled less. It passes none that never rolled."""

    def best(block: Block) -> float:
        return max((board.initiative[each.name] for each in block if each.name in board.initiative), default=inf)

    placed = list(order)
    for arrival in arrivals:
        placed.insert(
            next((at for at, block in enumerate(placed) if best(block) < best(arrival)), len(placed)), arrival
        )
    return placed


def _pieces(play: Play, text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is in brackets. Those of a name, such as "Rat (big)", group nothing."""
    names = sorted((name for name in play.known() if set(name) & {*_OPENERS, *_CLOSERS}), key=len, reverse=True)
    pattern = "|".join((*map(re.escape, names), r'"[^"]*"', r"(?P<bracket>[()\[\]{}])"))
    start, inside = 0, False
    for hit in re.finditer(pattern, text, re.IGNORECASE):
        if hit["bracket"]:
            if (hit["bracket"] in _OPENERS) == inside:
                raise Refusal("bad-brackets")
            yield text[start : hit.start()], inside
            start, inside = hit.end(), not inside
    if inside:
        raise Refusal("bad-brackets")
    yield text[start:], False


def _characters(play: Play, words: Arguments) -> Iterator[Character]:
    """Unlike in other lists of names, one that is repeated is kept, since it may have been meant for another."""
    while words:
        if words.skip(*_BETWEEN):
            continue
        if words.skip(*WHOLE_PARTY):
            yield from play.several(Arguments.of("everyone"))
        else:
            yield play.named(words)
        if not words.copy().skip(*_BETWEEN):
            words.end()
