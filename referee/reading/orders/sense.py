"""Reads a message clause by clause, and says which orders stand at its end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from referee.reading.intentions import Talk
from referee.reading.orders.after import check_after
from referee.reading.orders.before import check_before
from referee.reading.orders.clauses import Clause, clauses
from referee.reading.orders.intents import Does, Intent, intent
from referee.reading.orders.lexicon import RETHINKING, Kind, kind_of
from referee.reading.orders.model import PASS, Misread, Reading, Speaker, Spoken, Wording
from referee.reading.orders.subject import check_is_no_extra, check_subject, is_complaint
from referee.reading.orders.verbs import mentions
from referee.reading.orders.words import Words

MAX_ORDER = 2_000
_FEW_WORDS = 12  # of talk beside a harmless order, which the GM need not be shown
_OF_A_WILL = {("my", "will"), ("last", "will"), ("my", "note")}
_TURNING = Kind.RETRACTION | Kind.CHANGE


def read_orders(text: str, wordings: Sequence[Wording], speaker: Speaker) -> Reading:
    """The orders given, perhaps none, and what else is said. Raises `Misread` rather than guess."""
    if len(text) > MAX_ORDER:
        raise Misread("too-long", str(MAX_ORDER))
    words = Words(text, speaker)
    intents = _with_labels(_intents(clauses(words, mentions(words, wordings)), wordings, speaker))
    if not all(each.clause.is_courtesy or each.does is not Does.TALK for each in intents):
        intents = [_as_talk(each) if _is_weak(each) else each for each in intents]
    intents = [Intent(each.clause, Does.TALK) if is_complaint(each, intents) else each for each in intents]
    given = _last_word(intents)
    if not given:
        return _without_order(intents, speaker)
    deadly = {each.name for each in wordings if each.deadly}
    for at in given:
        _check(intents, at, given, deadly=_order_of(intents[at]).name in deadly)
        check_subject(intents, at, deadly)
        check_is_no_extra(intents, at)
    orders = tuple(dict.fromkeys(_order_of(intents[at]) for at in given))
    if _hints_at_another(words, intents, orders, wordings) or any(words.put_aside & set(x.targets) for x in orders):
        raise Misread("unclear")
    if _leaves_one_standing(intents, orders, wordings, speaker):
        raise Misread("cancels-one-of-two")
    return Reading(orders, _talk(intents, any(each.name in deadly for each in orders)))


def _intents(parts: Iterable[Clause], wordings: Sequence[Wording], speaker: Speaker) -> Iterator[Intent]:
    """A name with no verb is for the ability last spoken of, or the only one, or the one that is being changed."""
    standing = [each for each in wordings if [each.name] == [order.name for order in speaker.standing]]
    implied = next((each for each in wordings if each.implied), None)
    for clause in parts:
        if clause.mention and clause.mention.wording.own:
            implied = clause.mention.wording
        elif not implied and standing and clause.kinds & (_TURNING | Kind.CANCEL):
            implied = standing[0]
        yield intent(clause, None if speaker.in_company else implied)


def _with_labels(intents: Iterable[Intent]) -> list[Intent]:
    """ "Undo: shoot Ann" is one cancellation. "I'll use my check. Ann" is one order."""
    joined: list[Intent] = []
    for each in intents:
        last = joined[-1] if joined else None
        if last and each.does in (Does.ORDER, Does.NAME) and _cancels_what_follows(last, each):
            joined[-1] = Intent(each.clause, Does.CANCEL, each.order)
        elif last and each.does in (Does.ORDER, Does.NAME) and _awaits_name(last, each):
            joined[-1] = each._replace(does=Does.ORDER)
        else:
            joined.append(each)
    return joined


def _cancels_what_follows(label: Intent, order: Intent) -> bool:
    clause = label.clause
    cancels = label.does is Does.CANCEL or (Kind.STOP in clause.kinds and clause.is_known)
    is_whole = label.order is not None and bool(label.order.targets)
    return cancels and ":" in clause.marks and not is_whole and Kind.CHANGE not in order.clause.kinds


def _awaits_name(verb: Intent, name: Intent) -> bool:
    is_nameless = verb.does is Does.FAIL and verb.fault is not None and verb.fault.reason == "missing-name"
    # "Shoot, Ann!" and "Nice shot, Ann" are said to her.
    is_exclaimed = name.does is Does.NAME and (len(verb.clause.span) == 1 or verb.clause.marks == ",")
    return (
        is_nameless
        and (verb.clause.is_first_person or not is_exclaimed)
        and verb.clause.is_known
        and not verb.clause.others
    )


def _is_weak(each: Intent) -> bool:
    return each.does is Does.ORDER and each.clause.mention is not None and each.clause.mention.is_weak


def _as_talk(weak: Intent) -> Intent:
    return weak._replace(does=Does.MUSE, fault=Misread("unclear"))


def _last_word(intents: Sequence[Intent]) -> list[int]:
    """The clauses whose orders stand. A second thought lets a later order take the place of an earlier one."""
    given: list[int] = []
    turned = False
    for at, each in enumerate(intents):
        turned |= each.does in (Does.RETRACT, Does.CANCEL) or (
            each.clause.is_known and bool(each.clause.kinds & _TURNING)
        )
        has_passed = bool(given) and _is_pass(intents[given[0]])
        if not (has_passed and _is_pass(each)) and (each.gives or (each.does is Does.CANCEL and not given)):
            given = [*_kept(intents, given, each, turned), at]
            turned = each.does is Does.CANCEL
    return given


def _kept(intents: Sequence[Intent], given: list[int], new: Intent, turned: bool) -> list[int]:
    order = _order_of(new)
    earlier = [_order_of(intents[at]) for at in given]
    if all(_is_pass(intents[at]) for at in given) and (turned or _names_an_order(intents, given)):
        return []
    if order in earlier and not turned and not all(x.does is Does.NAME for x in (new, intents[given[-1]])):
        return given
    if turned and all(each != order and order.name in (each.name, PASS) for each in earlier):
        return []
    if turned or _is_pass(new):
        raise Misread("unclear")
    if new.does is Does.NAME:
        raise Misread("too-many-names")
    return given


def _names_an_order(intents: Sequence[Intent], given: Sequence[int]) -> bool:
    """As in "No kill. Block Ann"."""
    return all(intents[at].clause.mention for at in given)


def _check(intents: Sequence[Intent], at: int, given: Sequence[int], *, deadly: bool) -> None:
    each = intents[at]
    start = max((index + 1 for index in range(at) if intents[index].gives), default=0)
    end = min((index for index in given if index > at), default=len(intents))
    earlier, later = intents[start:at], intents[at + 1 : end]
    for place, before in enumerate(earlier):
        is_mended = any(x.does is Does.RETRACT or x.clause.kinds & _TURNING for x in (*earlier[place + 1 :], each))
        if before.does is Does.FAIL and before.fault and not is_mended:
            raise before.fault
    check_before(earlier, each, deadly=deadly)
    check_after(later, each, deadly=deadly)
    if _is_pass(each):
        _check_fits(each)
    elif any(x.does is Does.CANCEL for x in later):
        raise Misread("unclear")
    elif not start:
        _check_is_new(earlier, each, deadly=deadly)


def _check_fits(cancel: Intent) -> None:
    """A pass takes back every order. So one that names an order must name the only one that stands."""
    named, standing = cancel.order or Spoken(""), cancel.clause.words.speaker.standing
    fits = (named.name in ("", each.name) and set(named.targets) <= set(each.targets) for each in standing)
    if not all(fits):
        raise Misread("cancels-one-of-two" if len(standing) > 1 else "cancels-another")
    if named.targets and not named.name and not standing:
        raise Misread("cancels-another")


def _leaves_one_standing(
    intents: Sequence[Intent], orders: Sequence[Spoken], wordings: Sequence[Wording], speaker: Speaker
) -> bool:
    """As a witch's "no save, poison Ann" would, since her poison does not take the place of her save."""
    slots = {each.name: each.slot for each in wordings}
    filled = {slots.get(order.name) for order in orders}
    left = {order.name for order in speaker.standing if slots.get(order.name) not in filled}
    cancelled = {each.order.name for each in intents if _is_pass(each) and each.order}
    return Spoken(PASS) not in orders and bool(left) and not cancelled.isdisjoint({"", *left})


