"""Finds each place where a message speaks of an order, whether or not it gives one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from referee.reading.names import one_slip
from referee.reading.orders import grammar, lexicon
from referee.reading.orders.conditions import condition_at, with_condition
from referee.reading.orders.forms import SLOTS, first_words, inflected, match
from referee.reading.orders.lexicon import Kind
from referee.reading.orders.model import Misread, Spoken, Wording
from referee.reading.orders.words import Words
from referee.reading.vocabulary import Vocabulary


class Mention(NamedTuple):
    wording: Wording
    start: int
    end: int  # of the verb alone, if the rest was misread
    order: Spoken | Misread
    is_noun: bool = False  # "shot" gives an order only as in "use my shot on Ann"
    is_weak: bool = False  # it may be an idiom, or some other word than the one that it is nearest to
    is_undone: bool = False  # as in "unshoot"


class _Form(NamedTuple):
    wording: Wording
    form: str
    is_noun: bool = False


def mentions(words: Words, wordings: Sequence[Wording]) -> list[Mention]:
    forms = _by_first_word(wordings, words.speaker.vocabulary)
    found, index = [], 0
    while index < len(words):
        tries = [*_tries(words, index, forms), *_led_by_condition(words, index, forms)]
        best = max([each for each in tries if each.wording.own] or tries, key=_reach, default=None)
        if best and _is_meant(words, best, forms):
            found.append(best)
            index = best.end
        else:
            index += 1
    return found


def _reach(mention: Mention) -> tuple[int, bool]:
    return (mention.end, True) if isinstance(mention.order, Spoken) else (mention.order.reached, False)


def _by_first_word(wordings: Sequence[Wording], vocabulary: Vocabulary) -> dict[str, list[_Form]]:
    """A synonym is only for the speaker's own abilities, and only where it cannot be taken for another of them."""
    own = [each for each in wordings if each.own]
    declared = [_Form(each, form) for each in wordings for form in each.forms]
    added = [
        (other, _Form(each, form, name == "order_nouns"))
        for each in own
        for name in ("order_verbs", "order_nouns")
        for other in lexicon.synonyms(vocabulary, name, each.verb)
        if not any(other in first_words(rival.forms) for rival in own if rival is not each)
        for form in _reworded(each, other)
    ]
    abilities = Counter(other for other, _ in {(other, form.wording.name) for other, form in added})
    forms: dict[str, list[_Form]] = {}
    for each in (*declared, *(form for other, form in added if abilities[other] == 1)):
        for word in first_words([each.form]):
            forms.setdefault(word, []).append(each)
    return forms


def _reworded(wording: Wording, verb: str) -> list[str]:
    """Each form that starts with the card's verb, with this one in its place."""
    parts = (form.split() for form in wording.forms)
    return [" ".join([verb, *rest]) for first, *rest in parts if wording.verb in first.split("/")]


def _tries(words: Words, start: int, forms: dict[str, list[_Form]]) -> Iterator[Mention]:
    word, kind = words.all[start], words.kinds[start]
    phrase = words.phrases[start]
    if len(phrase) > 1 and phrase.start == start and not kind & (Kind.IDIOM | Kind.CHOICE | Kind.CHANGE):
        return  # "save my bullet", "take care"
    if word in forms:
        yield from _matches(words, start, forms[word])
    elif kind is Kind.UNKNOWN and not words.name_at(start):
        undone = [each for each in forms.get(word.removeprefix("un"), ()) if each.wording.own]
        yield from (each._replace(is_undone=True) for each in _matches(words, start, undone))
        for each in _matches(words, start, [] if undone else _slipped(word, forms)):
            if isinstance(each.order, Spoken) and each.order.targets:
                yield each._replace(is_weak=each.is_weak or each.wording.deadly)


