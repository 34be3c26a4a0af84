"""Finds the orders in a message, and makes sure that the words around them do not change their sense."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from referee.reading.orders import lexicon
from referee.reading.orders.conditions import condition_at, with_condition
from referee.reading.orders.forms import Misread, Speaker, Spoken, Wording, Words, match

MAX_ORDER = 2_000
_OF_A_WILL = {("my", "will"), ("last", "will"), ("my", "note")}


class _Found(NamedTuple):
    wording: Wording
    start: int
    end: int
    order: Spoken | Misread


def read_orders(text: str, wordings: Sequence[Wording], speaker: Speaker) -> list[Spoken]:
    """The orders given, perhaps none. Raises `Misread` rather than guess."""
    if len(text) > MAX_ORDER:
        raise Misread("too-long", str(MAX_ORDER))
    words = Words(text, speaker)
    found = list(_candidates(words, wordings))
    # "Protect Ben, I fear they will kill him" holds one order. The other verb is talk.
    meant = [each for each in found if _plainly_led(words, each, found)]
    own_as_talk = any(each.wording.own and isinstance(each.order, Spoken) for each in found if each not in meant)
    if not meant and not own_as_talk:
        return []
    _check_sense(words, meant or found)
    orders = []
    for each in meant:
        if isinstance(each.order, Misread):
            raise each.order
        _check_tail(words, each, meant)
        orders.append(each.order)
    if own_as_talk or _hints_at_another(words, meant, wordings):
        raise Misread("unclear")
    return list(dict.fromkeys(orders))


def _candidates(words: Words, wordings: Sequence[Wording]) -> Iterator[_Found]:
    index = 0
    while index < len(words.all):
        tries = [*_tries(words, index, wordings), *_led_by_condition(words, index, wordings)]
        tries = [each for each in tries if each.wording.own] or tries
        best = max(tries, key=lambda each: (each.end, isinstance(each.order, Spoken)), default=None)
        if best is None or (isinstance(best.order, Misread) and _is_talk(words, best, wordings)):
            index += 1
            continue
        end = best.end
        while end < len(words.all) and best.wording.extras and _is_extra(words, end, best.wording):
            named = words.all[end] == "on" and end + 1 < len(words.all) and words.name_at(end + 1)
            end = named[1] if named else end + 1
        yield best._replace(end=end)
        index = end


def _is_extra(words: Words, index: int, wording: Wording) -> bool:
    word = words.all[index]
    ends = word in lexicon.CLAUSE_ENDS or word in lexicon.JOINERS
    return not ends and (word in wording.extras or words.is_filler(index))


def _tries(words: Words, start: int, wordings: Sequence[Wording]) -> Iterator[_Found]:
    for wording in wordings:
        for form in wording.forms:
            try:
                if matched := match(words, start, wording, form):
                    order, end = with_condition(words, matched[1], matched[0]) if wording.conditional else matched
                    yield _Found(wording, start, end, order)
            except Misread as misread:
                yield _Found(wording, start, max(misread.reached, start + 1), misread)


def _led_by_condition(words: Words, start: int, wordings: Sequence[Wording]) -> Iterator[_Found]:
    """As in "if it is Ann, save". The order must end the sentence, or the condition might cover another too."""
    if not any(each.conditional for each in wordings) or not (condition := condition_at(words, start)):
        return
    when, unless, end = condition
    verbs = dropwhile(
        lambda i: words.is_filler(i) and words.all[i] not in lexicon.SENTENCE_ENDS, range(end, len(words.all))
    )
    for verb in list(verbs)[:1]:
        for found in _tries(words, verb, [each for each in wordings if each.conditional]):
            rest = takewhile(lambda i: words.all[i] not in lexicon.SENTENCE_ENDS, range(found.end, len(words.all)))
            if isinstance(found.order, Spoken) and found.order.when in ((), when) and all(map(words.is_filler, rest)):
                yield found._replace(start=start, order=found.order._replace(when=when, unless=unless))


def _is_talk(words: Words, failed: _Found, wordings: Sequence[Wording]) -> bool:
    """Whether a verb that leads to no order is only an everyday word, as in "have fun" or "my order: kill Ben"."""
    verb = failed.start
    if not failed.wording.own:
        return True
    if not words.is_filler(verb) and words.all[verb] not in lexicon.ASIDES:
        return False
    # "Order Zork to kill Ben" does try to be an order: something stands between its two verbs.
    clause = takewhile(lambda i: words.all[i] not in lexicon.CLAUSE_ENDS, range(verb + 1, len(words.all)))
    return not any(any(_tries(words, i, wordings)) for i in list(dropwhile(words.is_filler, clause))[1:])


def _plainly_led(words: Words, found: _Found, others: Sequence[_Found]) -> bool:
    """Whether the verb is the speaker's own act, as in "I'll kill" but not "they will kill"."""
    floor = max((other.end for other in others if other.end <= found.start), default=0)
    lead = takewhile(lambda i: words.all[i] not in lexicon.CLAUSE_ENDS, range(found.start - 1, floor - 1, -1))
    before = list(lead)
    said = [words.all[index] for index in before]
    if said[:2] == ["of", "instead"]:
        return False
    is_label = words.all[found.start + 1 : found.start + 2] in ([":"], ["is"])
    if lexicon.ARTICLES.intersection(said[:1]) and not is_label and lexicon.USING.isdisjoint(said):
        return False
    return all(words.is_filler(index) or _is_signal(words.all[index]) for index in before)


