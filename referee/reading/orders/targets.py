"""Which player an order names."""

from collections import Counter
from typing import NamedTuple

from referee.reading.names import letters, one_slip
from referee.reading.orders import grammar
from referee.reading.orders.lexicon import Kind
from referee.reading.orders.model import Misread, Speaker, Wording
from referee.reading.orders.words import Words

_MOST_WORDS = 3  # in a short name, and so in what a refusal quotes
_MOST_QUOTED = 30


class Target(NamedTuple):
    seat: int
    end: int
    loose: bool = False  # what was typed has letters that the name has not, so it may be some other word


def target_after(words: Words, start: int, wording: Wording, *, first: bool) -> Target:
    """The player whom a verb leads to. A comma may part two names, but "Shoot, Ann is town" is an exclamation."""
    for index in range(start, len(words)):
        if found := _target_at(words, index, wording):
            last = words.at(index - 1) if index > start else ""
            if last in grammar.ASIDES - grammar.LINKS and Kind.CHOICE not in words.kinds[index - 1] and first:
                break
            return found._replace(end=_past_possessive(words, found.end))
        is_aside = words.all[index] in grammar.NOT_LINKS and len(words.phrases[index]) == 1
        stops = words.all[index] in (".", "!", "?", ";") or (first and (is_aside or words.all[index] == ","))
        if stops or not (words.is_filler(index) or Kind.IDIOM in words.kinds[index]):
            break
    raise Misread("missing-name", reached=start)


def _short_name_at(words: Words, start: int, wording: Wording) -> Target | None:
    """A name in any form that a vote could use. Raises `Misread` for unknown words that fit no one player."""
    end = start
    while end < len(words) and words.kinds[end] is Kind.UNKNOWN and words.all[end] not in grammar.ASIDES:
        end += 1
    if end == start:
        return None
    typed = words.typed(start, min(end, start + _MOST_WORDS))
    # A full name among other words is not a short one: "kill whoever hammered Ann".
    is_short = end - start <= _MOST_WORDS and not any(words.name_at(index) for index in range(start, end))
    seat = _seat_for(typed, words.speaker, wording) if is_short else None
    if seat is None:
        raise Misread("unknown-name", typed[:_MOST_QUOTED], reached=end)
    loose = bool(Counter(letters(typed)) - Counter(words.speaker.letters_of(seat)))
    is_a_thing = words.at(start - 1) in grammar.ARTICLES - {"for"}  # "watch the game" has no Gale in it
    if loose and (is_a_thing or (end - start > 1 and words.speaker.roster.near(typed) is None)):
        raise Misread("unknown-name", typed[:_MOST_QUOTED], reached=end)
    return Target(seat, end, loose)


def _target_at(words: Words, index: int, wording: Wording) -> Target | None:
    if found := words.name_at(index):
        return Target(*found)
    if Kind.SELF in words.kinds[index]:
        return Target(words.speaker.seat, index + 1)
    if words.all[index] in grammar.ANYONE:
        raise Misread("unclear", reached=index + 1)
    if words.all[index] in grammar.PRONOUNS:
        return None if wording.deadly else _spoken_of(words, index)
    return _short_name_at(words, index, wording)


def _spoken_of(words: Words, pronoun: int) -> Target | None:
    """As in "Ann is quiet, so I'll check her": the one player who has been named."""
    named = (words.plain_name_at(index) for index in range(pronoun) if words.kinds[index] is Kind.UNKNOWN)
    seats = {found[0] for found in named if found} - {words.speaker.seat}
    return Target(seats.pop(), pronoun + 1) if len(seats) == 1 else None


def _seat_for(typed: str, speaker: Speaker, wording: Wording) -> int | None:
    near = speaker.roster.near(typed)
    found = speaker.roster.find(typed, None if wording.of_the_dead else speaker.living)
    # The start of one name may be a word of another, and then neither is meant for sure.
    if found is not None:
        rivals = {seat for seat in speaker.seats_with(letters(typed)) if seat in (speaker.living or (seat,))}
        return found if near in (found, None) and rivals <= {found} else None
    name = speaker.letters_of(near) if near is not None else ""
    return near if one_slip(letters(typed), name) and not name.startswith(letters(typed)) else None


def _past_possessive(words: Words, end: int) -> int:
    """Ben's house is Ben's, but Ben's target is someone else."""
    if words.at(end) != "'s":
        return end
    if words.ends_clause(end + 1):
        return end + 1
    if words.at(end + 1) not in grammar.HOMES:
        raise Misread("unclear", reached=end + 1)
    return end + 2