def _check_is_new(earlier: Sequence[Intent], given: Intent, *, deadly: bool) -> None:
    """ "Never mind, shoot Ann" is a new order only if it is not the one that may be being taken back."""
    cancels = [each for each in earlier if each.does is Does.CANCEL]
    if not cancels and not any(each.clause.kinds & RETHINKING and each.clause.is_known for each in (*earlier, given)):
        return
    standing, is_change = given.clause.words.speaker.standing, Kind.CHANGE in given.clause.kinds
    is_cancelled = any(each.order and each.order.targets == _order_of(given).targets for each in cancels)
    if given.order in standing or is_cancelled or (deadly and not standing and not is_change):
        raise Misread("unclear")


def _is_pass(each: Intent) -> bool:
    return each.does in (Does.PASS, Does.CANCEL)


def _order_of(each: Intent) -> Spoken:
    return Spoken(PASS) if _is_pass(each) or each.order is None else each.order


def _without_order(intents: Sequence[Intent], speaker: Speaker) -> Reading:
    """Whatever looks like an attempt is refused. A question is left for the GM to answer."""
    asked = {each.clause.sentence for each in intents if each.clause.is_question}
    for each in intents:
        if each.fault and each.clause.sentence not in asked:
            raise each.fault
    said = [each for each in intents if not each.clause.is_courtesy]
    if speaker.standing and said and all(each.does is Does.RETRACT for each in said) and not speaker.in_company:
        raise Misread("unclear")
    is_thanks = not said and not any(each.clause.kinds & (Kind.CHANGE | Kind.CHOICE | Kind.NOUN) for each in intents)
    return Reading(talk="question" if asked else "thanks" if is_thanks else "remarks")


