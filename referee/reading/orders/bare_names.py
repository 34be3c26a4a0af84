"""An order that is given by its target alone, such as "Ann please" or "let's go with Ann"."""

from collections.abc import Sequence

from referee.reading.orders import grammar
from referee.reading.orders.clauses import Clause
from referee.reading.orders.forms import SLOTS
from referee.reading.orders.lexicon import HARMLESS, OPENING, Kind
from referee.reading.orders.model import Misread, Spoken, Wording
from referee.reading.orders.targets import is_plain_short_name, short_name_at

POINTING = Kind.CHOICE | Kind.CHANGE | Kind.REQUEST | Kind.NOUN  # words that show a name to be a target


def bare_order(clause: Clause, wording: Wording) -> Spoken | None:
    names = {} if clause.is_reason else _names(clause, wording)
    slots = sum(part in SLOTS for part in wording.forms[0].split())
    if slots == 1 and len(names) == 2 and _is_from_to(clause, names):
        names = dict(list(names.items())[1:])
    elif len(names) != slots or not names or (clause.is_label and ":" in clause.marks):
        return None
    seats, spans = tuple(names.values()), list(names)
    speaker = clause.words.speaker
    if seats == (speaker.seat,) or (wording.deadly and seats[0] in speaker.allies):
        return None  # a signature, or a word about a teammate
    rest = [index for index in (*clause.lead, *clause.tail) if not any(index in span for span in spans)]
    before = [index for index in rest if index < spans[0].start]
    after = [index for index in rest if index >= spans[-1].stop]
    is_plain = clause.kinds_in(rest) in HARMLESS | OPENING | Kind.RETRACTION and not _is_subject(clause, after)
    return Spoken(wording.name, seats) if is_plain and _is_pointed_at(clause, before, after) else None


def _names(clause: Clause, wording: Wording) -> dict[range, int]:
    words, names, reached = clause.words, {}, 0
    for index in (*clause.lead, *clause.tail):
        if index < reached:
            continue
        # Will is a player in "Will please", and not in "will do".
        is_everyday = words.kinds[index] is not Kind.UNKNOWN
        full = words.name_at(index) if not is_everyday or _stands_alone(clause, index) else None
        if found := full or _short_name(clause, index, wording):
            seat, reached = found
            names[range(index, reached)] = seat
    return names


def _stands_alone(clause: Clause, index: int) -> bool:
    words, found = clause.words, clause.words.name_at(index)
    after = [each for each in clause.span if found and each >= found[1]]
    return all(words.kinds[each] & (POINTING | Kind.MARK) for each in after) and words.at(index - 1) not in _SUBJECTS


_SUBJECTS = grammar.FIRST_PERSON | grammar.ARTICLES | {"it", "you", "last"}


def _short_name(clause: Clause, index: int, wording: Wording) -> tuple[int, int] | None:
    words = clause.words
    try:
        found = short_name_at(words, index, wording) if words.all[index] not in grammar.PRONOUNS else None
    except Misread:
        return None
    if found and is_plain_short_name(words.typed(index, found.end), words.speaker, found.seat):
        return found.seat, found.end
    return None


def _is_from_to(clause: Clause, names: dict[range, int]) -> bool:
    """As in "change Ann to Ben", where Ann is the target that stands."""
    (first, old), (second, _) = names.items()
    stands = any(order.targets == (old,) for order in clause.words.speaker.standing)
    is_led_to = clause.words.all[first.stop : second.start] in (["to"], ["for"])
    return stands and is_led_to and Kind.CHANGE in clause.kinds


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
        return Kind.CONTRAST not in clause.opener  # "anyone but Ann"
    if clause.mention and words.all[leading[-1]] in grammar.USING:
        return True  # "put Ann in jail"
    if words.all[leading[-1]] in grammar.LINKS | {"with"} and len(words.phrases[leading[-1]]) == 1:
        return bool(words.kinds_in(leading) & (POINTING & ~Kind.REQUEST)) and not {"your", "you"} & _subject(clause)
    return bool(words.kinds[leading[-1]] & POINTING or words.kinds_in(after) & (Kind.CHANGE | Kind.REQUEST))


def _subject(clause: Clause) -> set[str]:
    return set() if Kind.REQUEST in clause.kinds else set(clause.said)
