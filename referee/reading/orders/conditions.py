"""The one kind of condition that an order can have: who the night's victim is."""

from referee.reading.orders import grammar
from referee.reading.orders.lexicon import Kind
from referee.reading.orders.model import Spoken
from referee.reading.orders.words import Words


def with_condition(words: Words, start: int, order: Spoken) -> tuple[Spoken, int]:
    """The order with any condition that starts here, and where the two end."""
    if not order.targets and start < len(words.all) and (named := _names(words, start)):
        order, start = order._replace(when=named[0]), named[1]  # "save Ann" is "save if it is Ann"
    index = _past(words, start, frozenset((",", "but", "only")))
    if found := condition_at(words, index):
        when, unless, end = found
        if not order.when or (when, unless) == (order.when, False):
            return order._replace(when=when, unless=unless), end
    return order, start


def condition_at(words: Words, start: int) -> tuple[tuple[int, ...], bool, int] | None:
    """The seats named, whether it is an "unless", and where it ends."""
    if words.all[start : start + 1] not in (["if"], ["unless"]):
        return None
    index = start + 1
    while index < len(words.all) and words.all[index] in grammar.VICTIM_LEADS and not words.name_at(index):
        index += 1
    if not (named := _names(words, index)):
        return None
    seats, end = named
    mark = _past(words, end, grammar.VICTIM_LINKS)
    if grammar.VICTIM_MARKS.intersection(words.all[mark : mark + 1]):
        return seats, words.all[start] == "unless", mark + 1
    # "If Ann is a pony" asks something else, and so does "if it is Ann's house".
    is_plain = index > start + 1 and mark == end
    return (seats, words.all[start] == "unless", end) if is_plain else None


def _names(words: Words, start: int) -> tuple[tuple[int, ...], int] | None:
    """As in "Ann, Ben or me"."""
    seats, index, end = [], start, start
    while index < len(words.all):
        oneself = Kind.SELF in words.kinds[index] or (
            words.all[index] == "i" and words.all[index - 1] in ("if", "unless")
        )
        if not (found := words.name_at(index) or (oneself and (words.speaker.seat, index + 1))):
            break
        seats.append(found[0])
        end = found[1]
        if (index := _past(words, end, frozenset((",", "or")))) == end:
            break
    return (tuple(dict.fromkeys(seats)), end) if seats else None


def _past(words: Words, index: int, skipped: frozenset[str]) -> int:
    while index < len(words.all) and words.all[index] in skipped:
        index += 1
    return index