def _is_signal(word: str) -> bool:
    signals = (lexicon.CONDITIONS, lexicon.LATER, lexicon.HEDGES, lexicon.QUESTIONS)
    return _is_negation(word) or any(word in signal for signal in signals)


def _is_negation(word: str) -> bool:
    return word in lexicon.NEGATIONS or word.endswith("n't")


def _hints_at_another(words: Words, meant: Sequence[_Found], wordings: Sequence[Wording]) -> bool:
    """As in "kill Dan with my superkill", or "cancel my will": it is not the order that it first seems."""
    inside = {index for each in meant for index in range(each.start, each.end)}
    unused = [each for each in wordings if each.own and not each.extras and each not in (one.wording for one in meant)]
    verbs = {form.split()[0].split("/")[0] for each in unused for form in each.forms[:1]} - lexicon.FILLER
    rest = [word for index, word in enumerate(words.all) if index not in inside and len(word) > 4]
    other_ability = any(word in lexicon.OTHERS or verb.startswith(word) for word in rest for verb in verbs)
    return other_ability or any(pair in _OF_A_WILL for pair in pairwise(words.all))


def _check_tail(words: Words, found: _Found, orders: Sequence[_Found]) -> None:
    """A strange word straight after an order may be the rest of a name, or a second target."""
    stops = lexicon.SENTENCE_ENDS | lexicon.REASONS | lexicon.ASIDES
    ceiling = min((other.start for other in orders if other.start >= found.end), default=len(words.all))
    for index in range(found.end, ceiling):
        word = words.all[index]
        joined = index + 1 < ceiling and words.all[index + 1] in lexicon.JOINERS
        if word in stops or words.all[index : index + 2] == ["instead", "of"]:
            return
        if word in lexicon.CLAUSE_ENDS and not joined:
            return
        if not words.is_filler(index):
            raise Misread("unclear")


def _check_sense(words: Words, orders: Sequence[_Found]) -> None:
    # An order that was misread has no names to shield, so "kill nobody" is seen to be negated.
    inside = {i for each in orders if isinstance(each.order, Spoken) for i in range(each.start, each.end)}
    around = [index for index in range(len(words.all)) if index not in inside]
    if any(words.all[index] in lexicon.CONDITIONS for index in around):
        raise Misread("conditional")
    for sentence in _sentences(words, around):
        # A sentence is cut at its end mark, so the one that holds an order starts before the order ends.
        own = any(sentence.start <= each.start < sentence.stop for each in orders)
        said = _before_reason(words, [index for index in sentence if index not in inside])
        if own or all(_is_known(words, index) for index in said):
            _check_wording(words, said, names_matter=all(isinstance(each.order, Spoken) for each in orders))
    if any(words.all[index] in lexicon.RETRACTIONS for index in around if index >= orders[-1].end):
        raise Misread("unclear")


def _check_wording(words: Words, said: Sequence[int], *, names_matter: bool) -> None:
    found = {words.all[index] for index in said}
    if any(_is_negation(word) for word in found):
        raise Misread("negated")
    if found & lexicon.LATER:
        raise Misread("not-for-tonight")
    if found & lexicon.HEDGES or (found & lexicon.QUESTIONS and not _is_polite(found)):
        raise Misread("unclear")
    if names_matter and any(_names_another(words, index) for index in said):
        raise Misread("too-many-names")


def _is_polite(found: set[str]) -> bool:
    """ "Could you kill Ben, please?" is an order. "Should I kill Ben?" is not."""
    return found & lexicon.QUESTIONS <= {"can", "could", "may"} and bool(found & lexicon.POLITE)


def _names_another(words: Words, index: int) -> bool:
    found = None if words.all[index] in lexicon.FILLER else words.name_at(index)
    return found is not None and found[0] != words.speaker.seat


def _is_known(words: Words, index: int) -> bool:
    return words.is_filler(index) or _is_signal(words.all[index]) or words.name_at(index) is not None


def _sentences(words: Words, around: Sequence[int]) -> Iterator[range]:
    start = 0
    for index in around:
        if words.all[index] in lexicon.SENTENCE_ENDS:
            yield range(start, index)
            start = index + 1
    yield range(start, len(words.all))


def _before_reason(words: Words, said: Sequence[int]) -> list[int]:
    def gives_reason(index: int) -> bool:
        return words.all[index] in lexicon.REASONS or words.all[index : index + 2] == ["instead", "of"]

    return list(takewhile(lambda index: not gives_reason(index), said))