def _matches(words: Words, start: int, forms: Sequence[_Form]) -> Iterator[Mention]:
    is_idiom = Kind.IDIOM in words.kinds[start] and words.at(start - 1) not in grammar.ARTICLES | words.speaker.filler
    for wording, form, is_noun in forms:
        try:
            if (found := match(words, start, wording, form)) and not _is_everyday_use(words, start, found.end):
                order, end = with_condition(words, found.end, found.order) if wording.conditional else found[:2]
                yield Mention(wording, start, end, order, is_noun, is_idiom or (found.loose and wording.deadly))
        except Misread as misread:
            verb = list(takewhile(lambda part: part not in SLOTS, form.split()))
            is_whole = all(words.at(start + at) in inflected(part) for at, part in enumerate(verb) if at)
            yield Mention(wording, start, start + (len(verb) if is_whole else 1), misread, is_noun, is_idiom)


def _is_everyday_use(words: Words, verb: int, end: int) -> bool:
    """Where "remove" is a verb for killing, "remove my order on Ann" still takes one back."""
    return bool(words.kinds[verb] & (Kind.STOP | Kind.CANCEL) and words.kinds_in(range(verb, end)) & Kind.NOUN)


def _slipped(word: str, forms: dict[str, list[_Form]]) -> list[_Form]:
    """The forms of the one ability whose verb this is a slip for. A slip for another role's verb is left alone."""
    near = [each for verb in forms if _is_slip(word, verb) for each in forms[verb] if not each.is_noun]
    own = [each for each in near if each.wording.own]
    return own if len({each.wording.name for each in own}) == 1 else []


def _is_slip(typed: str, verb: str) -> bool:
    """One letter makes another word of a short verb, so there it may only be out of turn, doubled or left single."""
    if typed[0] != verb[0] or typed.endswith("ed") or len(verb) < 3:
        return False
    return one_slip(typed, verb) or (set(typed) == set(verb) and abs(len(typed) - len(verb)) < 2)


def _led_by_condition(words: Words, start: int, forms: dict[str, list[_Form]]) -> Iterator[Mention]:
    """As in "if it is Ann, save". The order must end the sentence, or the condition might cover another too."""
    if not (condition := condition_at(words, start)):
        return
    when, unless, end = condition
    verbs = dropwhile(
        lambda i: words.is_filler(i) and words.all[i] not in lexicon.SENTENCE_ENDS, range(end, len(words))
    )
    for verb in list(verbs)[:1]:
        for found in _matches(words, verb, [x for x in forms.get(words.all[verb], ()) if x.wording.conditional]):
            rest = takewhile(lambda i: words.all[i] not in lexicon.SENTENCE_ENDS, range(found.end, len(words)))
            if isinstance(found.order, Spoken) and found.order.when in ((), when) and all(map(words.is_filler, rest)):
                yield found._replace(start=start, order=found.order._replace(when=when, unless=unless))


def _is_meant(words: Words, found: Mention, forms: dict[str, list[_Form]]) -> bool:
    """Whether a verb is more than an everyday word, as it is not in "have fun", or in a doctor's "swap Ann for Ben"."""
    if not found.wording.own:
        is_change = Kind.CHANGE in words.kinds[found.start] and words.speaker.standing
        return isinstance(found.order, Spoken) and not is_change
    if isinstance(found.order, Spoken):
        return True
    if words.all[found.start] in words.speaker.filler and found.order.reason == "missing-name":
        return False  # "Role: cop"
    if words.kinds[found.start] & (Kind.UNKNOWN | Kind.IDIOM | Kind.CHOICE | Kind.CHANGE):
        return True
    # "Order Zork to kill Ben" does try to be an order: something stands between its two verbs.
    clause = takewhile(lambda i: not words.ends_clause(i), range(found.start + 1, len(words)))
    later = list(dropwhile(lambda i: words.is_filler(i) and words.all[i] not in forms, clause))
    return bool(later) and words.all[later[0]] not in forms and any(words.all[i] in forms for i in later[1:])


def order_labels(wordings: Sequence[Wording], vocabulary: Vocabulary) -> set[str]:
    """The listed words that may stand before a colon, as in "Undo: shoot Ann", and so name no sender of a paste."""
    lists = ("order_passes", "order_cancels", "order_stops", "order_conditions", "order_changes", "order_nouns")
    others = (lexicon.synonyms(vocabulary, name, x.verb) for x in wordings for name in ("order_verbs", "order_nouns"))
    return {word for words in (*(vocabulary[name] for name in lists), *others) for word in words if "=" not in word}