def _talk(intents: Sequence[Intent], deadly: bool) -> Talk:
    """The GM is shown all that is said with a killing, in case it holds a second thought that was not seen.

    Beside any other order, only a few words of small talk or of reasons are kept from them.
    """
    if any(each.clause.is_question and not each.clause.is_courtesy for each in intents):
        return "question"
    talk = [each.clause for each in intents if each.does in (Does.TALK, Does.MUSE) and not each.clause.is_courtesy]
    # A team's kill that another member sent is not this player's to cancel.
    is_idle = any(each.does is Does.CANCEL and not each.clause.words.speaker.standing for each in intents)
    has_aside = deadly and any(each.gives and not each.clause.is_known for each in intents)
    is_long = sum(len(each.span) for each in talk) > (0 if deadly else _FEW_WORDS)
    return "remarks" if is_idle or has_aside or is_long or not all(map(_is_passing, talk)) else ""


def _is_passing(talk: Clause) -> bool:
    if talk.mention and Kind.OTHER_NIGHT in talk.kinds:
        return False  # its writer may expect that order to be kept
    is_expected = talk.is_small_talk or talk.is_reason or talk.is_opinion or talk.is_known
    return is_expected and not talk.has_word_from("order_complaints")


def _hints_at_another(
    words: Words, intents: Sequence[Intent], orders: Sequence[Spoken], wordings: Sequence[Wording]
) -> bool:
    """As in "kill Dan with my superkill", or "cancel my will": it is not the order that it first seems."""
    if any(pair in _OF_A_WILL for pair in pairwise(words.all)):
        return True
    used = {order.name for order in orders}
    unused = [each for each in wordings if each.own and each.name not in used and PASS not in used]
    sentences = {each.clause.sentence for each in intents if each.gives}
    near = [each for each in intents if each.clause.sentence in sentences and not each.clause.others]
    if any(
        each.does is not Does.PASS and each.clause.mention and each.clause.mention.wording in unused for each in near
    ):
        return True
    said = [word for each in near for word in each.clause.said if len(word) > 4 and not kind_of(word)]
    return any(word in ("special", "other") or each.verb.startswith(word) for word in said for each in unused)
