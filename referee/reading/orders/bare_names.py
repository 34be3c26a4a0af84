"""An order that is given by its target alone, such as "Ann please" or "let's go with Ann"."""

import re
from collections.abc import Sequence

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.forms import SLOTS
from referee.reading.orders.lexicon import HARMLESS, OPENING, POINTING, Kind
from referee.reading.orders.model import Spoken, Wording

_SUBJECTS = grammar.FIRST_PERSON | grammar.ARTICLES | {"it", "you"}
_CHOSEN = re.compile(r"(?:is|'s|will be|gets) (?:my|our|(?:who|the one) (?:i|we))\b")


def bare_order(clause: Clause, wording: Wording) -> Spoken | None:
    names = {} if clause.is_reason else _names(clause)
    slots = sum(part in SLOTS for part in wording.forms[0].split())
    if slots > 1 and " and" not in wording.forms[0]:
        return None  # two names say enough only where they may be given in either order
    if slots == 1 and len(names) == 2 and _is_from_to(clause, names):
        return Spoken(wording.name, (*names.values(),)[1:]) if clause.kinds in HARMLESS else None
    if len(names) != slots or not names or (clause.is_label and ":" in clause.marks):
        return None
    seats, spans = tuple(names.values()), list(names)
    speaker = clause.words.speaker
    if seats == (speaker.seat,) or (wording.deadly and seats[0] in speaker.allies):
        return None  # a signature, or a word about a teammate
    rest = [index for index in (*clause.lead, *clause.tail) if not any(index in span for span in spans)]
    before = [index for index in rest if index < spans[0].start]
    after = [index for index in rest if index >= spans[-1].stop]
    if any(clause.words.all[index] in grammar.THIRD_PERSON for index in before):
        return None  # "I reckon they go for Ann"
    if Kind.RETRACTION in clause.kinds_in(before) and any(order.targets == seats for order in speaker.standing):
        return None  # "never mind Ann"
    if not before and _is_called_the_target(clause, after):
        return Spoken(wording.name, seats)
    is_plain = clause.kinds_in(rest) in HARMLESS | OPENING | Kind.RETRACTION and not _is_subject(clause, after)
    if wording.deadly and after and not before and not clause.kinds & POINTING:
        return None  # "Ann lol"
    return Spoken(wording.name, seats) if is_plain and _is_pointed_at(clause, before, after) else None


def _names(clause: Clause) -> dict[range, int]:
    words, names, reached = clause.words, {}, 0
    for index in (*clause.lead, *clause.tail):
        if index < reached:
            continue
        # Will is a player in "Will please", and not in "will do".
        is_name = words.kinds[index] is Kind.UNKNOWN or _stands_alone(clause, index)
        if Kind.SELF in words.kinds[index] and "and" in (words.at(index - 1), words.at(index + 1)):
            names[range(index, index + 1)] = words.speaker.seat
        elif is_name and (found := words.plain_name_at(index)):
            seat, reached = found
            names[range(index, reached)] = seat
    return names


def _stands_alone(clause: Clause, index: int) -> bool:
    words, found = clause.words, clause.words.name_at(index)
    after = [each for each in clause.span if found and each >= found[1]]
    is_last = all(words.kinds[each] & (POINTING | Kind.MARK) for each in after)
    return found is not None and is_last and words.at(index - 1) not in _SUBJECTS


def _is_from_to(clause: Clause, names: dict[range, int]) -> bool:
    """As in "change Ann to Ben", where Ann is the target that stands."""
    (first, old), (second, _) = names.items()
    stands = any(order.targets == (old,) for order in clause.words.speaker.standing)
    is_led_to = clause.words.all[first.stop : second.start] in (["to"], ["for"], ["with"])
    return stands and is_led_to and Kind.CHANGE in clause.kinds


def _is_called_the_target(clause: Clause, after: Sequence[int]) -> bool:
    """As in "Ann will be my check", and "Ann is who I want to protect"."""
    words = clause.words
    is_plain = clause.kinds_in([index for index in after if words.all[index] not in ("who", "gets")]) in HARMLESS
    is_of_an_order = clause.mention is not None or Kind.NOUN in clause.kinds
    return is_plain and is_of_an_order and bool(_CHOSEN.match(" ".join(words.all[index] for index in after)))


def _is_subject(clause: Clause, after: Sequence[int]) -> bool:
    """As in "Ann is the cop". But "Ann is my target" is a listed phrase."""
    words = clause.words
    loose = [words.all[index] for index in after if len(words.phrases[index]) == 1]
    return not (grammar.COPULAS | grammar.ARTICLES - {"for", "this"} | {"me", "you", "targets"}).isdisjoint(loose)


def _is_pointed_at(clause: Clause, before: Sequence[int], after: Sequence[int]) -> bool:
    """Nothing leads to the name, or else a word of choosing does. "Thanks Ann" and "I think it's Ann" are talk."""
    words = clause.words
    leading = [
        index
        for index in before
        if index not in clause.named and words.all[index] not in grammar.HESITATIONS | words.speaker.filler
        if not words.kinds[index] & (OPENING | Kind.RETRACTION) and words.all[index] not in ("night", "n")
    ]
    if not leading:
        return not clause.opener & (Kind.CONTRAST | Kind.JOINER)  # "anyone but Ann", "and Ann"
    if clause.mention and words.all[leading[-1]] in grammar.USING:
        return True  # "put Ann in jail"
    if words.all[leading[-1]] in grammar.LINKS | {"with"} and not words.kinds[leading[-1]] & POINTING:
        return bool(words.kinds_in(leading) & (POINTING & ~Kind.REQUEST)) and not _is_about_more(clause)
    return bool(words.kinds[leading[-1]] & POINTING or words.kinds_in(after) & (Kind.CHANGE | Kind.REQUEST))


def _is_about_more(clause: Clause) -> bool:
    """As in "your pick is Ann", or "I'll take that as a yes on Ann"."""
    return Kind.REQUEST not in clause.kinds and not {"you", "your", "a", "an"}.isdisjoint(clause.said)
